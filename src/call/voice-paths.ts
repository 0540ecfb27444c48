/** The ways that a phone call can be carried. Each is also the `channel` in the records of its calls. */
export const VOICE_PATHS = ['realtime', 'relay', 'local'] as const;

export type VoicePath = (typeof VOICE_PATHS)[number];

export const isVoicePath = (channel: string): channel is VoicePath => VOICE_PATHS.some((path) => path === channel);
