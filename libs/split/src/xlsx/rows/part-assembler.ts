import {
  cellArea,
  type Deflated,
  deflated,
  DEFLATED,
  type DeflatedEntry,
  joinedEntry,
  type Workbook,
  zipChunks,
} from '#workbook';
import type { Verdicts } from '../../privacy/gate.js';
import { cellKey } from '../../privacy/outer-cells.js';
import { isInPivot } from '../../privacy/workbook/figures.js';
import { ErrorValue } from '../../source/formulas/values.js';
import type { Packer } from '../packer.js';
import type { PackageEntry } from '../part-package.js';
import type { RowResults } from '../part.js';
import { frameXml } from './frame-rows.js';
import type { Output } from './outputs.js';
import type { PartSheet } from './part-sheet.js';

/** Most small files of a workbook are the same in every part, so the last few are remembered. */
const MOST_TEXTS_REMEMBERED = 200;
const MOST_COPIED_BYTES_REMEMBERED = 32 << 20;

/** Puts each part's workbook together: its rows, its strings, and what the packer builds around them. */
export class PartAssembler {
  private readonly texts = new Map<string, Promise<Deflated>>();
  private readonly copies = new Map<string, Promise<DeflatedEntry>>();
  private copiedBytes = 0;
  private readonly commonRows = new Map<PartSheet, Promise<Deflated[]>>();

  constructor(
    private readonly workbook: Workbook,
    private readonly packer: Packer,
    private readonly verdicts: Verdicts,
  ) {}

  async contentOf(index: number, { book, sheets }: Output): Promise<Iterable<Uint8Array>> {
    const frames = sheets.map(frameXml);
    const changed: RowResults['changed'] = (sheet, row, column) => {
      const { results, items } = sheets[sheet];
      if (!sheets[sheet].admits(items?.cells.get(cellKey(row, column)))) return null;
      const result = results.get(cellKey(row, column));
      if (!result && isInPivot(sheets[sheet].source, cellArea(row, column))) return null;
      if (!result || result.isOriginal) return undefined;
      const { value = null } = result;
      return value instanceof ErrorValue ? null : typeof value === 'boolean' ? Number(value) : value;
    };
    const pivotsOn: RowResults['pivotsOn'] = (sheet) => sheets[sheet].pivots ?? [];
    const results = { recalculate: book.recalculate, changed, pivotsOn, valueMetadata: book.valueMetadata };
    const packed = this.packer.pack(
      index,
      sheets.map(({ name }) => name),
      results,
      this.verdicts,
    );

    const sheetEntries = packed.sheets.map(async ({ path, head, tail }, at) => {
      const { above, below } = frames[at];
      const stretches = [
        deflated(`${head}<sheetData>${above}`),
        this.rowsOf(sheets[at]),
        deflated(`${below}</sheetData>${tail}`),
      ];
      return joinedEntry(path, (await Promise.all(stretches)).flat());
    });
    const strings = book.strings
      .deflate(this.packer.namespace)
      .then((stretches) => joinedEntry(packed.stringsPath, stretches));
    const entries = await Promise.all([
      ...packed.entries.map((entry) => this.entryOf(entry)),
      ...sheetEntries,
      strings,
    ]);
    for (const sheet of sheets) sheet.forget();
    return zipChunks(entries);
  }

  private rowsOf(sheet: PartSheet): Promise<Deflated[]> {
    const rows = this.commonRows.get(sheet) ?? sheet.out.finish();
    if (sheet.source.isCommon) this.commonRows.set(sheet, rows);
    return rows;
  }

  private async entryOf(entry: PackageEntry): Promise<DeflatedEntry> {
    if ('copyOf' in entry) return { ...(await this.copyOf(entry.copyOf)), path: entry.path };
    if ('pieces' in entry) {
      const stretches: Deflated[] = [];
      for (const piece of entry.pieces) stretches.push(await deflated(piece));
      return joinedEntry(entry.path, stretches);
    }
    const stretch = this.texts.get(entry.text) ?? deflated(entry.text);
    if (this.texts.size >= MOST_TEXTS_REMEMBERED) this.texts.clear();
    this.texts.set(entry.text, stretch);
    return joinedEntry(entry.path, [await stretch]);
  }

  private copyOf(path: string): Promise<DeflatedEntry> {
    const known = this.copies.get(path);
    if (known) return known;
    const copy = this.readCopy(path);
    this.copiedBytes += this.workbook.package.entry(path).packedSize;
    if (this.copiedBytes <= MOST_COPIED_BYTES_REMEMBERED) this.copies.set(path, copy);
    return copy;
  }

  private async readCopy(path: string): Promise<DeflatedEntry> {
    const source = this.workbook.package;
    const { method, crc, size } = source.entry(path);
    if (method === DEFLATED) return { path, crc, size, blocks: [await source.raw(path)] };
    return joinedEntry(path, [await deflated(await source.read(path))]);
  }
}
