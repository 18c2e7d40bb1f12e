import { posix } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { PIVOT_PLACES } from '../convert/target/pivot-places.js';
import type { BlockFile } from '../package/block-file.js';
import { deflated, DEFLATED, type DeflatedEntry, joinedEntry } from '../package/deflate.js';
import { CONTENT_TYPES_PATH, relationshipsPathOf } from '../package/package.js';
import { zipChunks } from '../package/zip-writer.js';
import { EntryWriter } from '../write/entry-writer.js';
import { StyleTable } from '../write/style-table.js';
import { parseXml } from '../xml/parse.js';
import { element, isElement, prefixOf, serializeXml, XML_DECLARATION, type XmlElement } from '../xml/tree.js';
import { type RowScanner, rowScannerFor } from '../xlsx/row-scanner.js';
import type { Workbook } from '../xlsx/workbook.js';
import { CellStyles } from './cell-styles.js';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const STYLES_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml';

export interface SheetRewrite {
  /** Writes the scanner's row, or whatever stands for it. `head` has what precedes the rows, such as `cols`. */
  row: (scanner: RowScanner, out: EntryWriter, head: XmlElement) => void;
  /** Changes the sheet's tree, which has no rows, once they are written. */
  around?: (sheet: XmlElement) => void;
  /** It may throw, to stop. */
  onProgress?: (bytesRead: number) => void;
}

/** A workbook with a few entries changed. All others are copied as they are, still compressed. */
export class WorkbookEdit {
  private readonly trees = new Map<string, XmlElement>();
  /** Undefined for one that is removed. */
  private readonly written = new Map<string, DeflatedEntry | undefined>();

  /** Without `blockFile`, the rewritten sheets wait in memory, deflated. */
  constructor(
    readonly workbook: Workbook,
    private readonly blockFile?: BlockFile,
  ) {}

  /** An entry's tree, to be changed in place. */
  async tree(path: string): Promise<XmlElement> {
    const { name } = this.workbook.package.entry(path);
    const tree = this.trees.get(name) ?? (await this.workbook.package.xml(name));
    this.trees.set(name, tree);
    return tree;
  }

  async replace(path: string, content: string | Uint8Array): Promise<void> {
    this.written.set(path, joinedEntry(path, [await deflated(content)]));
  }

  /** Call it once. A workbook that has no styles gets the plainest. */
  async styles(): Promise<CellStyles> {
    const { workbook } = this;
    const found = workbook.related('styles');
    if (found) return new CellStyles(await this.tree(found));
    const path = posix.join(posix.dirname(workbook.path), 'styles.xml');
    const add = (list: XmlElement, name: string, attributes: Record<string, string>): number =>
      list.children.push(element(prefixOf(list) + name, attributes));
    await this.unlist(CONTENT_TYPES_PATH, ({ PartName }) => PartName === `/${path}`);
    add(await this.tree(CONTENT_TYPES_PATH), 'Override', { PartName: `/${path}`, ContentType: STYLES_TYPE });
    add(await this.tree(relationshipsPathOf(workbook.path)), 'Relationship', {
      Id: 'addedStyles',
      Type: `${SCHEMAS}/officeDocument/2006/relationships/styles`,
      Target: 'styles.xml',
    });
    const root = parseXml(new StyleTable().toXml(), path);
    this.trees.set(path, root);
    return new CellStyles(root);
  }

  /** Removes the workbook's entry of this kind, such as `calcChain`, if it has one. */
  async removeRelated(kind: string): Promise<void> {
    const { id, path } = this.workbook.relationships.find((related) => related.kind === kind) ?? {};
    if (!path) return;
    this.written.set(path, undefined);
    await this.unlist(relationshipsPathOf(this.workbook.path), ({ Id }) => Id === id);
    await this.unlist(CONTENT_TYPES_PATH, ({ PartName }) => PartName?.toLowerCase() === `/${path.toLowerCase()}`);
  }

  async rewriteSheet(path: string, { row, around, onProgress }: SheetRewrite): Promise<void> {
    const stream = this.workbook.streamOf(path);
    const scanner = rowScannerFor(path);
    const out = new EntryWriter(path, this.blockFile);
    let head: XmlElement | undefined;
    for await (const run of stream) {
      head ??= parseXml(`${stream.head}</worksheet>`, path);
      for (scanner.load(run); scanner.next();) row(scanner, out, head);
      await (out.isBehind ? out.drain() : nextTurn());
      onProgress?.(stream.bytesRead);
    }
    let frame = `${stream.head}<sheetData/>${stream.tail.slice(0, stream.tail.indexOf('>', stream.tail.lastIndexOf('</worksheet')) + 1)}`;
    if (around) {
      const sheet = parseXml(frame, path);
      around(sheet);
      frame = serializeXml(sheet);
    }
    const [above, below] = frame.split('<sheetData/>');
    this.written.set(path, await out.between(`${XML_DECLARATION}${above}<sheetData>`, `</sheetData>${below}`));
  }

  /** The new file's bytes. The workbook may be closed before they are read, but not the block file. */
  async chunks(): Promise<Iterable<Uint8Array>> {
    await this.removePivotPlaces();
    for (const [path, tree] of this.trees) await this.replace(path, XML_DECLARATION + serializeXml(tree));
    const entries: DeflatedEntry[] = [];
    for (const path of new Set([...this.workbook.package.entries.map(({ name }) => name), ...this.written.keys()])) {
      const entry = this.written.has(path) ? this.written.get(path) : await this.copyOf(path);
      if (entry) entries.push(entry);
    }
    return zipChunks(entries);
  }

  /** The pivot tables of a converted file stay as plain cells. */
  private async removePivotPlaces(): Promise<void> {
    for (const sheet of this.workbook.sheets) {
      for (const { id, path } of await this.workbook.package.relationships(sheet.path)) {
        if (!path?.startsWith(PIVOT_PLACES)) continue;
        this.trees.delete(path);
        this.written.set(path, undefined);
        await this.unlist(relationshipsPathOf(sheet.path), ({ Id }) => Id === id);
      }
    }
  }

  private async copyOf(path: string): Promise<DeflatedEntry> {
    const source = this.workbook.package;
    const { method, crc, size } = source.entry(path);
    if (method !== DEFLATED) return joinedEntry(path, [await deflated(await source.read(path))]);
    const packed = { crc, size, blocks: [await source.raw(path)] };
    return { path, ...(this.blockFile?.keep(packed) ?? packed) };
  }

  private async unlist(path: string, isGone: (attributes: Partial<Record<string, string>>) => boolean): Promise<void> {
    const list = await this.tree(path);
    list.children = list.children.filter((node) => !isElement(node) || !isGone(node.attributes));
  }
}
