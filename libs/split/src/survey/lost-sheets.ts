import type { WorkbookInput, XlsxSheet } from '#workbook';
import { topRowsOf, unlessDamaged } from './sheet-ties.js';

/** A sheet with more XML than this is not read only to learn that it is empty. */
const LARGEST_EMPTY = 1 << 20;

/** It has no cell with a value, and no picture, chart or comment. */
async function isEmptySheet(sheet: XlsxSheet): Promise<boolean> {
  const [files, { path }] = [sheet.workbook.package, sheet.entry];
  if (files.entry(path).size > LARGEST_EMPTY) return false;
  const links = await files.relationships(path);
  return links.every(({ kind }) => kind === 'printerSettings') && (await topRowsOf(sheet)).length === 0;
}

/** The sheets that no part has, except empty ones such as a new workbook's `Sheet2`, with which nothing is lost. */
export async function sheetsLost({ workbook, sheets }: WorkbookInput, inParts: ReadonlySet<string>): Promise<string[]> {
  const lost = new Set(workbook.sheets.map(({ name }) => name).filter((name) => !inParts.has(name)));
  for (const sheet of sheets)
    if (lost.has(sheet.name) && (await unlessDamaged(isEmptySheet(sheet)))) lost.delete(sheet.name);
  return [...lost];
}
