import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import type { InferenceSession, Tensor } from 'onnxruntime-node';

type Runtime = typeof import('onnxruntime-node');

const MAX_THREADS = 4;
const MEND =
  'Install Deskline again with ONNXRUNTIME_NODE_INSTALL=skip in the environment, and without --omit=optional.';
const require = createRequire(import.meta.url);

/** Fails before any model is downloaded, and loads no native code into the calling process. */
export function checkRuntimeInstalled(): void {
  try {
    require.resolve('onnxruntime-node');
  } catch (cause) {
    throw new Error(`Embedded speech needs the package onnxruntime-node, which is not installed. ${MEND}`, { cause });
  }
}

function runtime(): Runtime {
  return require('onnxruntime-node');
}

export function openSession(model: Uint8Array): Promise<InferenceSession> {
  return runtime().InferenceSession.create(model, {
    intraOpNumThreads: Math.min(MAX_THREADS, availableParallelism()),
    logSeverityLevel: 3,
    // A spinning thread would take the core that the server needs for its 20 ms audio frames.
    extra: { session: { intra_op: { allow_spinning: '0' }, inter_op: { allow_spinning: '0' } } },
  });
}

export function floatTensor(values: Float32Array, shape: number[]): Tensor {
  return new (runtime().Tensor)('float32', values, shape);
}

export function integerTensor(values: number[], shape: number[]): Tensor {
  return new (runtime().Tensor)('int64', BigInt64Array.from(values, BigInt), shape);
}
