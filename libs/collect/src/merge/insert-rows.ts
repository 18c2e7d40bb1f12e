/** Inserts empty rows as a spreadsheet would: they look and calculate like the row above, and all that lies below moves. */
import { JobError, text } from '#contract';
import { SheetFormulas } from '#split';
import {
  type Area,
  cellArea,
  child,
  childrenOf,
  columnLetters,
  descendants,
  editedCell,
  type EntryWriter,
  formatArea,
  LAST_ROW,
  localName,
  parseRanges,
  type RowScanner,
  type SheetEntry,
  shiftToken,
  textOf,
  type Token,
  tokenize,
  type WorkbookEdit,
  type XmlElement,
} from '#workbook';
import { cellRestWith, hasFormula, spelledOut } from './formula-xml.js';
import { movedToken, type NewRows, type NewRowsBySheet } from './new-rows.js';

const FORMULAS = /^(f|formula[12]?|definedName|calculatedColumnFormula|totalsRowFormula)$/;
/** These belong to their cells alone, where a rule or a table is for all the rows. */
const NEVER_GROW = /^(mergeCell|hyperlink|comment|threadedComment|location|sparkline)$/;
/** New rows change their results, although no cell that they read changes. */
const COUNTS_ROWS = /\b(ROWS?|COUNTBLANK)\(/i;
const OF_A_SHEET = /^(table|comments|threadedComment|drawing|pivotTable)$/;

const withoutValue = (cellRest: string): string =>
  cellRest.replace(/^([^>]*) t="\w+"/, '$1').replace(/<v(\s[^>]*)?>[^<]*<\/v>/, '');

interface Moving {
  edit: WorkbookEdit;
  bySheet: NewRowsBySheet;
}

/** Moves the ranges, anchors and formulas in a tree that belongs to the sheet `id`. */
function moveTree(root: XmlElement, bySheet: NewRowsBySheet, id: string): void {
  const rows = bySheet.get(id);
  const visit = (found: XmlElement, parent: string): void => {
    const [name, { attributes }, inner] = [localName(found.name), found, childrenOf(found)];
    for (const each of inner) visit(each, name);
    if (FORMULAS.test(name) && inner.length === 0 && found.children.length > 0)
      found.children = [
        tokenize(textOf(found))
          .map((token) => movedToken(token, bySheet, id).text)
          .join(''),
      ];
    if (!rows) return;
    const grows = !NEVER_GROW.test(name === 'sqref' ? parent : name);
    const moved = (refs: string): string =>
      parseRanges(refs)
        .map((area) => formatArea(rows.areaOf(area, grows)))
        .join(' ') || refs;
    for (const key of ['ref', 'sqref'])
      if (attributes[key] && name !== 'selection') attributes[key] = moved(attributes[key]);
    if (name === 'sqref') found.children = [moved(textOf(found))];
    // A drawing counts its rows from 0, and a page break names the row above it.
    if (name === 'row' && /^(from|to)$/.test(parent))
      found.children = [String(rows.rowOf(Number(textOf(found)) + 1) - 1)];
    if (name === 'brk' && parent === 'rowBreaks') attributes.id = String(rows.rowOf(Number(attributes.id) + 1) - 1);
  };
  visit(root, '');
}

/** The shapes of notes are rarely well-formed XML, so their rows are found by pattern. */
async function moveNoteShapes({ edit }: Moving, path: string, rows: NewRows): Promise<void> {
  const moved = (row: string): number => rows.rowOf(Number(row) + 1) - 1;
  const shapes = (await edit.workbook.package.read(path))
    .toString('latin1')
    .replace(/(?<=<\w+:Row>)\s*\d+/g, (row) => String(moved(row)))
    .replace(/(?<=<\w+:Anchor>)[^<]+/g, (anchor) =>
      anchor
        .split(',')
        .map((number, at) => (at % 4 === 2 ? ` ${moved(number)}` : number))
        .join(','),
    );
  await edit.replace(path, Buffer.from(shapes, 'latin1'));
}

async function moveRelated(moving: Moving, owner: string, id: string): Promise<void> {
  const { edit, bySheet } = moving;
  const rows = bySheet.get(id);
  for (const { kind, path } of await edit.workbook.package.relationships(owner)) {
    if (!path) continue;
    if (kind === 'vmlDrawing' && rows) await moveNoteShapes(moving, path, rows);
    if (OF_A_SHEET.test(kind) && rows) moveTree(await edit.tree(path), bySheet, id);
    if (kind === 'drawing') await moveRelated(moving, path, id);
    if (/^chart(Ex)?$/.test(kind)) moveTree(await edit.tree(path), bySheet, '');
  }
}

function rowMover({ bySheet }: Moving, sheet: SheetEntry): (scanner: RowScanner, out: EntryWriter) => void {
  const id = sheet.name.toLowerCase();
  const rows = bySheet.get(id);
  const formulas = new SheetFormulas();
  return (scanner, out) => {
    const { row, cellCount, column } = scanner;
    const [newRow, added] = [rows?.rowOf(row) ?? row, rows?.after(row) ?? 0];
    if (newRow === row && added + scanner.formulaCount === 0)
      return void out.copy(scanner.bytes, scanner.rowStart, scanner.rowEnd);
    // Formats are often applied down to the very last row, and may fall off it.
    if (newRow + added > LAST_ROW && scanner.filledCount + scanner.formulaCount === 0) return;
    if (newRow + added > LAST_ROW) throw new JobError('limit_exceeded', text('limit_rows', { rows: LAST_ROW }));

    const moved = (token: Token): Token => movedToken(token, bySheet, id, row);
    const area = (fills: Area): Area => rows?.areaOf(fills, false) ?? fills;
    const settings = scanner.attributes();
    out.write(`<row r="${newRow}"${settings}>`);
    for (let at = 0; at < cellCount; at++) {
      const formula = hasFormula(scanner, at)
        ? spelledOut(scanner, at, formulas, { token: (token) => moved(token).text, area })
        : '';
      const rest = formula && cellRestWith(scanner, at, formula);
      out.write(`<c r="${columnLetters(column[at])}${newRow}`);
      if (!formula) out.copy(scanner.bytes, scanner.refEnd[at], scanner.cellEnd[at]);
      else out.write(COUNTS_ROWS.test(formula) ? withoutValue(rest) : rest);
    }
    out.write('</row>');

    for (let nth = 1; nth <= added; nth++) {
      out.write(`<row r="${newRow + nth}"${settings.replace(/ hidden="\w+"/, '')}>`);
      for (let at = 0; at < cellCount; at++) {
        const copied = {
          token: (token: Token) => shiftToken(moved(token), nth, 0).text,
          area: () => cellArea(newRow + nth, column[at]),
        };
        const formula = hasFormula(scanner, at) ? spelledOut(scanner, at, formulas, copied) : '';
        out.write(editedCell(newRow + nth, column[at], scanner.style[at], null, formula).xml);
      }
      out.write('</row>');
    }
  };
}

export async function insertRows(edit: WorkbookEdit, bySheet: NewRowsBySheet, signal: AbortSignal): Promise<void> {
  const { workbook } = edit;
  const moving = { edit, bySheet };
  for (const sheet of workbook.sheets.filter(({ path }) => path)) {
    const id = sheet.name.toLowerCase();
    await moveRelated(moving, sheet.path, id);
    if (sheet.kind !== 'worksheet') continue;
    await edit.rewriteSheet(sheet.path, {
      row: rowMover(moving, sheet),
      around: (xml) => moveTree(xml, bySheet, id),
      onProgress: () => signal.throwIfAborted(),
    });
  }
  const names = child(await edit.tree(workbook.path), 'definedNames');
  if (names) moveTree(names, bySheet, '');
  for (const { kind, path } of workbook.relationships) {
    const sources =
      kind === 'pivotCacheDefinition' && path ? descendants(await edit.tree(path), 'worksheetSource') : [];
    for (const source of sources) moveTree(source, bySheet, source.attributes.sheet?.toLowerCase() ?? '');
  }
  await edit.removeRelated('calcChain');
}
