import { createReadStream } from 'node:fs';
import { pipeline, type Transform } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { JobError, text } from '#contract';

export interface TextChunk {
  text: string;
  bytesRead: number;
}

const CHUNK_BYTES = 1 << 16;
/** Allowed to name any encoding, jschardet takes Spanish for Russian. What it cannot name raises a question later. */
const DETECTION = {
  detectEncodings: ['UTF-8', 'UTF-16LE', 'UTF-16BE', 'GB2312', 'Big5', 'SHIFT_JIS', 'EUC-KR', 'windows-1252'],
  minimumThreshold: 0.45,
};

/** Null for a file that starts in plain ASCII, and for one that is in doubt. */
async function detectEncoding(path: string): Promise<string | null> {
  const { detect } = await import('jschardet');
  return detect(await buffer(createReadStream(path, { end: CHUNK_BYTES - 1 })), DETECTION).encoding;
}

/** A file's text, in the given encoding or else the detected one. */
export async function* readText(path: string, given: string | undefined): AsyncGenerator<TextChunk> {
  const { default: iconv } = await import('iconv-lite');
  const encoding: string = given ?? (await detectEncoding(path)) ?? 'utf-8';
  if (!iconv.encodingExists(encoding)) throw new JobError('invalid_option', text('csv_unknown_encoding', { encoding }));
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  // An error also reaches whoever iterates.
  for await (const chunk of pipeline(file, iconv.decodeStream(encoding) as Transform, () => undefined)) {
    yield { text: chunk as string, bytesRead: file.bytesRead };
  }
}
