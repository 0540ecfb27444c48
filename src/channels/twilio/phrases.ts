/** What Twilio itself says, when the agent is not on the line. */
export const PHRASES = {
  reconnecting: 'Sorry, one moment.',
  apology: "Sorry, our automated assistant isn't available right now.",
  emergency: 'If anyone is in danger, hang up and call emergency services.',
  tryingStaff: "I'll try to reach someone for you.",
  stillTrying: 'Still trying. Please hold.',
  nobody: 'Sorry, nobody could take your call.',
  leaveMessage: 'Please leave your name, number and message after the tone.',
  leaveMessageUnscreened: 'If you still need us, leave your name, number and message after the tone, then hang up.',
  recorded: 'Thank you. Goodbye.',
  nothingRecorded: "I didn't hear a message. Goodbye.",
  pressToAccept: 'Press 1 to take the call.',
  unknownNumber: "Sorry, this number isn't set up to take calls.",
  greeting: (business: string): string => `You've reached ${business}.`,
  unbriefed: (business: string): string => `A caller is waiting for ${business}.`,
};
