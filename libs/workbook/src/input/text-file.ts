import { createReadStream } from 'node:fs';
import iconv from 'iconv-lite';
import { JobError, text } from '#contract';
import { encodingOf } from './encoding.js';
import { askEncoding, decodingOf, UNDECODED, wholeReadingsOf } from './readings.js';

export interface TextChunk {
  text: string;
  bytesRead: number;
}

export class TextFile {
  private constructor(
    private readonly path: string,
    readonly size: number,
    readonly encoding: string,
    private readonly isGuessed: boolean,
  ) {}

  /** In the given encoding, or else the detected one. */
  static async open(path: string, size: number, encoding: string | undefined): Promise<TextFile> {
    if (encoding === undefined) return new TextFile(path, size, await encodingOf(path), true);
    if (iconv.encodingExists(encoding)) return new TextFile(path, size, encoding, false);
    throw new JobError('invalid_option', text('csv_unknown_encoding', { encoding }));
  }

  /** A new pass from the top on each call. */
  async *chunks(): AsyncGenerator<TextChunk> {
    const decoder = iconv.getDecoder(this.encoding);
    let bytesRead = 0;
    for await (const bytes of createReadStream(this.path) as AsyncIterable<Buffer>) {
      bytesRead += bytes.length;
      const content = decoder.write(bytes) + (bytesRead < this.size ? '' : (decoder.end() ?? ''));
      if (this.isGuessed && content.includes(UNDECODED)) this.askAbout(bytes);
      yield { text: content, bytesRead };
    }
  }

  /** Bytes that the guessed encoding has no character for would otherwise be lost without a word. */
  private askAbout(bytes: Buffer): void {
    if (this.encoding === 'utf-16') return;
    const lines = bytes.subarray(bytes.indexOf('\n') + 1);
    askEncoding(lines, [decodingOf(lines, this.encoding), ...wholeReadingsOf(lines)]);
  }
}
