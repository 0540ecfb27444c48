/** The part of the Realtime client protocol that Deskline uses. As in the API, an unknown key is an error. */
import { z } from 'zod';

const id = z.string().min(1).max(32).optional();
const format = z.strictObject({ type: z.literal('audio/pcmu') }).optional();
const modalities = z.tuple([z.enum(['audio', 'text'])]).optional();
const tools = z
  .array(
    z.strictObject({
      type: z.literal('function'),
      name: z.string(),
      description: z.string(),
      parameters: z.looseObject({ type: z.literal('object') }),
    }),
  )
  .optional();

const message = <Role extends string>(role: z.ZodType<Role>, type: string) =>
  z.strictObject({
    type: z.literal('message'),
    id,
    role,
    content: z.tuple([z.strictObject({ type: z.literal(type), text: z.string() })]),
  });

const session = z.strictObject({
  type: z.literal('realtime'),
  instructions: z.string().optional(),
  output_modalities: modalities,
  max_output_tokens: z.int().min(1).max(4096).optional(),
  tools,
  audio: z
    .strictObject({
      input: z
        .strictObject({
          format,
          transcription: z.strictObject({ model: z.string() }).optional(),
          turn_detection: z
            .strictObject({
              type: z.literal('server_vad'),
              create_response: z.boolean().default(true),
              interrupt_response: z.boolean().default(true),
            })
            .optional(),
        })
        .optional(),
      output: z.strictObject({ format, voice: z.string().optional() }).optional(),
    })
    .optional(),
});

const response = z.strictObject({
  conversation: z.enum(['auto', 'none']).optional(),
  input: z.tuple([]).optional(),
  instructions: z.string().optional(),
  metadata: z.record(z.string().max(64), z.string().max(512)).optional(),
  output_modalities: modalities,
  tool_choice: z.enum(['none', 'auto', 'required']).optional(),
  tools,
});

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), event_id: z.string().max(512).optional(), ...shape });

export const clientEvent = z.discriminatedUnion('type', [
  event('session.update', { session }),
  event('input_audio_buffer.append', { audio: z.base64() }),
  event('response.create', { response: response.default({}) }),
  event('response.cancel', { response_id: z.string().optional() }),
  event('conversation.item.delete', { item_id: z.string() }),
  event('conversation.item.truncate', {
    item_id: z.string(),
    content_index: z.literal(0),
    audio_end_ms: z.int().min(0),
  }),
  event('conversation.item.create', {
    previous_item_id: z.string().optional(),
    item: z.union([
      message(z.enum(['user', 'system']), 'input_text'),
      message(z.literal('assistant'), 'output_text'),
      z.strictObject({ type: z.literal('function_call_output'), id, call_id: z.string(), output: z.string() }),
    ]),
  }),
]);

export type ClientEvent = z.infer<typeof clientEvent>;
export type SessionConfig = z.infer<typeof session>;
export type ResponseParams = z.infer<typeof response>;
