import type { Area } from '#workbook';
import type { SourceCell } from '../source-row.js';

/** Filled cells that stand together, in reading order. */
export type Block = SourceCell[];

/** Cuts cells apart wherever a whole row, or a whole column, between them is empty. */
export function cutAtGaps(cells: readonly SourceCell[], along: 'row' | 'column'): Block[] {
  const places = [...new Set(cells.map((cell) => cell[along]))].sort((one, other) => one - other);
  const blocks: Block[] = [];
  const blockAt = new Map<number, Block>();
  for (const place of places) blockAt.set(place, blockAt.get(place - 1) ?? blocks[blocks.push([]) - 1]);
  for (const cell of cells) blockAt.get(cell[along])?.push(cell);
  return blocks;
}

export function rowsOf(block: Block): Block[] {
  const rows: Block[] = [];
  for (const cell of block) {
    if (rows.at(-1)?.[0].row === cell.row) rows[rows.length - 1].push(cell);
    else rows.push([cell]);
  }
  return rows;
}

export const areaOf = (block: Block): Area => ({
  top: block[0].row,
  left: block.reduce((left, { column }) => Math.min(left, column), Infinity),
  bottom: block[block.length - 1].row,
  right: block.reduce((right, { column }) => Math.max(right, column), 0),
});
