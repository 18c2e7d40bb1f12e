import { expect, it } from 'vitest';
import { readTyped } from './typed-text.js';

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
