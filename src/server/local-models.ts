import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Settings } from '../desk/settings.js';
import { defaultModelsDir } from '../speech/model-files.js';

/** Whether the local voice's weights are on disk, so that loading it starts no large download. */
export function hasLocalModels({ modelsDir = defaultModelsDir(), recognizer, voice }: Settings['speech']): boolean {
  if (!existsSync(modelsDir)) return false;
  const files = readdirSync(modelsDir, { recursive: true, encoding: 'utf8' });
  return (
    files.some((file) => file.endsWith(join(recognizer ?? '', 'model.safetensors'))) &&
    files.some((file) => basename(file).endsWith(`${voice ?? ''}.onnx`))
  );
}
