import { isAscii } from 'node:buffer';
import { createReadStream } from 'node:fs';
import iconv from 'iconv-lite';
import { ENCODINGS, text } from '#contract';
import { unreadable } from '../errors.js';
import {
  askEncoding,
  beyondAscii,
  distinct,
  isWhole,
  type Decoding,
  decodingOf,
  UNDECODED,
  wholeReadingsOf,
} from './readings.js';
import { isNoTable } from './signature.js';
import { trusted } from './trusted-guess.js';

const SAMPLE_BYTES = 1 << 16;
const SAMPLE_BLOCK_BYTES = 256;
const DECLARED_CHARSET = /^\s*<(?:\?xml[^>]*?encoding|[^]*?(?<=<)meta\s[^>]*?charset)\s*=\s*["']?([\w-]+)/i;

const OF_ONE_ALPHABET =
  /^(?:.|\p{sc=Zyyy}+\p{L}|[\p{sc=Latn}\p{sc=Zyyy}\u0300-\u036f]+|\p{sc=Cyrl}+|\p{sc=Grek}+|\p{sc=Armn}+|\p{scx=Hebr}+|\p{scx=Arab}+)$/u;

/** The encoding of a text file. Where that is in doubt, it asks. */
export async function encodingOf(path: string): Promise<string> {
  const { start, sample } = await sampleBytesOf(path);
  const mark = start.toString('hex', 0, 3);
  if (mark === 'efbbbf') return 'utf-8';
  if (/^(fffe|feff)/.test(mark)) return 'utf-16';
  if (isNoTable(start.toString('latin1'))) {
    // Byte by byte, UTF-16 looks like binary data. iconv-lite finds its byte order, which jschardet can mistake.
    const wide = decodingOf(start, 'utf-16');
    if (wide.content.slice(0, -1).isWellFormed() && /[\r\n]/.test(wide.content)) return 'utf-16';
    throw unreadable(text('file_not_spreadsheet'));
  }

  const [utf8, declared] = [decodingOf(sample, 'utf-8'), declaredReading(start, sample)];
  if (!isWhole(utf8)) return declared?.encoding ?? detect(sample, utf8);

  // A few Chinese words in GBK can be valid UTF-8 too, in which they are a jumble of alphabets.
  const words = beyondAscii(utf8);
  const isJumble = !/[\u0800-\uffff]/.test(utf8.content) && words.some((word) => !OF_ONE_ALPHABET.test(word));
  const rival = declared ?? (isJumble ? decodingOf(sample, 'gb18030') : utf8);
  return isWhole(rival) && rival.content !== utf8.content ? askEncoding(sample, [rival, utf8]) : 'utf-8';
}

async function detect(sample: Buffer, utf8: Decoding): Promise<string> {
  const whole = wholeReadingsOf(sample);
  const isDamagedUtf8 = beyondAscii(utf8).join('').length > 4 * utf8.content.split(UNDECODED).length;
  if (isDamagedUtf8 || sample.includes(UNDECODED)) askEncoding(sample, [utf8, ...whole]);

  // Its model takes a tenth of a second to load, and most files are in UTF-8.
  const { detectAll } = await import('jschardet');
  const withoutTags = sample.toString('latin1').replace(/<[^<>]*>/g, ' ');
  const guesses = detectAll(withoutTags, { minimumThreshold: 0, detectEncodings: Object.keys(ENCODINGS) });
  const ranked = distinct(
    guesses.flatMap(({ encoding, confidence }) => {
      const content = encoding && decodingOf(sample, encoding).content;
      const reading = whole.find((candidate) => candidate.content === content);
      return reading ? { ...reading, confidence } : [];
    }),
  );
  return trusted(ranked)?.encoding ?? askEncoding(sample, [...ranked, ...whole]);
}

/** What a web page or an XML file says of itself, if that can be true. As in a browser, Latin-1 means Windows-1252. */
function declaredReading(start: Buffer, sample: Buffer): Decoding | undefined {
  const name = DECLARED_CHARSET.exec(start.toString('latin1', 0, 4096))?.[1].toLowerCase();
  if (!name || !iconv.encodingExists(name) || /utf-?(16|32)|ucs/.test(name)) return undefined;
  const reading = decodingOf(sample, /^(iso-?8859-1|latin1)$/.test(name) ? 'windows-1252' : name);
  return isWhole(reading) ? reading : undefined;
}

/** The file's start, and the stretches that tell encodings apart, however far down the first accent is. */
async function sampleBytesOf(path: string): Promise<{ start: Buffer; sample: Buffer }> {
  let start: Buffer | undefined;
  const blocks: Buffer[] = [];
  let lastByte = 0;
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    start ??= chunk;
    if (lastByte < 0x80 && isAscii(chunk)) continue;
    for (let at = 0; at < chunk.length; at += SAMPLE_BLOCK_BYTES) {
      const block = chunk.subarray(at, at + SAMPLE_BLOCK_BYTES);
      if (lastByte >= 0x80 || !isAscii(block)) blocks.push(Buffer.from(block));
      lastByte = block[block.length - 1];
    }
    if (blocks.length * SAMPLE_BLOCK_BYTES >= SAMPLE_BYTES) break;
  }
  start ??= Buffer.alloc(0);
  return { start, sample: blocks.length > 0 ? Buffer.concat(blocks) : start };
}
