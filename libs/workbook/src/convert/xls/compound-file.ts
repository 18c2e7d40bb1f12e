/** The container of an xls file and of a workbook with a password: a small file system ([MS-CFB]). */
import { text } from '#contract';
import { unreadable } from '../../errors.js';

const HEADER_BYTES = 512;
const LISTED_IN_HEADER = 109;
const ENTRY_BYTES = 128;
const SMALL = { sectorBytes: 64, below: 4096 };
/** Numbers from here on are marks, such as that for the end of a chain. */
const FIRST_MARK = 0xfffffffa;
const STREAM = 2;

const cutOff = (): Error => unreadable(text('file_cut_off'));

function numberAt(bytes: Buffer, at: number): number {
  if (at + 4 > bytes.length) throw cutOff();
  return bytes.readUInt32LE(at);
}

/** The bytes of a chain of sectors, up to `size`. A chain can be no longer than `space`, whatever it claims. */
function chainIn(space: Buffer, sectorBytes: number, table: Buffer, first: number, size = Infinity): Buffer {
  const runs: [start: number, end: number][] = [];
  const seen = new Uint8Array(Math.ceil(space.length / sectorBytes));
  for (let sector = first, length = 0; sector < FIRST_MARK && length < size; sector = numberAt(table, 4 * sector)) {
    if (sector >= seen.length || seen[sector]++) throw cutOff();
    const start = sector * sectorBytes;
    const end = start + Math.min(sectorBytes, size - length);
    const run = runs.at(-1);
    if (run?.[1] === start) run[1] = end;
    else runs.push([start, end]);
    length += end - start;
  }
  // Some programs leave out the padding of the last sector, but what a stream needs must be there.
  if (size < Infinity && runs.some(([, end]) => end > space.length)) throw cutOff();
  const pieces = runs.map(([start, end]) => space.subarray(start, end));
  return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
}

export class CompoundFile {
  private readonly sectorBytes: number;
  private readonly sectors: Buffer;
  private readonly table: Buffer;
  private readonly directory: Buffer;
  /** The entries of the streams at its top, by their names in small letters. Those further down are embedded files'. */
  private readonly streams = new Map<string, Buffer>();

  constructor(private readonly file: Buffer) {
    const shift = file.length < HEADER_BYTES ? 0 : file.readUInt16LE(0x1e);
    if (shift !== 9 && shift !== 12) throw cutOff();
    this.sectorBytes = 2 ** shift;
    this.sectors = file.subarray(this.sectorBytes);
    this.table = this.readTable();
    this.directory = this.chain(numberAt(file, 0x30));

    const seen = new Set<number>();
    for (const waiting = [numberAt(this.entry(0), 0x4c)]; waiting.length > 0;) {
      const index = waiting.pop() ?? FIRST_MARK;
      if (index >= FIRST_MARK || seen.has(index)) continue;
      seen.add(index);
      const entry = this.entry(index);
      const [name] = entry.toString('utf16le', 0, 64).toLowerCase().split('\0');
      if (entry[0x42] === STREAM) this.streams.set(name, entry);
      waiting.push(numberAt(entry, 0x44), numberAt(entry, 0x48));
    }
  }

  stream(name: string): Buffer | undefined {
    const entry = this.streams.get(name.toLowerCase());
    if (!entry) return undefined;
    const [first, size] = [numberAt(entry, 0x74), numberAt(entry, 0x78)];
    if (size >= SMALL.below) return this.chain(first, size);
    const space = this.chain(numberAt(this.entry(0), 0x74));
    return chainIn(space, SMALL.sectorBytes, this.chain(numberAt(this.file, 0x3c)), first, size);
  }

  private chain(first: number, size?: number): Buffer {
    return chainIn(this.sectors, this.sectorBytes, this.table, first, size);
  }

  private entry(index: number): Buffer {
    const entry = this.directory.subarray(index * ENTRY_BYTES, (index + 1) * ENTRY_BYTES);
    if (entry.length < ENTRY_BYTES) throw cutOff();
    return entry;
  }

  /** The table that gives each sector's successor. No more of it is read than the file has sectors for. */
  private readTable(): Buffer {
    const { file, sectors, sectorBytes } = this;
    const sectorAt = (index: number): Buffer => sectors.subarray(index * sectorBytes, (index + 1) * sectorBytes);
    const needed = Math.ceil((4 * Math.ceil(sectors.length / sectorBytes)) / sectorBytes);
    const pieces: Buffer[] = [];
    let list = file.subarray(0x4c, 0x4c + 4 * LISTED_IN_HEADER);
    let nextList = numberAt(file, 0x44);
    while (pieces.length < needed) {
      if (list.length === 0) {
        if (nextList >= FIRST_MARK) break;
        const sector = sectorAt(nextList);
        [list, nextList] = [sector.subarray(0, -4), numberAt(sector, sectorBytes - 4)];
      }
      const index = numberAt(list, 0);
      if (index >= FIRST_MARK) break;
      if (sectorAt(index).length === 0) throw cutOff();
      pieces.push(sectorAt(index));
      list = list.subarray(4);
    }
    return Buffer.concat(pieces);
  }
}
