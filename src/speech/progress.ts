import cliProgress from 'cli-progress';
import type { DownloadProgress } from './download.js';

const MEGABYTE = 1_000_000;
const PLAIN_LINE_BYTES = 50 * MEGABYTE;

type Report = (progress: DownloadProgress) => void;

/** An `onProgress` for `openSpeech`: a bar on a terminal, and a few plain lines in a log. */
export function terminalProgress(stream: NodeJS.WritableStream & { isTTY?: boolean } = process.stderr): Report {
  return stream.isTTY ? progressBar(stream) : plainLines(stream);
}

function progressBar(stream: NodeJS.WritableStream): Report {
  let bar: cliProgress.SingleBar | undefined;
  return ({ file, receivedBytes, totalBytes, state }) => {
    if (!bar && state === 'running') {
      const format = totalBytes ? 'Downloading {file} [{bar}] {size}' : 'Downloading {file} {size}';
      bar = new cliProgress.SingleBar({ stream, format, barsize: 20, linewrap: true });
      bar.start(totalBytes ?? Number.MAX_SAFE_INTEGER, 0, { file, size: '' });
    }
    bar?.update(receivedBytes, { size: size(receivedBytes, totalBytes) });
    if (state === 'running') return;
    bar?.stop();
    bar = undefined;
  };
}

function plainLines(stream: NodeJS.WritableStream): Report {
  let nextLineBytes = 0;
  return ({ file, receivedBytes, totalBytes, state }) => {
    if (state === 'done') stream.write(`Downloaded ${file}\n`);
    if (state !== 'running') {
      nextLineBytes = 0;
    } else if (receivedBytes >= nextLineBytes) {
      stream.write(`Downloading ${file}: ${size(receivedBytes, totalBytes)}\n`);
      nextLineBytes = receivedBytes + PLAIN_LINE_BYTES;
    }
  };
}

function size(receivedBytes: number, totalBytes: number | undefined): string {
  const megabytes = (bytes: number): string => (bytes / MEGABYTE).toFixed(1);
  return `${megabytes(receivedBytes)}${totalBytes ? ` of ${megabytes(totalBytes)}` : ''} MB`;
}
