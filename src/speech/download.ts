import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';

export interface DownloadProgress {
  file: string;
  receivedBytes: number;
  /** Undefined when the server doesn't say. */
  totalBytes: number | undefined;
  /** `done` or `failed` comes once, last. */
  state: 'running' | 'done' | 'failed';
}

export interface DownloadOptions {
  onProgress?: (progress: DownloadProgress) => void;
  stallTimeoutMs?: number;
}

const STALL_TIMEOUT_MS = 60_000;
const MAX_FILE_BYTES = 2 ** 31;

/** A file appears under its name only when it is whole, so processes may race for it and one that exists is trusted. */
export async function downloadIfMissing(url: string, path: string, options: DownloadOptions = {}): Promise<void> {
  if (existsSync(path)) return;
  const { onProgress, stallTimeoutMs = STALL_TIMEOUT_MS } = options;
  const partial = `${path}.${randomUUID()}.partial`;
  const progress = { file: basename(path), receivedBytes: 0, totalBytes: undefined as number | undefined };
  const abort = new AbortController();
  const stall = setTimeout(() => abort.abort(new Error(`nothing arrived for ${stallTimeoutMs} ms`)), stallTimeoutMs);

  async function* counted(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of body) {
      stall.refresh();
      progress.receivedBytes += chunk.length;
      if (progress.receivedBytes > MAX_FILE_BYTES) throw new Error('the file is larger than 2 GB');
      onProgress?.({ ...progress, state: 'running' });
      yield chunk;
    }
  }

  try {
    await mkdir(dirname(path), { recursive: true });
    // Uncompressed, so that Content-Length is the size of the file.
    const response = await fetch(url, { signal: abort.signal, headers: { 'accept-encoding': 'identity' } });
    if (response.status !== 200 || !response.body) throw new Error(`the server answered ${response.status}`);
    if (response.headers.get('content-type')?.startsWith('text/html')) throw new Error('the server sent a web page');
    progress.totalBytes = Number(response.headers.get('content-length')) || undefined;
    await pipeline(counted(response.body), createWriteStream(partial, { flush: true }));
    if (progress.receivedBytes < (progress.totalBytes ?? 1)) throw new Error('the file was cut short');
    await rename(partial, path);
    onProgress?.({ ...progress, state: 'done' });
  } catch (cause) {
    abort.abort();
    await rm(partial, { force: true }).catch(() => undefined);
    onProgress?.({ ...progress, state: 'failed' });
    const mend = `Try again, set HF_ENDPOINT to a mirror, or fetch the file elsewhere and save it as ${path}`;
    throw new Error(`Could not download ${url}: ${reason(cause)}. ${mend}`, { cause });
  } finally {
    clearTimeout(stall);
  }
}

/** `fetch` says only "fetch failed" or "terminated", and keeps the reason in `cause`. */
function reason(error: unknown): string {
  const { message, cause } = error as Error;
  return cause instanceof Error && cause.message ? cause.message : message;
}
