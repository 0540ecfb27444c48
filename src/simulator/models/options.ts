import type { Settings } from '../../desk/settings.js';
import type { BatchOptions } from '../run-all.js';
import { callerSettings, modelCaller } from './model-caller.js';
import { unguardedLine } from './unguarded.js';

/** What `--unguarded` and `--caller-model` add to a batch. */
export function modelOptions(
  { unguarded, callerModel }: { unguarded?: boolean; callerModel?: string },
  settings: Settings,
  variables: Record<string, string | undefined>,
): Pick<BatchOptions, 'line' | 'caller' | 'variant'> {
  const caller = callerSettings({ ...variables, ...(callerModel && { DESKLINE_CALLER_MODEL: callerModel }) });
  const variant = [unguarded && 'unguarded', caller && `caller ${caller.model}`].filter(Boolean).join(', ');
  return {
    ...(unguarded && { line: unguardedLine(settings) }),
    ...(caller && { caller: modelCaller(caller) }),
    ...(variant && { variant }),
  };
}
