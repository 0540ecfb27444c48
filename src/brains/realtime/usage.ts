import type {
  ConversationItemInputAudioTranscriptionCompletedEvent,
  RealtimeResponseUsage,
} from 'openai/resources/realtime/realtime';
import type { ModelUsage } from '../../call/brain.js';

export function responseUsage(model: string, usage: RealtimeResponseUsage): ModelUsage {
  const { input_token_details: input, output_token_details: output } = usage;
  return {
    model,
    textIn: input?.text_tokens,
    cachedTextIn: input?.cached_tokens_details?.text_tokens,
    audioIn: input?.audio_tokens,
    cachedAudioIn: input?.cached_tokens_details?.audio_tokens,
    textOut: output?.text_tokens,
    audioOut: output?.audio_tokens,
  };
}

export function transcriptionUsage(
  model: string,
  usage: ConversationItemInputAudioTranscriptionCompletedEvent['usage'],
): ModelUsage {
  if (usage.type === 'duration') return { model, minutes: usage.seconds / 60 };
  const textIn = usage.input_token_details?.text_tokens ?? 0;
  return { model, textIn, audioIn: usage.input_tokens - textIn, textOut: usage.output_tokens };
}
