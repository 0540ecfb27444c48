import type { CallRecord } from '../call/record.js';

/** Fictional. The domain is a real one only because the agent refuses the reserved ones. */
export const DEMO_CUSTOMER = {
  service: 'cleaning',
  name: 'Sarah Miller',
  birthDate: '1984-03-09',
  email: 'sarah@gmail.com',
};

const REQUEST = "Hi, I'd like to book a cleaning, please.";
const NAME = 'My name is Sarah Miller.';
const SPELLED_NAME = 'The first name is S, A, R, A, H, and the last name is M, I, L, L, E, R.';
const BIRTH_DATE = 'March 9th, 1984.';
const SPELLED_EMAIL = 'S, A, R, A, H, at gmail dot com.';
/** Next week is never too soon, whatever the hour. */
const WHEN = 'Sometime next week, please.';
const GOODBYE = "No thanks, that's all.";

/** By the key of the question. */
const ANSWERS: Record<string, string> = {
  help: REQUEST,
  menu: REQUEST,
  whatNext: REQUEST,
  wantToBook: REQUEST,
  service: 'A cleaning, please.',
  when: WHEN,
  whichWhen: WHEN,
  name: NAME,
  lastName: 'Miller.',
  spellName: SPELLED_NAME,
  birthDate: BIRTH_DATE,
  birthYear: BIRTH_DATE,
  whichBirthDate: BIRTH_DATE,
  birthDateByKeypad: BIRTH_DATE,
  email: "It's sarah at gmail dot com.",
  spellEmail: SPELLED_EMAIL,
};

const CORRECTIONS: Record<keyof typeof DEMO_CUSTOMER, string> = {
  service: 'No, I would like a cleaning.',
  name: `The name is wrong. ${SPELLED_NAME}`,
  birthDate: `No, my date of birth is ${BIRTH_DATE}`,
  email: `No, my email is ${SPELLED_EMAIL}`,
};

/** A caller who wants one cleaning. Given the call as it stands, it returns its next line, or undefined to hang up. */
export function demoCaller(): (record: Readonly<CallRecord>) => string | undefined {
  const corrected = new Set<string>();
  return ({ question, actions, offer }) => {
    if (actions.some(({ state }) => state === 'confirmed')) return GOODBYE;
    const key = question?.key ?? '';
    if (key === 'slot') return offer?.slots.length === 1 ? 'That works for me.' : 'The first one, please.';
    if (key !== 'consent' && key !== 'whatToChange') return ANSWERS[key];

    const readBack = actions.at(-1)?.args;
    const fields = Object.keys(DEMO_CUSTOMER) as (keyof typeof DEMO_CUSTOMER)[];
    const wrong = fields.find((field) => readBack?.[field] !== DEMO_CUSTOMER[field]);
    if (!wrong) return 'Yes please.';
    // It never agrees to a wrong detail.
    if (corrected.has(wrong)) return undefined;
    corrected.add(wrong);
    return CORRECTIONS[wrong];
  };
}
