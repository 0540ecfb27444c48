import { defineTool, z } from 'deskline';

export const handOff = defineTool({
  name: 'hand_off',
  kind: 'control',
  description: 'Hands the call to staff. The runtime tells the caller.',
  input: { reason: z.enum(['emergency', 'requested', 'money', 'legal', 'health', 'failure']) },
  run({ reason }, context) {
    // Staff hear the reason, so it is ours. The model's own is in the trace.
    context.handOff({
      rule: reason,
      reason: `The assistant asked for staff (${reason})`,
      emergency: reason === 'emergency' ? 'other' : undefined,
    });
    return { ok: true };
  },
});
