import { type CallFacts, defineTool, questions, refuse, z } from 'deskline';

/** A question that needs facts which the call doesn't have yet gives undefined. */
const LINES = {
  help: () => questions.menu,
  service: ({ business }) => questions.service(business),
  when: () => questions.when,
  which_day: ({ record }) => record.doubt && questions.whichWhen(record.doubt),
  offer_slots: ({ record }) => (record.offer?.slots.length ? questions.slot(record.offer) : undefined),
  which_appointment: ({ business, record: { verified } }) =>
    verified?.appointments.length ? questions.appointment(verified.appointments, business) : undefined,
  name: () => questions.name,
  spell_name: () => questions.spellName,
  birth_date: () => questions.birthDate,
  email: () => questions.email,
  phone: () => questions.phoneByKeypad,
  address: () => questions.address,
  leave_message: () => questions.leaveMessage,
  message: () => questions.message,
  what_to_change: () => questions.whatToChange,
  anything_else: () => questions.anythingElse,
} satisfies Record<string, (facts: CallFacts) => unknown>;

export const ask = defineTool({
  name: 'ask',
  kind: 'control',
  description: 'Asks the caller one of the fixed questions, and waits for their answer.',
  input: { question: z.enum(Object.keys(LINES) as [keyof typeof LINES]) },
  run({ question }, context) {
    const line = LINES[question](context);
    if (!line) return refuse('not_now', 'There is nothing to ask that about yet.', 'question');
    context.ask(line);
    return { ok: true, asked: line.text };
  },
});
