import { loadFrom, serveJobs } from '../serve-jobs.js';
import { loadVoice } from './voice.js';

await serveJobs(async () => {
  const speak = await loadFrom(process.argv[2] ?? '', loadVoice);
  return ({ sentence }: { sentence: string }) => speak(sentence);
});
