import { cellArea, LAST_ROW } from '#workbook';
import { rebuiltPivots, resultOf } from '../../calc/frame-cells.js';
import type { SourceRow } from '../../source/source-row.js';
import { groupBy } from '../../source/xml-edit.js';
import { type ResolvedCell, rowXml } from './cell-xml.js';
import type { PartSheet } from './part-sheet.js';

/** The cells beside the table that stay on this row, whatever row of the table lands there. */
export function pinnedCells(part: PartSheet, row: number): ResolvedCell[] {
  const { frame } = part.source;
  const source = frame.rows.get(row);
  if (!source || frame.pinned.length === 0) return [];
  return source.cells
    .filter(({ column }) => frame.isPinned(cellArea(row, column)))
    .map((cell) => ({ cell, result: resultOf(part, cell) }));
}

/** All of a recomputed sheet: the cells that the part has, and those of its pivot tables. */
function summaryXml(part: PartSheet): string {
  const { rows, source } = part;
  rebuiltPivots(part);
  const ofPivots = groupBy(part.pivotCells, ({ row }) => row);
  const framedRows = source.frame.rowsIn({ top: 1, bottom: LAST_ROW }, rows).map(({ row }) => row);
  const numbers = [...new Set([...framedRows, ...ofPivots.keys()])].sort((one, other) => one - other);
  let xml = '';
  for (const number of numbers) {
    const landed = rows.row(number);
    if (landed === undefined) continue;
    const framed = source.frame.rows.get(number);
    const own = (framed?.cells ?? []).flatMap((cell) =>
      rows.cell(number, cell.column) ? { cell, result: resultOf(part, cell) } : [],
    );
    const rebuilt = (ofPivots.get(number) ?? []).map(({ row, column, value, style }): ResolvedCell => {
      const cell = { row, column, value, attributes: { s: style }, stored: '', shown: undefined };
      return { cell, result: { formula: '', value, isOriginal: false } };
    });
    xml += rowXml(framed, [...own, ...rebuilt], landed, part);
  }
  return xml;
}

/** The rows above and below those that were dealt to a part. */
export function frameXml(part: PartSheet): { above: string; below: string } {
  if (part.source.summary) return { above: summaryXml(part), below: '' };
  const { frame } = part.source;
  const { first, last } = frame.dealt;
  const byRow = new Map<number, SourceRow | undefined>();
  for (const source of frame.rows.values()) {
    const isDealt = first <= source.row && source.row <= last;
    if (!isDealt) byRow.set(part.rows.countUpTo(source.row), source);
    const staysBelow =
      source.row >= part.nextRow && frame.pinned.some(({ top, bottom }) => top <= source.row && source.row <= bottom);
    if (staysBelow && !byRow.has(source.row)) byRow.set(source.row, undefined);
  }

  const xml = { above: '', below: '' };
  for (const [row, source] of [...byRow].sort(([one], [other]) => one - other)) {
    const own = (source?.cells ?? [])
      .filter((cell) => !frame.isPinned(cellArea(cell.row, cell.column)) && !frame.isPinned(cellArea(row, cell.column)))
      .map((cell) => ({ cell, result: resultOf(part, cell) }));
    xml[row < first ? 'above' : 'below'] += rowXml(source, [...own, ...pinnedCells(part, row)], row, part);
  }
  return xml;
}
