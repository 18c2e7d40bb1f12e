import { expect, it } from 'vitest';
import { layOut, rowRuns } from './layout.js';

const row = (number, role, ...texts) => ({ row: number, role, cells: texts.map((text) => ({ text })) });
const spans = (rows, merges = []) =>
  layOut({ rows, merges, columns: [...'ABC'].map((letter) => ({ letter })) }).map(({ cells }) =>
    cells.map(({ text, columnSpan, rowSpan }) => `${text} ${columnSpan}x${rowSpan}`.trim()),
  );

it('spans a two-row merged header', () => {
  const rows = [row(1, 'header', 'Name', 'Pay'), row(2, 'header', '', 'Base', 'Bonus')];
  const merges = [
    { top: 1, bottom: 2, left: 1, right: 1 },
    { top: 1, bottom: 1, left: 2, right: 3 },
  ];
  expect(spans(rows, merges)).toEqual([
    ['Name 1x2', 'Pay 2x1'],
    ['Base 1x1', 'Bonus 1x1'],
  ]);
});

it('lets a title run on over empty cells, but not a value', () => {
  expect(spans([row(1, 'title', 'Report'), row(2, 'data', 'North')])).toEqual([
    ['Report 3x1'],
    ['North 1x1', '1x1', '1x1'],
  ]);
});

it('cuts a merge where the preview ends or leaves rows out', () => {
  const rows = [row(2, 'data', 'North'), row(3, 'data'), row(90, 'data')];
  expect(spans(rows, [{ top: 2, bottom: 95, left: 1, right: 40 }])).toEqual([['North 3x2'], [], ['3x1']]);
});

it('names rows by their runs', () => {
  const rows = [row(1, 'title'), row(2, 'header'), row(3, 'data'), row(90, 'footer')];
  expect(rowRuns({ rows }, ['title', 'header', 'footer'])).toEqual(['1–2', '90']);
});
