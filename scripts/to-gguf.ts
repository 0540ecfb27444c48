/**
 * Rewrites a SmolLM2 checkpoint as a GGUF file for `llama-quantize`: to-gguf.ts FOLDER OUT.gguf
 * The format is at https://github.com/ggml-org/ggml/blob/master/docs/gguf.md. Matrices stay in bfloat16.
 */
import { open, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const VALUE_TYPE = { u32: 4, i32: 5, f32: 6, string: 8, array: 9 };
const TENSOR_TYPE = { f32: 0, bf16: 30 };
const TOKEN_TYPE = { normal: 1, control: 3 };
const ALIGNMENT = 32;

const NAMES: Record<string, string> = {
  'model.embed_tokens': 'token_embd',
  'model.norm': 'output_norm',
  lm_head: 'output',
  input_layernorm: 'attn_norm',
  post_attention_layernorm: 'ffn_norm',
  'self_attn.q_proj': 'attn_q',
  'self_attn.k_proj': 'attn_k',
  'self_attn.v_proj': 'attn_v',
  'self_attn.o_proj': 'attn_output',
  'mlp.gate_proj': 'ffn_gate',
  'mlp.up_proj': 'ffn_up',
  'mlp.down_proj': 'ffn_down',
};

interface Tensor {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

interface Tokenizer {
  model: { vocab: Record<string, number>; merges: (string | string[])[] };
  added_tokens: { id: number }[];
}

const u32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (value: number): Buffer => Buffer.from(Float32Array.of(value).buffer);
const string = (value: string): Buffer => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const padding = (bytes: number): Buffer => Buffer.alloc((ALIGNMENT - (bytes % ALIGNMENT)) % ALIGNMENT);

const typed = (type: number, value: Buffer): Buffer => Buffer.concat([u32(type), value]);
const count = (value: number): Buffer => typed(VALUE_TYPE.u32, u32(value));
const real = (value: number): Buffer => typed(VALUE_TYPE.f32, f32(value));
const text = (value: string): Buffer => typed(VALUE_TYPE.string, string(value));
const list = (type: number, items: Buffer[]): Buffer =>
  typed(VALUE_TYPE.array, Buffer.concat([u32(type), u64(items.length), ...items]));

const [folder, outPath] = process.argv.slice(2);
if (!folder || !outPath) throw new Error('Usage: to-gguf.ts FOLDER OUT.gguf');

const readJson = async <Shape>(name: string): Promise<Shape> => JSON.parse(await readFile(join(folder, name), 'utf8'));
const config = await readJson<Record<string, number>>('config.json');

function setting(name: string): number {
  const value = config[name];
  if (typeof value !== 'number') throw new Error(`config.json has no ${name}`);
  return value;
}

async function metadata(): Promise<Record<string, Buffer>> {
  const { model, added_tokens: added } = await readJson<Tokenizer>('tokenizer.json');
  const { chat_template: template } = await readJson<{ chat_template: string }>('tokenizer_config.json');
  const vocabulary = Object.entries(model.vocab).sort(([, a], [, b]) => a - b);
  const control = new Set(added.map(({ id }) => id));
  const tokens = vocabulary.map(([token]) => string(token));
  const types = vocabulary.map(([, id]) => u32(control.has(id) ? TOKEN_TYPE.control : TOKEN_TYPE.normal));
  const merges = model.merges.map((merge) => string([merge].flat().join(' ')));
  return {
    'general.architecture': text('llama'),
    'llama.context_length': count(setting('max_position_embeddings')),
    'llama.embedding_length': count(setting('hidden_size')),
    'llama.block_count': count(setting('num_hidden_layers')),
    'llama.feed_forward_length': count(setting('intermediate_size')),
    'llama.attention.head_count': count(setting('num_attention_heads')),
    'llama.attention.head_count_kv': count(setting('num_key_value_heads')),
    'llama.attention.layer_norm_rms_epsilon': real(setting('rms_norm_eps')),
    'llama.rope.freq_base': real(setting('rope_theta')),
    'tokenizer.ggml.model': text('gpt2'),
    'tokenizer.ggml.pre': text('smollm'),
    'tokenizer.ggml.tokens': list(VALUE_TYPE.string, tokens),
    'tokenizer.ggml.token_type': list(VALUE_TYPE.i32, types),
    'tokenizer.ggml.merges': list(VALUE_TYPE.string, merges),
    'tokenizer.ggml.bos_token_id': count(setting('bos_token_id')),
    'tokenizer.ggml.eos_token_id': count(setting('eos_token_id')),
    'tokenizer.chat_template': text(template),
  };
}

function ggufName(name: string): string {
  const [, layer, part = ''] = /^(?:model\.layers\.(\d+)\.)?(.+)\.weight$/.exec(name) ?? [];
  if (!NAMES[part]) throw new Error(`${name} is not a tensor of a Llama model`);
  return `${layer ? `blk.${layer}.` : ''}${NAMES[part]}.weight`;
}

/** llama.cpp wants vectors in float32, of which a bfloat16 is the upper half. */
function widen(data: Buffer): Buffer {
  const wide = Buffer.alloc(data.length * 2);
  for (let at = 0; at < data.length; at += 2) data.copy(wide, at * 2 + 2, at, at + 2);
  return wide;
}

/** The checkpoint's rotary embedding pairs row i of a head with row i + half; llama.cpp pairs neighbours. */
function interleave(data: Buffer, rows: number): Buffer {
  const headRows = setting('hidden_size') / setting('num_attention_heads');
  const rowBytes = data.length / rows;
  const moved = Array.from({ length: rows }, (_, row) => {
    const inHead = row % headRows;
    const from = row - inHead + (inHead >> 1) + (inHead % 2) * (headRows / 2);
    return data.subarray(from * rowBytes, (from + 1) * rowBytes);
  });
  return Buffer.concat(moved);
}

const weights = await open(join(folder, 'model.safetensors'));

async function read(position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await weights.read(Buffer.alloc(length), 0, length, position);
  if (bytesRead < length) throw new Error('model.safetensors is cut short. Fetch it again.');
  return buffer;
}

const indexBytes = Number((await read(0, 8)).readBigUInt64LE());
const index: Record<string, Tensor> = JSON.parse((await read(8, indexBytes)).toString());
const tensors = Object.entries(index).filter(([name]) => name !== '__metadata__');

async function header(): Promise<Buffer> {
  const entries = Object.entries(await metadata());
  const parts = [Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(entries.length)];
  for (const [key, value] of entries) parts.push(string(key), value);
  let offset = 0;
  for (const [name, { dtype, shape }] of tensors) {
    if (dtype !== 'BF16') throw new Error(`${name} is ${dtype}, not BF16`);
    const vector = shape.length === 1;
    parts.push(string(ggufName(name)), u32(shape.length), ...shape.toReversed().map(u64));
    parts.push(u32(vector ? TENSOR_TYPE.f32 : TENSOR_TYPE.bf16), u64(offset));
    const bytes = shape.reduce((product, size) => product * size, vector ? 4 : 2);
    offset += bytes + padding(bytes).length;
  }
  return Buffer.concat(parts);
}

async function* contents(): AsyncGenerator<Buffer> {
  const head = await header();
  yield* [head, padding(head.length)];
  for (const [name, { shape, data_offsets: offsets }] of tensors) {
    let data = await read(8 + indexBytes + offsets[0], offsets[1] - offsets[0]);
    if (shape.length === 1) data = widen(data);
    else if (/\.[qk]_proj\./.test(name)) data = interleave(data, shape[0] ?? 0);
    yield* [data, padding(data.length)];
  }
}

await writeFile(outPath, contents());
await weights.close();
