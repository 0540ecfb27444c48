/** What the question just asked invites. It steers recognition, the end-of-turn wait and the keypad. */
export type Expectation =
  | 'open'
  | 'yes_no'
  | 'choice'
  | 'when'
  | 'name'
  | 'spelling'
  | 'digits'
  | 'birth_date'
  | 'email'
  | 'address'
  | 'message';

/** Whether the words before a pause are enough to act on, or seem to be only the start of a turn. */
export type Completeness = 'whole' | 'partial';
