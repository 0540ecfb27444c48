import type { RealtimeServerEvent } from 'openai/resources/realtime/realtime';

/** Fields that nothing reads. */
const OTHERS = String.raw`(?:,"(?:event_id|output_index|content_index|obfuscation)":(?:"\w*"|\d))*`;
/** A piece of a response's audio or words, with nothing escaped in it. Text that matches is valid JSON. */
const DELTA_PARTS = {
  type: String.raw`^\{"type":"response\.output_audio(_transcript)?\.delta"`,
  response: String.raw`,"response_id":"(\w*)"`,
  item: String.raw`,"item_id":"(\w*)"`,
  delta: String.raw`,"delta":"([ !#-[\]-~]*)"`,
  end: String.raw`\}$`,
};
const DELTA = new RegExp(Object.values(DELTA_PARTS).join(OTHERS));

/** Three events in four are deltas, which have a short cut. Throws a SyntaxError on anything that is not JSON. */
export function readEvent(text: string): RealtimeServerEvent {
  const parts = DELTA.exec(text);
  if (!parts) return JSON.parse(text);
  const type = parts[1] ? 'response.output_audio_transcript.delta' : 'response.output_audio.delta';
  return { type, response_id: parts[2], item_id: parts[3], delta: parts[4] } as RealtimeServerEvent;
}
