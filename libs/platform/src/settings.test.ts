import { expect, it } from 'vitest';
import { addressOf, environmentSchema, readSettings } from './settings.js';

const durations = Object.keys(environmentSchema.shape).filter((name) => /_(SECONDS|MINUTES|HOURS|DAYS)$/.test(name));

it.each(durations)('refuses a %s that is too long for a timer or a date', (name) => {
  expect(() => readSettings({ [name]: '999999999' })).toThrow(new RegExp(`^The setting ${name} must be .* at most`));
});

it.each([
  ['DATABASE_URL', 'postgres://ada:se#cret@127.0.0.1/sheetmill'],
  ['DATABASE_URL', 'postgres://ada:se/cret@127.0.0.1/sheetmill'],
  ['REDIS_URL', 'redis://:se?cret@127.0.0.1'],
])('says how to write the password in %s=%s, without repeating it', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(
    `The setting ${name} must be a valid address, with / # ? in a password as %2F %23 %3F: correct it, or unset it.`,
  );
});

it.each([
  'postgres://ada:se%23c@ret@[::1]:5432/sheetmill',
  'postgres://ada@/sheetmill?host=/run/postgresql',
  'postgresql:///sheetmill',
  'postgres://%2Frun%2Fpostgresql/sheetmill',
])('takes the address %s', (DATABASE_URL) => {
  expect(readSettings({ DATABASE_URL }).databaseUrl).toBe(DATABASE_URL);
});

it('prints an address that `open` mode answers to', () => {
  expect(['0.0.0.0', '::', '::1'].map((HOST) => addressOf(readSettings({ HOST })))).toEqual([
    'http://localhost:3000',
    'http://localhost:3000',
    'http://[::1]:3000',
  ]);
});
