import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { taskSchema } from '#contract';
import { REFUSAL_STATUS } from '../../apps/api/src/http/refusal-status.js';
import { newKey, newPerson, ORDERS } from '../accounts/people.js';
import { entriesOf } from '../support/books/index.js';
import { lacks, programPath } from '../support/programs.js';
import { cleanEnvironment, removeFolder, ROOT, run, temporaryFolder } from '../support/project.js';
import { startSystem } from '../support/system.js';

const [api, administering] = ['api', 'administering'].map((page) =>
  readFileSync(join(ROOT, `docs/${page}.md`), 'utf8'),
);
const blocksOf = (page, language) =>
  Array.from(page.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm')), ([, code]) => code);

let system, script;

beforeAll(async () => {
  system = await startSystem({ env: { SHEETMILL_AUTH: 'accounts' } });
  script = await newKey(await newPerson(system));
});
afterAll(() => system?.stop());

/** Runs the manual's examples in one language, as a reader would, and expects their split's zip. */
async function runExamples(language, file, program, ...flags) {
  const cwd = temporaryFolder('manual');
  onTestFinished(() => removeFolder(cwd));
  writeFileSync(join(cwd, 'orders.csv'), ORDERS);
  writeFileSync(join(cwd, 'people.csv'), '姓名,证件号码\n张三,11010519491231002X\n李四,123\n');
  writeFileSync(join(cwd, file), blocksOf(api, language).join('\n'));
  const env = { ...cleanEnvironment(), SHEETMILL_URL: system.url, SHEETMILL_KEY: script.key, no_proxy: '127.0.0.1' };
  const { stdout } = await run(program, [...flags, file], { cwd, env });
  expect(Object.keys(entriesOf(readFileSync(join(cwd, 'parts.zip'))))).toEqual(['North.csv', 'South.csv']);
  return stdout;
}

it.skipIf(lacks('curl'))('runs the curl examples', async () => {
  expect(await runExamples('sh', 'example.sh', 'sh', '-e')).toContain('"status":"partial_success"');
});

it('runs the JavaScript example', () => runExamples('js', 'example.mjs', process.execPath));

it.skipIf(lacks('python'))('runs the Python example', () => runExamples('python', 'example.py', programPath('python')));

it('runs the example queries', async () => {
  await script.run('/imports', '姓名,证件号码\n李四,123\n', { dataset: 'intermediary_persons' }, { name: 'bad.csv' });
  const [imports, failures, days] = await Promise.all(blocksOf(administering, 'sql').map((query) => system.sql(query)));
  expect(imports[0]).toMatchObject({
    created_by: script.name,
    file_name: 'bad.csv',
    succeeded_rows: '0',
    failed_rows: '1',
  });
  expect(failures).toMatchObject([{ kind: 'import', error_code: 'all_rows_failed', tasks: '1' }]);
  expect(days.at(-1).p95_wait).toBeGreaterThan(0);
});

it('names every field of a task, refusal, column of task_history and metric', async () => {
  for (const field of Object.keys(taskSchema.shape)) expect(api).toContain(`\`${field}\``);
  for (const [code, status] of Object.entries(REFUSAL_STATUS))
    expect(api).toMatch(new RegExp(`\\| ${status} +\\| \`${code}\``));

  const columns = await system.sql(
    `SELECT column_name FROM information_schema.columns WHERE table_name = 'task_history'`,
  );
  const metrics = await (
    await fetch(`${system.url}/metrics`, { headers: { authorization: `Bearer ${system.adminKey}` } })
  ).text();
  for (const name of [...columns.map(({ column_name }) => column_name), ...metrics.match(/(?<=# TYPE )sheetmill_\w+/g)])
    expect(administering).toContain(`\`${name}\``);
});
