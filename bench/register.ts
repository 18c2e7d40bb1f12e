/** Keeping a register: a weekly file beside its first import, and an import with a reference beside one without. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Counts, Dataset, TableSchema } from '#contract';
import { recordTableName } from '#datasets';
import { FULL_PERSON_HEADER, fullPerson, residentId } from '../test/import/people.js';
import { writeLargeXlsx } from '../test/support/books/large.js';
import { removeFolder, temporaryFolder } from '../test/support/project.js';
import { startSystem, type System } from '../test/support/running-system.js';
import { User } from '../test/support/user.js';
import { Client } from './support/client.js';
import { median, printTable, seconds } from './support/figures.js';

const ROWS = 100_000;
const ROUNDS = 3;
const ONE_IN = 100;
const TEAM = 10;
const COMPANY = FULL_PERSON_HEADER.indexOf('所在公司');

/** Each team's manager stands after it. */
const personOf = (index: number): (string | null)[] =>
  [...fullPerson(index), residentId(index - (index % TEAM) + TEAM - 1)].map((cell) => cell || null);

/** One in a hundred has left, and one has a new position. No manager has left. */
function weekLater(index: number): (string | null)[] {
  const person = index + Math.floor(index / (ONE_IN - 1)) + 1;
  return person % ONE_IN === 1 ? personOf(person).with(COMPANY + 1, '董事') : personOf(person);
}

async function defineDatasets(admin: User): Promise<void> {
  const { schema } = await admin.get<Dataset>('/datasets/intermediary_persons');
  const fields = [...schema.fields, { name: 'manager' }];
  const company = fields.find(({ title }) => title === FULL_PERSON_HEADER[COMPANY])!.name;
  const schemas: Record<string, TableSchema> = {
    companies: { fields: [{ name: 'name' }], primaryKey: 'name' },
    plain: { ...schema, fields },
    referring: {
      ...schema,
      fields,
      foreignKeys: [{ fields: company, reference: { resource: 'companies', fields: 'name' } }],
    },
    managed: { ...schema, fields, foreignKeys: [{ fields: 'manager', reference: { fields: schema.primaryKey } }] },
  };
  for (const [name, json] of Object.entries(schemas)) await admin.json('PUT', `/admin/datasets/${name}`, { json });
  const companies = new Set(Array.from({ length: ROWS }, (_, index) => personOf(index)[COMPANY]));
  await admin.run('/imports', ['name', ...companies].join('\n'), { dataset: 'companies' });
}

async function measure(system: System, folder: string): Promise<void> {
  await defineDatasets(await User.at(system.url, system.adminKey));
  const guest = await Client.guestAt(system.url);
  const fileOf = async (rows: number, rowAt: typeof personOf): Promise<Buffer> => {
    const path = join(folder, `persons-${rows}.xlsx`);
    await writeLargeXlsx(path, [...FULL_PERSON_HEADER, 'manager'], rows, rowAt);
    return readFileSync(path);
  };
  const changes = ROWS / ONE_IN;
  const [first, weekly] = [await fileOf(ROWS, personOf), await fileOf(ROWS - changes, weekLater)];

  const importing = async (file: Buffer, options: Record<string, string>, expected: Counts): Promise<number> => {
    await system.sql('CHECKPOINT');
    return seconds(async () => {
      const { result, message } = await guest.finished(await guest.upload('/imports', file, options));
      if (Object.entries(expected).some(([name, count]) => result?.[name] !== count)) throw new Error(message);
    });
  };
  const filling = async (dataset: string): Promise<number> => {
    await system.sql(`TRUNCATE ${recordTableName(dataset)}, task_items`);
    return importing(first, { dataset }, { inserted: ROWS });
  };

  await filling('plain'); // warms the job's process
  const rounds: number[][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const sync = { dataset: 'plain', update_existing: 'true', missing: 'delete' };
    rounds.push([
      await filling('plain'),
      await importing(weekly, sync, { updated: changes, deleted: changes, inserted: 0, failure_count: 0 }),
      await filling('referring'),
      await filling('managed'),
    ]);
  }
  const cases = [
    ['The first import', ''],
    ['The weekly file: 1% changed, 1% gone', '1'],
    ['The first import, with a reference to 500 companies', '1.33'],
    ['The first import, with a reference to 10,000 later rows', '1.33'],
  ];
  printTable(
    `A register of ${ROWS.toLocaleString('en-US')} persons on PostgreSQL (median of ${ROUNDS})`,
    cases.map(([Case, goal], at) => ({
      Case,
      Seconds: median(rounds.map((round) => round[at])).toFixed(2),
      Ratio: median(rounds.map((round) => round[at] / round[0])).toFixed(2),
      'At most': goal,
    })),
  );
}

export async function run(): Promise<void> {
  const folder = temporaryFolder('register-bench');
  const system = await startSystem({ way: 'server' });
  await measure(system, folder).finally(() => system.stop().then(() => removeFolder(folder)));
}
