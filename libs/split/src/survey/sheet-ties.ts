/** Which sheets formulas, pivot tables and charts tie to the table, and the role that follows from that for each. */
import { type ColumnSummary, JobError, type RoleOffer, text, type Text } from '#contract';
import type { TableMap } from '#table';
import {
  descendants,
  formatCellRef,
  parseColumn,
  type Row,
  rowScannerFor,
  type Sheet,
  shownText,
  textOf,
  type Token,
  tokenize,
  type WorkbookInput,
  type XlsxSheet,
} from '#workbook';
import { NameIndex } from '../source/defined-names.js';
import { SheetFormulas } from '../source/formulas/sheet-formulas.js';
import { hasFile, linkOfKind, readLinks } from '../source/links.js';
import { cacheLinkOf, sourceOf } from '../source/pivots/pivot-cache.js';
import { readPivotTables } from '../source/pivots/pivot-tables.js';
import { areOwnEntries, entriesListed, FEWEST_PERSONAL_VALUES, mayBeEntry, entryTextOf } from './own-entries.js';

/** A question should come at once, so only the top of each sheet is read, and no large cache. */
const ROWS_READ = 1_000;
const LARGEST_CACHE_READ = 8 << 20;
/** A sheet with more XML than this is a list rather than a summary. */
const LARGEST_SUMMARY = 1 << 20;
const SHOWN = { rows: 5, columns: 8, characters: 40 };

/** How one sheet reads another: by the formula of a cell, or else by one of its objects. */
type Tie = { cell: string } | 'pivot' | 'chart';
/** By the id of the sheet that is read: the first tie to it. */
type Ties = Map<string, Tie>;

export interface PlacedFormula {
  tokens: readonly Token[];
  top: number;
  column: number;
}

/** The columns to choose from, and the table's first records. */
interface Choice {
  columns?: readonly ColumnSummary[];
  records?: readonly Row[];
}

export const isTooLargeToRecompute = (sheet: XlsxSheet): boolean => sheet.stream().bytesTotal > LARGEST_SUMMARY;

const idOf = ({ name }: XlsxSheet): string => name.toLowerCase();

/** The ids of the sheets that a formula names, also through names and tables. */
export function sheetsNamedIn(
  tokens: readonly Token[],
  own: string,
  names: NameIndex,
  seen = new Set<unknown>(),
): string[] {
  return tokens.flatMap((token) => {
    if (token.kind !== 'reference' && token.kind !== 'table' && token.kind !== 'name') return [];
    if (token.qualifier?.foreign) return [];
    if (token.kind === 'reference') return token.qualifier?.sheet.toLowerCase() ?? [];
    const table = names.table(token.kind === 'table' ? token.table : token.name);
    if (table) return table.sheet.toLowerCase();
    const defined = token.kind === 'name' ? names.find(token.name, token.qualifier?.sheet ?? own) : undefined;
    return defined && seen.size < seen.add(defined).size ? sheetsNamedIn(defined.tokens, own, names, seen) : [];
  });
}

async function formulasAtTop(sheet: XlsxSheet): Promise<PlacedFormula[]> {
  const [scanner, formulas] = [rowScannerFor(sheet.entry.path), new SheetFormulas()];
  const found = new Map<unknown, PlacedFormula>();
  for await (const run of sheet.stream()) {
    for (scanner.load(run); scanner.next() && scanner.row <= ROWS_READ;) {
      for (let cell = 0; scanner.formulaCount > 0 && cell < scanner.cellCount; cell++) {
        const shape =
          scanner.formulaEnd[cell] > scanner.formulaStart[cell] ? formulas.shapeAt(scanner, cell) : undefined;
        if (shape?.namesOthers && !found.has(shape))
          found.set(shape, { tokens: shape.tokens, top: scanner.row, column: scanner.column[cell] });
      }
    }
    if (scanner.row > ROWS_READ) break;
  }
  return [...found.values()];
}

async function tiesOf(sheet: XlsxSheet, names: NameIndex, known: readonly PlacedFormula[]): Promise<Ties> {
  const { workbook } = sheet;
  const files = workbook.package;
  const ties: Ties = new Map();
  const add = (ids: readonly string[], tie: Tie): void => {
    for (const id of ids) if (id !== idOf(sheet) && !ties.has(id)) ties.set(id, tie);
  };
  for (const { tokens, top, column } of [...known, ...(await formulasAtTop(sheet))])
    add(sheetsNamedIn(tokens, sheet.name, names), { cell: formatCellRef(top, column) });

  const links = await readLinks(files, sheet.entry.path);
  for (const pivot of await readPivotTables(files, links)) {
    const cache = await cacheLinkOf(workbook, pivot);
    if (!cache || files.entry(cache.path).size > LARGEST_CACHE_READ) continue;
    const { source } = sourceOf(await files.xml(cache.path), names);
    if (source) add([source.sheet], 'pivot');
  }
  const drawing = linkOfKind(links, 'drawing');
  for (const link of drawing ? (await readLinks(files, drawing.path)).values() : []) {
    if (link.kind !== 'chart' || !hasFile(link)) continue;
    for (const range of descendants(await files.xml(link.path), 'f'))
      add(sheetsNamedIn(tokenize(textOf(range)), sheet.name, names), 'chart');
  }
  return ties;
}

