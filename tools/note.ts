import { defineTool, NOTE_FIELDS, Refusal, z } from 'deskline';

export const note = defineTool({
  name: 'note',
  kind: 'record',
  description: 'Saves one fact that the caller gave. A birth date is YYYY-MM-DD.',
  input: { field: z.enum(NOTE_FIELDS), value: z.string().min(1).max(300) },
  run({ field, value }, context) {
    const saved = context.note(field, value);
    return saved instanceof Refusal ? saved : { ok: true, saved };
  },
});
