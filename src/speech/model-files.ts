import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { type DownloadOptions, downloadIfMissing } from './download.js';

export interface ModelSource extends Pick<DownloadOptions, 'onProgress'> {
  modelsDir?: string;
  hubUrl?: string;
}

const REPOSITORY_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
const VOICE_NAME = /^(?<locale>en_[A-Z]{2})-(?<speaker>\w+)-(?<quality>x_low|low|medium|high)$/;
const VOICES_REPOSITORY = 'rhasspy/piper-voices';
const WHISPER_FILES = ['config.json', 'generation_config.json', 'tokenizer.json', 'model.safetensors'];

export function defaultModelsDir(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'deskline', 'models');
}

/** Returns the folder that holds the model. */
export async function fetchRecognizer(repository: string, source: ModelSource): Promise<string> {
  if (!REPOSITORY_NAME.test(repository)) {
    throw new Error(`"${repository}" is not a recogniser. Name a Whisper repository, such as openai/whisper-base.`);
  }
  return fetchFiles(repository, WHISPER_FILES, source);
}

/** Returns the path of the voice's `.onnx` file. Its settings lie beside it, in `.onnx.json`. */
export async function fetchVoice(voice: string, source: ModelSource): Promise<string> {
  const parts = VOICE_NAME.exec(voice)?.groups;
  if (!parts) throw new Error(`"${voice}" is not an English Piper voice. Name one such as en_US-ljspeech-medium.`);
  const file = `en/${parts.locale}/${parts.speaker}/${parts.quality}/${voice}.onnx`;
  return join(await fetchFiles(VOICES_REPOSITORY, [`${file}.json`, file], source), file);
}

async function fetchFiles(repository: string, files: string[], source: ModelSource): Promise<string> {
  const hubUrl = (source.hubUrl || process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  const folder = resolve(source.modelsDir || defaultModelsDir(), repository);
  for (const file of files) {
    await downloadIfMissing(`${hubUrl}/${repository}/resolve/main/${file}`, join(folder, file), source);
  }
  return folder;
}