/** A fault in a sheet that nobody has asked for must not stop the split. */
export const unlessDamaged = <Found>(reading: Promise<Found>): Promise<Found | undefined> =>
  reading.catch((error: unknown) => {
    if (error instanceof JobError) return undefined;
    throw error;
  });

export async function topRowsOf(sheet: Sheet): Promise<Row[]> {
  for await (const { rows } of sheet.rows()) return rows;
  return [];
}

export async function topRecordsOf({ sheet, roleOf }: TableMap): Promise<Row[]> {
  return (await topRowsOf(sheet)).slice(0, ROWS_READ).filter(({ number }) => roleOf(number) === 'data');
}

function firstRowsOf(top: readonly Row[]): string[][] {
  const rows = top.slice(0, SHOWN.rows).map(({ cells }) => cells);
  const left = Math.min(...rows.map((cells) => cells.findIndex(Boolean)));
  const length = Math.min(SHOWN.columns, Math.max(...rows.map((cells) => cells.length)) - left);
  return rows.map((cells) =>
    Array.from({ length }, (_, at) =>
      shownText(cells[left + at])
        .slice(0, SHOWN.characters)
        .toWellFormed(),
    ),
  );
}

const reasonToRecompute = (tie: Tie, sheet: string): Text =>
  typeof tie === 'string' ? text(`role_for_${tie}`, { sheet }) : text('role_for_formula', { ...tie, sheet });

/** Each record's key in a split by this column. A label may be written only on the first row of its group. */
function keysIn(records: readonly Row[], { letter }: ColumnSummary): string[] {
  const at = (parseColumn(letter) ?? 0) - 1;
  let key = '';
  return records.map(({ cells }) => (key = entryTextOf(cells[at]) || key));
}

/** A sheet that lists the table's own entries is not proposed for everyone, nor is one that lists the keys. */
function withColumnsInMind(
  offer: RoleOffer,
  sheet: XlsxSheet,
  top: readonly Row[],
  { columns = [], records = [] }: Choice,
): RoleOffer {
  const texts = new Set(top.flatMap(({ cells }) => cells.map(entryTextOf)));
  const listed = ({ keys }: ColumnSummary): number =>
    keys.filter(({ key }) => mayBeEntry(key) && texts.has(key.toLowerCase())).length;
  const isTitled = ({ title }: ColumnSummary): boolean => title !== '' && texts.has(title.toLowerCase());
  const shared = columns.filter((column) => isTitled(column) || listed(column) > 1);
  const listsRows = shared.some(
    (column) => listed(column) >= FEWEST_PERSONAL_VALUES && column.keys.every(({ rows }) => rows === 1),
  );
  if (offer.role !== 'keep' || shared.length === 0) return offer;
  const role = isTooLargeToRecompute(sheet) ? 'split' : 'recompute';
  const entries = entriesListed(top, records);
  const ownsEntries = (column: ColumnSummary): boolean =>
    entries.length > 0 && areOwnEntries(entries, keysIn(records, column));
  const values = columns
    .filter((column) => (role === 'split' ? isTitled(column) : shared.includes(column) || ownsEntries(column)))
    .map(({ value }) => value);
  return {
    ...offer,
    ...(listsRows && { role: 'drop', reason: text('role_for_rows') }),
    if_split_by: { columns: values, role, reason: text('role_for_keys') },
  };
}

/**
 * A sheet that reads the table, also by way of others, is a summary. One that the table or a summary reads is for
 * keeping. `formulas` are those of the table that a pass over all its rows has found.
 */
export async function offerRoles(
  { sheets, workbook }: WorkbookInput,
  table: { name: string },
  { formulas = [], ...choice }: { formulas?: readonly PlacedFormula[] } & Choice,
): Promise<RoleOffer[]> {
  const names = sheets.length > 1 ? await unlessDamaged(NameIndex.read(workbook)) : undefined;
  const own = sheets.find(({ name }) => name === table.name);
  if (!names || !own) return [];
  const ties = new Map<XlsxSheet, Ties | undefined>();
  for (const sheet of sheets) ties.set(sheet, await unlessDamaged(tiesOf(sheet, names, sheet === own ? formulas : [])));

  const proposals = new Map<XlsxSheet, Pick<RoleOffer, 'role' | 'reason'> | undefined>([[own, undefined]]);
  // Each loop also visits the sheets that it adds.
  for (const read of proposals.keys()) {
    for (const sheet of sheets) {
      const tie = proposals.has(sheet) ? undefined : ties.get(sheet)?.get(idOf(read));
      if (tie) proposals.set(sheet, { role: 'recompute', reason: reasonToRecompute(tie, read.name) });
    }
  }
  for (const reader of proposals.keys()) {
    for (const sheet of sheets) {
      const tie = proposals.has(sheet) ? undefined : ties.get(reader)?.get(idOf(sheet));
      const where = typeof tie === 'object' ? `${reader.name}!${tie.cell}` : reader.name;
      if (tie) proposals.set(sheet, { role: 'keep', reason: text('role_for_lookup', { where }) });
    }
  }

  const offers: RoleOffer[] = [];
  for (const sheet of sheets) {
    const proposal = proposals.get(sheet);
    const top = proposal && (await unlessDamaged(topRowsOf(sheet)));
    if (!top) continue;
    const offer = { sheet: sheet.name, hidden: !sheet.visible, ...proposal, rows: firstRowsOf(top) };
    offers.push(withColumnsInMind(offer, sheet, top, choice));
  }
  return offers;
}
