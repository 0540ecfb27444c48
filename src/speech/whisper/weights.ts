import { readFile } from 'node:fs/promises';

export interface Weight {
  shape: number[];
  values: Float32Array;
}

export interface Weights {
  has(name: string): boolean;
  get(name: string): Weight;
}

type Header = Record<string, { dtype: string; shape: number[]; data_offsets: [number, number] } | undefined>;

const LENGTH_BYTES = 8;

/** Reads a safetensors file: the header's length, a JSON header, then the tensors. */
export async function readWeights(path: string): Promise<Weights> {
  const file = await readFile(path);
  const dataStart = LENGTH_BYTES + Number(file.readBigUInt64LE());
  const header: Header = JSON.parse(file.toString('utf8', LENGTH_BYTES, dataStart));
  return {
    has: (name) => `model.${name}` in header,
    get(name) {
      const entry = header[`model.${name}`];
      if (entry?.dtype !== 'F32') throw new Error(`it has no 32-bit Whisper tensor named ${name}`);
      const [start, end] = entry.data_offsets;
      if (dataStart + end > file.length) throw new Error('model.safetensors is cut short');
      const bytes = new Uint8Array(file.subarray(dataStart + start, dataStart + end));
      return { shape: entry.shape, values: new Float32Array(bytes.buffer) };
    },
  };
}
