/** Before Excel 97, an xls file holds its texts as bytes of a code page. */
import { isAscii } from 'node:buffer';
import iconv from 'iconv-lite';
import { XLS, XlsRecord } from './records.js';

/** Finds the encoding of some lines of text, or asks for it. */
export type EncodingFinder = (lines: Buffer) => Promise<string>;

const OTHER_NAMES: Partial<Record<number, string>> = {
  367: 'cp1252',
  10_000: 'macintosh',
  32_768: 'macintosh',
  32_769: 'cp1252',
  65_001: 'utf-8',
};
const SAMPLE_LINES = 2_000;
/** Where the characters start in a label's record. */
const TEXT_AT = 8;

/** The one that the file names. Simple exports name none, and write their texts as their database had them. */
export async function codePageOf(stream: Buffer, find: EncodingFinder): Promise<string> {
  const record = new XlsRecord(stream, 'Workbook');
  const lines: Buffer[] = [];
  for (let at = 0; at + 4 <= stream.length && at + 4 + stream.readUInt16LE(at + 2) <= stream.length; at = record.end) {
    const { id } = record.moveTo(at);
    if (id === XLS.codePage && record.left >= 2) {
      const number = record.u16();
      const name = OTHER_NAMES[number] ?? `cp${number}`;
      if (iconv.encodingExists(name)) return name;
    }
    if ((id !== XLS.label && id !== XLS.label2) || lines.length >= 2 * SAMPLE_LINES) continue;
    const label = stream.subarray(record.at + TEXT_AT, record.end);
    if (!isAscii(label)) lines.push(label, Buffer.from('\n'));
  }
  return lines.length > 0 ? find(Buffer.concat(lines)) : 'cp1252';
}
