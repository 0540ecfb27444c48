import { Graph, type Value } from './graph.js';
import { logMelSpectrogram } from './mel.js';
import type { Weights } from './weights.js';

/** The part of a model's `config.json` that shapes the network. */
export interface WhisperConfig {
  d_model: number;
  num_mel_bins: number;
  encoder_layers: number;
  decoder_layers: number;
  encoder_attention_heads: number;
  decoder_attention_heads: number;
}

/** Weights get seven bits, not eight, since AVX2's multiply-add saturates on full bytes. */
const QUANTIZED_MAX = 63;

/** `samples` in; the keys and values that each decoder layer attends to out, as `heard.*`. */
export function buildEncoder(weights: Weights, config: WhisperConfig): Uint8Array {
  const graph = new Graph();
  const layers = new Layers(graph, weights, config.encoder_attention_heads);
  const mel = logMelSpectrogram(graph, graph.input('samples'), config.num_mel_bins);
  const convolved = layers.convolution('encoder.conv2', layers.convolution('encoder.conv1', mel, 1), 2);
  const frames = graph.apply('Transpose', [convolved], { perm: [0, 2, 1] });
  // Only as many positions as there are frames, so that a short utterance doesn't cost 30 seconds' work.
  const frameCount = graph.apply('Shape', [frames], { start: 1, end: 2 });
  const positions = graph.apply('Slice', [
    layers.weight('encoder.embed_positions.weight'),
    graph.integers(0),
    frameCount,
  ]);
  let state = graph.apply('Add', [frames, positions]);
  for (let index = 0; index < config.encoder_layers; index++) {
    const name = `encoder.layers.${index}`;
    state = layers.attention(`${name}.self_attn`, state, (part, normed) =>
      layers.linear(`${name}.self_attn.${part}_proj`, normed),
    );
    state = layers.feedForward(name, state);
  }
  state = layers.norm('encoder.layer_norm', state);
  const heads = config.decoder_attention_heads;
  for (let index = 0; index < config.decoder_layers; index++) {
    for (const part of ['k', 'v']) {
      const projected = layers.linear(`decoder.layers.${index}.encoder_attn.${part}_proj`, state);
      const split = graph.apply('Reshape', [projected, graph.integers(1, -1, heads, config.d_model / heads)]);
      graph.output(`heard.${index}.${part}`, graph.apply('Transpose', [split], { perm: [0, 2, 1, 3] }));
    }
  }
  return graph.serialize();
}

/**
 * Any number of `embedded` tokens in, with a `mask` over them and the `past.*`; the log probabilities of
 * what follows each `wanted` token out, with the longer past as `present.*`.
 */
export function buildDecoder(weights: Weights, config: WhisperConfig): Uint8Array {
  const graph = new Graph();
  const layers = new Layers(graph, weights, config.decoder_attention_heads);
  const mask = graph.input('mask');
  let state = graph.input('embedded');
  for (let index = 0; index < config.decoder_layers; index++) {
    const name = `decoder.layers.${index}`;
    const withPast = (part: string, normed: Value): Value => {
      const added = layers.linear(`${name}.self_attn.${part}_proj`, normed);
      const present = graph.apply('Concat', [graph.input(`past.${index}.${part}`), added], { axis: 1 });
      graph.output(`present.${index}.${part}`, present);
      return present;
    };
    state = layers.attention(`${name}.self_attn`, state, withPast, mask);
    state = layers.attention(`${name}.encoder_attn`, state, (part) => graph.input(`heard.${index}.${part}`));
    state = layers.feedForward(name, state);
  }
  const wanted = graph.apply('Gather', [state, graph.input('wanted', 'integer')], { axis: 1 });
  const logits = layers.linear('decoder.embed_tokens', layers.norm('decoder.layer_norm', wanted));
  graph.output('scores', graph.apply('LogSoftmax', [logits], { axis: 2 }));
  return graph.serialize();
}

/** Transformer layers, each found by the name of its weights. */
class Layers {
  constructor(
    private readonly graph: Graph,
    private readonly weights: Weights,
    private readonly heads: number,
  ) {}

  weight(name: string): Value {
    const { values, shape } = this.weights.get(name);
    return this.graph.constant(values, shape);
  }

  convolution(name: string, input: Value, stride: number): Value {
    const inputs = [input, this.weight(`${name}.weight`), this.weight(`${name}.bias`)];
    return this.gelu(this.graph.apply('Conv', inputs, { pads: [1, 1], strides: [stride] }));
  }

  norm(name: string, input: Value): Value {
    return this.graph.apply('LayerNormalization', [input, this.weight(`${name}.weight`), this.weight(`${name}.bias`)]);
  }

  /** Quantised with one scale for each output, and transposed as ONNX wants it. */
  linear(name: string, input: Value): Value {
    const { values, shape } = this.weights.get(`${name}.weight`);
    const [outputs = 0, inputs = 0] = shape;
    const quantized = new Int8Array(values.length);
    const scales = new Float32Array(outputs);
    for (let output = 0; output < outputs; output++) {
      const row = output * inputs;
      let largest = 1e-9;
      for (let at = 0; at < inputs; at++) largest = Math.max(largest, Math.abs(values[row + at] ?? 0));
      const scale = largest / QUANTIZED_MAX;
      scales[output] = scale;
      for (let at = 0; at < inputs; at++)
        quantized[at * outputs + output] = Math.round((values[row + at] ?? 0) / scale);
    }
    const operands = [input, this.graph.constant(quantized, [inputs, outputs]), this.graph.constant(scales)];
    if (this.weights.has(`${name}.bias`)) operands.push('', this.weight(`${name}.bias`));
    return this.graph.apply('com.microsoft:DynamicQuantizeMatMul', operands);
  }

  attention(name: string, input: Value, memory: (part: 'k' | 'v', normed: Value) => Value, mask?: Value): Value {
    const normed = this.norm(`${name}_layer_norm`, input);
    const operands = [this.linear(`${name}.q_proj`, normed), memory('k', normed), memory('v', normed)];
    if (mask) operands.push('', '', mask);
    const attended = this.graph.apply('com.microsoft:MultiHeadAttention', operands, { num_heads: this.heads });
    return this.graph.apply('Add', [input, this.linear(`${name}.out_proj`, attended)]);
  }

  feedForward(name: string, input: Value): Value {
    const widened = this.linear(`${name}.fc1`, this.norm(`${name}.final_layer_norm`, input));
    return this.graph.apply('Add', [input, this.linear(`${name}.fc2`, this.gelu(widened))]);
  }

  private gelu(input: Value): Value {
    return this.graph.apply('com.microsoft:Gelu', [input]);
  }
}
