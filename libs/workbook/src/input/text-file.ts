import { createReadStream } from 'node:fs';
import { pipeline, type Transform } from 'node:stream';
import { JobError, text } from '#contract';

export interface TextChunk {
  text: string;
  bytesRead: number;
}

/** The package comes without types. */
type Detecting = new (options: { consumeSize: number }) => Transform;

const CHUNK_BYTES = 1 << 16;

/** A file's text, in the given encoding or else the detected one. */
export async function* readText(path: string, encoding: string | undefined): AsyncGenerator<TextChunk> {
  const decoder = await decoderFor(encoding);
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  // An error also reaches whoever iterates.
  for await (const chunk of pipeline(file, decoder, () => undefined)) {
    yield { text: chunk as string, bytesRead: file.bytesRead };
  }
}

async function decoderFor(encoding: string | undefined): Promise<Transform> {
  if (encoding === undefined) {
    const { default: AutoDetectDecoderStream } = (await import('autodetect-decoder-stream')) as { default: Detecting };
    return new AutoDetectDecoderStream({ consumeSize: CHUNK_BYTES });
  }
  const { default: iconv } = await import('iconv-lite');
  if (iconv.encodingExists(encoding)) return iconv.decodeStream(encoding) as Transform;
  throw new JobError('invalid_option', text('csv_unknown_encoding', { encoding }));
}
