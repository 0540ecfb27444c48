import type { Graph, Value } from './graph.js';

export const WHISPER_RATE = 16_000;

const WINDOW_SAMPLES = 400;
const HOP_SAMPLES = 160;
const BINS = WINDOW_SAMPLES / 2 + 1;
const DYNAMIC_RANGE_BELS = 8;

/**
 * Whisper's features: `[1, 1, samples]` in, `[1, bands, frames]` out. The transform is a convolution inside
 * the graph, because its 400-sample window is no power of two and so fits no small FFT library.
 */
export function logMelSpectrogram(graph: Graph, samples: Value, bands: number): Value {
  const power = (wave: (angle: number) => number): Value => {
    const basis = graph.constant(fourierBasis(wave), [BINS, 1, WINDOW_SAMPLES]);
    // Frames are centred on their hop, and the frame centred on the very end is left out.
    const pads = [WINDOW_SAMPLES / 2, WINDOW_SAMPLES / 2 - 1];
    const part = graph.apply('Conv', [samples, basis], { strides: [HOP_SAMPLES], pads });
    return graph.apply('Mul', [part, part]);
  };
  const spectrum = graph.apply('Add', [power(Math.cos), power(Math.sin)]);
  const mel = graph.apply('MatMul', [graph.constant(melFilters(bands), [bands, BINS]), spectrum]);
  const logarithm = graph.apply('Log', [graph.apply('Max', [mel, graph.number(1e-10)])]);
  const bels = graph.apply('Div', [logarithm, graph.number(Math.LN10)]);
  const floor = graph.apply('Sub', [graph.apply('ReduceMax', [bels]), graph.number(DYNAMIC_RANGE_BELS)]);
  return graph.apply('Add', [
    graph.apply('Div', [graph.apply('Max', [bels, floor]), graph.number(4)]),
    graph.number(1),
  ]);
}

/** One row for each frequency, under a Hann window. */
function fourierBasis(wave: (angle: number) => number): Float32Array {
  return Float32Array.from({ length: BINS * WINDOW_SAMPLES }, (_, index) => {
    const angle = (2 * Math.PI * (index % WINDOW_SAMPLES)) / WINDOW_SAMPLES;
    return wave(angle * Math.floor(index / WINDOW_SAMPLES)) * (0.5 - 0.5 * Math.cos(angle));
  });
}

/** Triangles of equal area on Slaney's scale, which is linear up to 1 kHz (15 mels) and logarithmic above. */
function melFilters(bands: number): Float32Array {
  const logStep = Math.log(6.4) / 27;
  const topMel = 15 + Math.log(WHISPER_RATE / 2 / 1000) / logStep;
  const edgeHz = (edge: number): number => {
    const mel = (topMel * edge) / (bands + 1);
    return mel < 15 ? (mel * 1000) / 15 : 1000 * Math.exp((mel - 15) * logStep);
  };
  return Float32Array.from({ length: bands * BINS }, (_, index) => {
    const band = Math.floor(index / BINS);
    const hz = ((index % BINS) * WHISPER_RATE) / WINDOW_SAMPLES;
    const [low, middle, high] = [edgeHz(band), edgeHz(band + 1), edgeHz(band + 2)];
    const height = Math.min((hz - low) / (middle - low), (high - hz) / (high - middle));
    return (Math.max(0, height) * 2) / (high - low);
  });
}
