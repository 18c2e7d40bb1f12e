import { expect, it } from 'vitest';
import { blankedText, render, text } from './text.js';

const catalogs = Object.values(import.meta.glob(['./*.ts', '!./*.test.ts'], { eager: true })).flatMap((module) =>
  Object.entries(module).flatMap(([name, catalog]) => (name.endsWith('Messages') ? catalog : [])),
);

it('gives each code to one message', () => {
  const codes = catalogs.flatMap(Object.keys);
  expect(codes.length).toBeGreaterThan(100);
  expect(codes.filter((code, at) => codes.indexOf(code) !== at)).toEqual([]);
});

it('says every fixed message in both languages', () => {
  const fixed = catalogs.flatMap(Object.entries).filter(([, message]) => message.length === 0);
  const untranslated = fixed.filter(([, message]) => !/[a-z]/i.test(message().en) || !/\p{sc=Han}/u.test(message().zh));
  expect(untranslated.map(([code]) => code)).toEqual([]);
});

it('shows the code of a message that a newer release stored', () => {
  expect([render({ code: 'from_the_future' }, 'zh'), render({ code: 'constructor' }, 'en')]).toEqual([
    'from_the_future',
    'constructor',
  ]);
});

it('blanks quoted text, and keeps figures', () => {
  const words = {
    code: 'any',
    params: { rows: 3, names: ['Ann', 'Bo'], cause: text('option_is_fixed', { option: 'dataset' }) },
  };
  expect(blankedText(words).params).toEqual({ ...words.params, names: ['…', '…'] });
});
