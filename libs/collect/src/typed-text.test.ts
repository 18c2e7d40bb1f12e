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
  ['(1,234.50)', -1234.5],
  ['($12.00)', -12],
  ['$ (12.00)', -12],
  ['$-12.00', -12],
  ['1.234,50-', -1234.5],
  ['(2.5%)', -0.025],
  ['−7', -7],
  ['-7', -7],
  ['(1,250)', 'unclear'],
  ['(1)', 'unclear'],
  ['(020)', undefined],
  ['(-5.00)', undefined],
  ['--5', undefined],
  ['3/14/2026 6:00 PM', 46095.75],
  ['3/14/2026 12:00:00 AM', 46095],
  ['12:00 pm', 0.5],
  ['03/14/26', 'unclear'],
  ['14.03.26 18:00', 'unclear'],
  ['14-Mar-26', 'unclear'],
  ['40/40/20', undefined],
  ['1.2.10', undefined],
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

it.each([
  ['30', 2, -7],
  ['30', 1, 'unclear'],
  ['(6)', 2, 'unclear'],
])('after %s in column %i, reads (7) in column 2 as %s', (other, column, expected) => {
  const habits = {};
  noteHabits(habits, other, column);
  const typed = readTyped('(7)', habits, 2);
  expect(typed?.value ?? typed).toBe(expected);
});
