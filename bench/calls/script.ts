/** What the callers and the model say. Every sentence is model-written. */

/** One response: sentences that take `ms` to say in all, or a tool call. */
export type Response = { say: string[]; ms: number } | { tool: string; input: object };

export interface Turn {
  caller: string;
  /** Each but the first follows a tool's result. */
  model: Response[];
}

export interface Pace {
  /** From a request, or the caller's end, to the first event of the response. */
  modelMs: number;
  /** From the caller's end to their transcript. */
  transcriptMs: number;
  /** How many times faster than real time the model makes audio. */
  speed: number;
  /** A transcript is written in step with its audio. With this, its first sentence comes ahead of any. */
  wordsLead: boolean;
  /** The length of any fixed line. */
  lineMs: number;
  /** Between the sentences of a reply. */
  pauseMs: number;
}

/** Short for real speech: five Piper voices paused for 170 to 1,150 ms at a full stop. */
export const PAUSE_MS = 250;

export const REPLY_MS = 3000;
const why = 'The caller gave it.';
const says = (...say: string[]): Response => ({ say, ms: REPLY_MS });
const notes = (field: string, value: string): Response => ({ tool: 'note', input: { why, field, value } });

/**
 * Each turn passes the handoff rules and each sentence the gate. The notes are the progress that a call must make.
 * A first sentence is long enough to play until its reply is whole, so that any gap in it is the load's doing.
 */
export const CONVERSATION: Turn[] = [
  {
    caller: 'Hi, I have just moved to the area.',
    model: [says('Welcome to the neighborhood, and to our practice.', 'What brings you?')],
  },
  {
    caller: 'I am looking for a new dentist for my family.',
    model: [says('We would be very glad to help your family.', 'Who comes first?')],
  },
  {
    caller: 'The first visit is for myself.',
    model: [says('That sounds like a good place to start.', 'What is your name?')],
  },
  {
    caller: 'My name is Maria Okafor.',
    model: [
      notes('name', 'Maria Okafor'),
      says('Thank you very much for that, Maria Okafor.', 'Have you visited before?'),
    ],
  },
  {
    caller: 'No, this would be my first visit.',
    model: [says('It is always nice to meet somebody different.', 'Who recommended us?')],
  },
  {
    caller: 'A neighbor of mine recommended you.',
    model: [says('That is really a lovely thing to hear.', 'Do you live nearby?')],
  },
  {
    caller: 'About two blocks from the library.',
    model: [says('That makes it an easy walk to reach us.', 'When were you born?')],
  },
  {
    caller: 'March 9th 1984.',
    model: [notes('birthDate', '1984-03-09'), says('Thank you for being so patient with me.', 'Any dentist in mind?')],
  },
  {
    caller: 'Not really, either one is fine.',
    model: [says('They are both very gentle with their patients.', 'Shall we go on?')],
  },
  {
    caller: 'Yes, that would be great.',
    model: [says('Plenty of our patients feel the same way.', 'Which day is best?')],
  },
];

const OPENINGS = ['Well', 'Now', 'Oh', 'Anyway', 'Honestly', 'Basically', 'Also', 'And'];
const SYLLABLES = ['ba', 'de', 'fi', 'go', 'ku', 'la', 'ni', 'po', 'ru', 'vo'];

/** No sentence is said on two calls of a round, so none gains by what was worked out for another. */
export function conversationOf(call: number): Turn[] {
  const name = `Z${[...String(call).padStart(3, '0')].map((digit) => SYLLABLES[Number(digit)]).join('')}`;
  const addressed = (sentence: string): string => sentence.replace(/[.?]$/, `, ${name}$&`);
  const opening = [...call.toString(OPENINGS.length)].map((digit) => OPENINGS[Number(digit)]).join(', ');
  return CONVERSATION.map(({ caller, model }) => ({
    caller: `${opening}. ${caller}`,
    model: model.map((response) => ('say' in response ? { ...response, say: response.say.map(addressed) } : response)),
  }));
}

/** Replies of several shapes, at about 170 words a minute. */
export const ORDINARY_REPLIES: string[][] = [
  ['We would be glad to help.', 'Who is the first visit for?'],
  ['Welcome to the neighborhood, and thank you for thinking of us.', 'What brings you to us today?'],
  ['Of course.', 'Who is the first visit for?'],
  ['May I have your full name?'],
  ['That is lovely to hear.', 'Most of our patients live nearby.', 'How did you hear about us?'],
  ['Thank you very much.', 'Have you visited us before?'],
  ['I understand completely.', 'Would you like me to tell you a little about how a first visit usually goes?'],
  ['Sure.', 'What brings you to us today?'],
  ['No.', 'What brings you to us today?'],
  ['Hi!', 'How can I help?'],
  ['It is on Main St.', 'What brings you to us today?'],
  ['Yes.', 'There is free parking in the lot next to the building.'],
  ['Okay.', 'No problem.', 'What brings you to us today?'],
];

const MESSAGE = 'Please tell the front desk that my crown came loose.';
const SEND: Response = {
  tool: 'send_message',
  input: { why, to: null, text: 'my crown came loose', name: null, callback: null },
};

/** Deskline reads the message back and confirms it by itself. The peer's model has to do both. */
export const LEAVE_MESSAGE: Record<'deskline' | 'peer', Turn[]> = {
  deskline: [
    { caller: MESSAGE, model: [SEND] },
    { caller: 'Yes.', model: [says('One moment, please.')] },
  ],
  peer: [
    { caller: MESSAGE, model: [says('Your crown came loose.', 'Shall I send that?')] },
    { caller: 'Yes.', model: [SEND, says('Your message has been sent to the front desk.')] },
  ],
};
