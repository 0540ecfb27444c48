import { answerIds, defineTool, Refusal, z } from 'deskline';

export const answer = defineTool({
  name: 'answer',
  kind: 'read',
  description: (business) => {
    const ids = Object.entries(answerIds(business)).map(([id, question]) => `${id} (${question})`);
    return `Speaks an approved answer to the caller. Do not repeat it. Ids: ${ids.join(', ')}`;
  },
  input: { id: z.string().max(100) },
  choices: (business) => ({ id: Object.keys(answerIds(business)) }),
  onFailure: 'continue',
  run({ id }, context) {
    const spoken = context.answer(id);
    return spoken instanceof Refusal ? spoken : { ok: true, spoken };
  },
});
