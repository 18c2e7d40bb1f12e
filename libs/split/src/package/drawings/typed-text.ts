import { descendants, textOf, type XmlElement } from '#workbook';
import { rewordingOf } from '../../figures-in-text.js';
import type { PartTest } from '../cells/holders.js';
import { isWhole } from '../cells/source-rows.js';
import type { RowMap } from '../../row-map.js';
import type { Source } from '../source.js';
import { bottomOf, cellOf } from './anchor.js';

/** A box that reaches over more rows than this is no remark on the row that it starts in. */
const ROWS_OF_A_REMARK = 5;

/** Whether what was typed into a text box tells a part of other groups' values, or of the whole table's total. */
export function watchTypedText(anchor: XmlElement, rows: RowMap | undefined, { holders, parts }: Source): PartTest {
  const { top } = cellOf(anchor);
  if (!rows || isWhole(rows) || parts.length < 2) return () => false;
  if (rows.first <= top && top <= rows.last && bottomOf(anchor) - top < ROWS_OF_A_REMARK) return () => false;
  const lines = descendants(anchor, 'sp')
    .filter(({ attributes }) => !attributes.textlink)
    .flatMap((shape) => descendants(shape, 'p'))
    .map((paragraph) => descendants(paragraph, 't').map(textOf).join(''));
  return lines.some((line) => rewordingOf(line)) ? () => true : holders.watchMentions(lines.join('\n'));
}
