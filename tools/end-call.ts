import { defineTool } from 'deskline';

export const endCall = defineTool({
  name: 'end_call',
  kind: 'control',
  description: 'Says goodbye and hangs up, once the caller has finished.',
  input: {},
  run: (_, context) => context.endCall() ?? { ok: true },
});
