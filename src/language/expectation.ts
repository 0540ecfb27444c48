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
