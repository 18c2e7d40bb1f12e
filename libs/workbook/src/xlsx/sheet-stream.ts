import { parseArea } from '../cells/references.js';
import type { Area } from '../formula/references.js';
import { damaged, entryTooLarge } from '../errors.js';
import { MAX_MERGES, MAX_ENTRY_BYTES, MAX_ROW_BYTES } from '../limits.js';
import type { Package } from '../package/package.js';
import { plainXml } from '../xml/plain-stream.js';

const [LESS_THAN, COLON, SLASH, T] = Buffer.from('<:/t');
const LONGEST_TAG_START = 64;
const ROW_START = /^<([\w.-]+:)?row[\s/>]/;
const DATA_START = /^<([\w.-]+:)?sheetData[\s/>]/;
const DATA_END = /^<\/([\w.-]+:)?sheetData[\s>]/;

/** Where the tag starts whose name is at `nameAt`, if it is the wanted one; else -1. */
function tagAround(bytes: Buffer, nameAt: number, wanted: RegExp): number {
  const from = Math.max(0, nameAt - LONGEST_TAG_START);
  const start = from + bytes.subarray(from, nameAt).lastIndexOf(LESS_THAN);
  return start >= from && wanted.test(bytes.toString('latin1', start, nameAt + LONGEST_TAG_START)) ? start : -1;
}

/** Searches for the name's capital, which is much rarer in a sheet than its first letter. */
function findDataTag(bytes: Buffer, wanted: RegExp): number {
  for (let at = bytes.indexOf('Data'); at >= 0; at = bytes.indexOf('Data', at + 1)) {
    const start = bytes[at - 1] === T ? tagAround(bytes, at, wanted) : -1;
    if (start >= 0) return start;
  }
  return -1;
}

function findLastRow(bytes: Buffer): number {
  for (let at = bytes.lastIndexOf('row'); at > 0; at = bytes.lastIndexOf('row', at - 1)) {
    const start = bytes[at - 1] === LESS_THAN || bytes[at - 1] === COLON ? tagAround(bytes, at, ROW_START) : -1;
    if (start >= 0) return start;
  }
  return -1;
}

/**
 * One pass over a worksheet. Iterating gives runs of whole rows for a `RowScanner`, of up to about a megabyte, which may be
 * kept and are the same in every pass. `head + '<sheetData/>' + tail` is the sheet without its rows, with no prefix on
 * the main namespace.
 */
export class SheetStream implements AsyncIterable<Buffer> {
  /** What precedes `<sheetData>`, from the root's tag on. Set before the first run. */
  head = '';
  /** What follows `</sheetData>`. Set once the iteration has run to its end. */
  tail = '';
  bytesRead = 0;
  readonly bytesTotal: number;

  constructor(
    private readonly source: Package,
    private readonly path: string,
  ) {
    this.bytesTotal = source.entry(path).size;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    let section: 'head' | 'rows' | 'tail' = 'head';
    let held: Buffer = Buffer.alloc(0);
    const tail: Buffer[] = [];
    let tailBytes = 0;

    for await (const chunk of plainXml(this.countedChunks(), this.path)) {
      if (section === 'tail') {
        tail.push(chunk);
        if ((tailBytes += chunk.length) > MAX_ENTRY_BYTES) throw entryTooLarge(this.path);
        continue;
      }
      if (held.length > MAX_ROW_BYTES) throw entryTooLarge(this.path);
      // The row that two chunks share is a run of its own, so that the rest need not be copied.
      const seamEnd = section === 'rows' && held.length > 0 ? chunk.indexOf('<row ') : -1;
      const seam = seamEnd < 0 ? undefined : Buffer.concat([held, chunk.subarray(0, seamEnd)]);
      if (seam && findDataTag(seam, DATA_END) < 0) {
        yield seam;
        held = chunk.subarray(seamEnd);
      } else held = Buffer.concat([held, chunk]);

      if (section === 'head') {
        const start = findDataTag(held, DATA_START);
        const end = start < 0 ? -1 : held.indexOf('>', start);
        if (end < 0) continue;
        this.head = held.toString('utf8', 0, start);
        section = held[end - 1] === SLASH ? 'tail' : 'rows';
        held = held.subarray(end + 1);
      }
      if (section === 'rows') {
        const start = findDataTag(held, DATA_END);
        const end = start < 0 ? -1 : held.indexOf('>', start);
        const run = held.subarray(0, start < 0 ? Math.max(0, findLastRow(held)) : start);
        held = held.subarray(end < 0 ? run.length : end + 1);
        if (end >= 0) section = 'tail';
        if (run.length > 0) yield run;
      }
    }
    this.tail = Buffer.concat([held, ...tail]).toString();
    if (section !== 'tail' || !/<\/worksheet\s*>/.test(this.tail)) throw damaged(this.path);
  }

  private async *countedChunks(): AsyncGenerator<Buffer> {
    this.bytesRead = 0;
    for await (const chunk of this.source.stream(this.path)) {
      this.bytesRead += chunk.length;
      yield chunk;
    }
  }
}

/** The merged ranges that a sheet's tail lists. There can be one for every row, so no tree is built. */
export function mergesIn(tail: string): Area[] {
  const merges: Area[] = [];
  for (const [, ref] of tail.matchAll(/<(?:[\w.-]+:)?mergeCell\s[^<>]*?\bref\s*=\s*["']([^"'<]*)/g)) {
    const range = parseArea(ref);
    if (range && merges.push(range) > MAX_MERGES) throw entryTooLarge('mergeCells');
  }
  return merges;
}
