import { expect, it } from 'vitest';
import { noteHabits, readTyped } from './typed-text.js';

it.each([
  ['14 Mar 2026', 46095],
  ['14-MAR-2026', 46095],
  ['March 14, 2026', 46095],
  ['2026年3月14日', 46095],
  ['14 Marks 2026', undefined],
  ['31 Feb 2026', undefined],
  ['007', undefined],
  ['1.534,75', 1534.75],
  ['1,250', 'unclear'],
  ['01/02/2027', 'unclear'],
])('reads %s as %s', (text, expected) => {
  const typed = readTyped(text, {});
  expect(typed?.value ?? typed).toBe(expected);
});

it.each([
  ['1.1', 1, 'unclear'],
  ['24.12', 1, 'unclear'],
  ['12.50', 2, 1.25],
  ['312.50', 1, 1.25],
  ['12,50', 1, 1250],
])('after %s in column %i, reads 1.250 in column 2 as %s', (other, column, expected) => {
  const habits = {};
  noteHabits(habits, other, column);
  const typed = readTyped('1.250', habits, 2);
  expect(typed?.value ?? typed).toBe(expected);
});
