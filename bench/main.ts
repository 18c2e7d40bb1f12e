/** `npm run bench [case…]`. Without a name it runs the cases that need nothing but Node. */
import { availableParallelism, cpus } from 'node:os';

interface Case {
  about: string;
  run: () => Promise<void>;
  /** It needs PostgreSQL and Redis installed. */
  needsServers?: boolean;
}

const CASES: Record<string, Case> = {
  split: {
    about: '100,000 rows into 50 files beside exceljs, and the time to accept an upload',
    run: async () => (await import('./split.js')).run(),
  },
  million: {
    about: '1,000,000 rows: plain, into 2,000 files, and with a total and merges',
    run: async () => (await import('./split.js')).runMillion(),
  },
  import: {
    about: 'Importing into a dataset',
    run: async () => (await import('./import.js')).run(),
  },
  history: {
    about: 'Queries over a history of 1,000,000 tasks',
    run: async () => (await import('./history.js')).run(),
    needsServers: true,
  },
  load: {
    about: 'Open streams, intake and throughput on one API process',
    run: async () => (await import('./load.js')).run(),
    needsServers: true,
  },
  recovery: {
    about: 'How long each fault delays a user',
    run: async () => (await import('./load.js')).runRecovery(),
    needsServers: true,
  },
};

const all = Object.keys(CASES);
const given = process.argv.slice(2).flatMap((name) => (name === 'all' ? all : name));
const names = given.length > 0 ? given : all.filter((name) => !CASES[name].needsServers);

if (names.every((name) => all.includes(name))) {
  console.log(
    `Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0]?.model ?? 'an unknown processor'}`,
  );
  for (const name of names) await CASES[name].run();
} else {
  const lines = all.map((name) => `  ${name.padEnd(8)} ${CASES[name].about}`);
  console.error(['Usage: npm run bench [case…], where a case is `all` or', ...lines].join('\n'));
  process.exitCode = 2;
}
