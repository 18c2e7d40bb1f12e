import iconv from 'iconv-lite';
import { ask, ENCODINGS, text } from '#contract';

export const UNDECODED = '\ufffd';

const MOST_CHOICES = 8;
/** Offered even where they come last, since a word or two can rank anywhere. */
const COMMONEST = ['gb18030', 'windows-1252'];
const MOST_FIELDS_SHOWN = 4;
const FIELD_BEYOND_ASCII = /[^\t\r\n",;<>]{0,20}[\x80-\xff][^\t\r\n",;<>]{0,30}/g;

/** What some bytes say in one encoding. */
export interface Decoding {
  encoding: string;
  content: string;
}

/** A character that the end cuts in two is left out. */
export const decodingOf = (bytes: Buffer, encoding: string): Decoding => ({
  encoding,
  content: iconv.getDecoder(encoding).write(bytes),
});

export const beyondAscii = ({ content }: Decoding): string[] => content.match(/[^\0-\x7f]+/g) ?? [];

export const isWhole = ({ content }: Decoding): boolean => !content.includes(UNDECODED);

/** One reading for each encoding that has all these characters, the commonest first. */
export const wholeReadingsOf = (bytes: Buffer): Decoding[] =>
  Object.keys(ENCODINGS)
    .filter((encoding) => encoding !== 'utf-16')
    .map((encoding) => decodingOf(bytes, encoding))
    .filter(isWhole);

/** Of readings that say the same, the first. */
export const distinct = <Item extends Decoding>(readings: Item[]): Item[] =>
  readings.filter(({ content }, nth) => readings.findIndex((other) => other.content === content) === nth);

/** The same few fields in each encoding: the first ones, and then those that tell two readings apart. */
function samplesOf(bytes: Buffer, encodings: string[]): string[] {
  let samples = encodings.map((): string[] => []);
  const kindsOf = (all: string[][]): number => new Set(all.map(String)).size;
  for (const field of new Set(bytes.toString('latin1').match(FIELD_BEYOND_ASCII))) {
    const shown = encodings.map((encoding) => decodingOf(Buffer.from(field, 'latin1'), encoding).content.trim());
    const longer = samples.map((sample, nth) => [...sample, shown[nth]]);
    if (samples[0].length < 2 || kindsOf(longer) > kindsOf(samples)) samples = longer;
    if (samples[0].length === MOST_FIELDS_SHOWN) break;
  }
  return samples.map((fields) => fields.join(', '));
}

/** Asks which of the readings is right. They come likeliest first. */
export function askEncoding(bytes: Buffer, readings: Decoding[]): never {
  const encodings = distinct(readings)
    .filter(({ encoding }, nth) => nth < MOST_CHOICES || COMMONEST.includes(encoding))
    .map(({ encoding }) => encoding);
  const samples = samplesOf(bytes, encodings);
  const choices = encodings.map((value, nth) => ({
    value,
    label: text('choice_encoding', { sample: samples[nth], encoding: value }),
  }));
  return ask({ option: 'encoding', prompt: text('ask_reading'), choices });
}
