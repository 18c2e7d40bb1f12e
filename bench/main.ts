/** `npm run bench [case…]`. All but the splits need PostgreSQL and Redis installed. */
import { availableParallelism, cpus } from 'node:os';

interface Case {
  about: string;
  run: () => Promise<void>;
}

const CASES: Record<string, Case> = {
  split: {
    about: '100,000 rows into 50 files beside exceljs, and the time to accept an upload',
    run: async () => (await import('./split.js')).run(),
  },
  million: {
    about: '1,000,000 rows: plain, with a filter and a list, into 2,000 files, and with a total and merges',
    run: async () => (await import('./split.js')).runMillion(),
  },
  names: {
    about: '2,000 files with 4,000 defined names, beside none',
    run: async () => (await import('./split.js')).runNames(),
  },
  copies: {
    about: '100,000 rows into 50 working copies, beside their plain split',
    run: async () => (await import('./working-copies.js')).run(),
  },
  sending: {
    about: 'Protecting 300 parts beside the library in a loop, and mailing them from Chromium',
    run: async () => (await import('./sending.js')).run(),
  },
  combine: {
    about: '50 files of 20,000 rows into one, beside exceljs',
    run: async () => (await import('./collect.js')).runCombine(),
  },
  merge: {
    about: '50 returns into 100,000 rows, beside the split that made them',
    run: async () => (await import('./collect.js')).runMerge(),
  },
  formats: {
    about: 'A full xls, and an xlsb and an ods of 200,000 rows. It needs LibreOffice',
    run: async () => (await import('./formats.js')).run(),
  },
  import: {
    about: 'Imports beside the usual way, the floor and their export, and at ten times the size',
    run: async () => (await import('./import.js')).run(),
  },
  register: {
    about: 'A weekly file that changes and deletes, and references, beside a plain first import',
    run: async () => (await import('./register.js')).run(),
  },
  crowd: {
    about: 'Ten imports of 10 MB submitted at once, in both ways to run',
    run: async () => (await import('./import.js')).runCrowd(),
  },
  start: {
    about: 'A second start, its first split and its idle memory, beside the checkout that BESIDE names',
    run: async () => (await import('./start.js')).run(),
  },
  history: {
    about: 'Queries over a history of 1,000,000 tasks',
    run: async () => (await import('./history.js')).run(),
  },
  load: {
    about: 'Open streams, intake and throughput on one API process',
    run: async () => (await import('./load.js')).run(),
  },
  recovery: {
    about: 'How long each fault delays a user',
    run: async () => (await import('./load.js')).runRecovery(),
  },
};

const USUAL = ['split', 'million', 'copies', 'combine', 'merge', 'import', 'register', 'crowd'];

const all = Object.keys(CASES);
const given = process.argv.slice(2).flatMap((name) => (name === 'all' ? all : name));
const names = given.length > 0 ? given : USUAL;

if (names.every((name) => all.includes(name))) {
  console.log(
    `Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0]?.model ?? 'an unknown processor'}`,
  );
  for (const name of names) await CASES[name].run();
} else {
  const lines = all.map((name) => `  ${name.padEnd(8)} ${CASES[name].about}`);
  console.error(
    [`Usage: npm run bench [case…]. The default is ${USUAL.join(', ')}. A case is "all" or`, ...lines].join('\n'),
  );
  process.exitCode = 2;
}
