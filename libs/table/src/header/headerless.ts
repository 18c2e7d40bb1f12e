import { ask, type TableOptions, text } from '#contract';
import { type Cell, isBlank, keyOf, type Row, type Sheet, shownText } from '#workbook';
import { amountIn } from '../amounts.js';
import { glanceAt, previewOf } from '../preview.js';
import { Kind, kindOf } from '../rows/row-shape.js';
import { formOf } from '../rows/usual-record.js';
import type { Table } from '../table.js';

const TITLES_QUOTED = 5;

const cellAmountOf = (cell: Cell | undefined): number =>
  typeof cell?.value === 'number' ? cell.value : (amountIn(shownText(cell))?.point ?? NaN);
const isYear = (value: number): boolean => Number.isInteger(value) && value >= 1900 && value <= 2100;

/** Years, months or days as titles: `2023, 2024`, or `1, 2, 3` over other figures. */
function arePeriods(titles: Cell[], below: Cell[]): boolean {
  const values = titles.map(cellAmountOf);
  if (values.every(isYear) && !below.map(cellAmountOf).every(isYear)) return true;
  return values.length > 2 && values.every((value, at) => at === 0 || value === values[at - 1] + 1);
}

/** Whether the row that was taken for the header looks like the rows below it. Were it a record, everyone would get it. */
export function mayLackHeader({ sample, headerTop, headerRow, lastRow = Infinity, left, right }: Table): boolean {
  const first = sample.find(({ number }) => number === headerTop);
  const isRepeat = ({ cells }: Row): boolean =>
    cells.every((cell, at) => shownText(cell) === shownText(first?.cells[at]));
  const body = sample.filter((row) => row.number > headerTop && row.number <= lastRow && !isRepeat(row));
  if (!first || headerRow < headerTop || body.length === 0) return false;

  const figures: { title: Cell; below: Cell[] }[] = [];
  let [alike, unlike] = [0, 0];
  for (let at = left - 1; at < right; at++) {
    const title = first.cells[at];
    const below = body.flatMap(({ cells }) => (isBlank(cells[at]) ? [] : (cells[at] ?? [])));
    const kind = kindOf(title);
    if (!title || kind === Kind.Blank || kind === Kind.Filler || below.length === 0) continue;
    const ofKind = below.filter((cell) => kindOf(cell) === kind);
    if (3 * ofKind.length < below.length) unlike++;
    else if (kind === Kind.Figure) figures.push({ title, below: ofKind });
    else if (kind === Kind.Date || isLikeWords(keyOf(shownText(title)), ofKind.map(shownText).map(keyOf))) alike++;
  }
  const periods = arePeriods(
    figures.map(({ title }) => title),
    figures.flatMap(({ below }) => below),
  );
  return alike + (periods ? 0 : figures.length) > unlike;
}

/** It comes again further down, or is a code or an address like all those below it. */
function isLikeWords(title: string, below: string[]): boolean {
  const form = formOf(title);
  const isCode =
    /[9@]/.test(form) && below.every((text) => (form.includes('@') ? text.includes('@') : formOf(text) === form));
  return isCode || below.includes(title);
}

/** Asks `has_header` where that is in doubt. A caller that has found a column by its title has no doubt. */
export async function confirmHeader(
  input: { sheets: readonly Sheet[] },
  table: Table,
  options: Pick<TableOptions, 'has_header' | 'header_row' | 'first_row'>,
): Promise<void> {
  if (options.has_header !== undefined || options.header_row || options.first_row || !mayLackHeader(table)) return;
  const cells = table.sample.find(({ number }) => number === table.headerTop)?.cells ?? [];
  const texts = cells.flatMap((cell) => shownText(cell).trim().slice(0, 40) || []).slice(0, TITLES_QUOTED);
  ask({
    option: 'has_header',
    prompt: text('ask_has_header', { row: table.headerTop, texts }),
    choices: [
      { value: false, label: text('choice_no_header') },
      { value: true, label: text('choice_is_header') },
    ],
    preview: await previewOf(input, await glanceAt(table)),
  });
}
