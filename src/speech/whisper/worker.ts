import { loadFrom, serveJobs } from '../serve-jobs.js';
import type { Audio, RecognitionHint } from '../types.js';
import { WhisperModel } from './model.js';
import { transcribe } from './transcribe.js';

await serveJobs(async () => {
  const model = await loadFrom(process.argv[2] ?? '', WhisperModel.load);
  return ({ audio, hint }: { audio: Audio; hint: RecognitionHint }) => transcribe(model, audio, hint);
});
