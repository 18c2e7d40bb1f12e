import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { xlsx } from '../support/books/index.js';
import { familyOf } from '../support/processes.js';
import { removeFolder, temporaryFolder } from '../support/project.js';
import { startSystem } from '../support/system.js';
import { User } from '../support/user.js';

const PARTS = {
  s3: /@aws-sdk\//,
  bull: /node_modules\/(bull|ioredis)\//,
  swagger: /@nestjs\/swagger\//,
  mail: /nodemailer\//,
  exceljs: /exceljs\//,
  archiver: /archiver\//,
  converters: /workbook\/src\/convert\/convert\.js/,
  passwords: /officecrypto-tool\//,
  nest: /@nestjs\/core\//,
  typeorm: /typeorm\//,
  split: /libs\/split\/src\/split\.js/,
  import: /import-job\.js/,
  combine: /combine\/combine\.js/,
};
const ROWS = [
  ['Region', 'Amount'],
  ['North', 1],
  ['South', 2],
];

const folder = temporaryFolder('loads');
const notes = join(folder, 'loads.txt');
let system, user;

beforeAll(async () => {
  const NODE_OPTIONS = `--import=${new URL('note-loads.js', import.meta.url).href}`;
  system = await startSystem({ env: { NODE_OPTIONS, NOTE_LOADS_IN: notes } });
  user = await User.at(system.url);
});
afterAll(async () => {
  await system?.stop();
  removeFolder(folder);
});

/** In a bundle, a comment names each module. */
const modulesIn = (url) =>
  url.includes('/dist/programs/') ? (readFileSync(new URL(url), 'utf8').match(/^\/\/ \S+$/gm) ?? []) : [url];

function partsLoadedBy(program) {
  const loads = readFileSync(notes, 'utf8').split('\n');
  const modules = loads
    .filter((line) => line.startsWith(`${program} `))
    .flatMap((line) => modulesIn(line.split(' ')[1]));
  expect(modules).not.toEqual([]);
  return Object.keys(PARTS).filter((part) => modules.some((module) => PARTS[part].test(module)));
}

it('loads no more than a split needs', async () => {
  expect(await user.run('/splits', xlsx(ROWS), { column: 'Region' })).toMatchObject({ status: 'success' });
  expect(partsLoadedBy('sheetmill')).toEqual([]);
  expect(partsLoadedBy('database')).toEqual([]);
  expect(partsLoadedBy('api')).toEqual(['nest', 'typeorm']);
  expect(partsLoadedBy('worker')).toEqual(['nest', 'typeorm']);
  expect(partsLoadedBy('job')).toEqual(['split']);
});

it('loads the rest when it is used', async () => {
  await user.get('/api/openapi.json');
  expect((await user.request('GET', '/datasets/intermediary_persons/template')).status).toBe(200);
  expect(partsLoadedBy('api')).toEqual(expect.arrayContaining(['swagger', 'exceljs']));

  const page = `<table>${ROWS.map((row) => `<tr><td>${row.join('<td>')}`).join('')}</table>`;
  const split = await user.run('/splits', page, { column: 'Region' }, { name: 'report.xls' });
  expect(split).toMatchObject({ status: 'success' });
  await user.run('/imports', xlsx(ROWS), { dataset: 'intermediary_persons' });
  expect(partsLoadedBy('job')).toEqual(expect.arrayContaining(['converters', 'import']));
});

it('keeps its warm job process through a file that is refused', async () => {
  const before = await familyOf(system.pidOf('worker'));
  const task = await user.run('/splits', '%PDF-1.7\n', { column: 'Region' }, { name: 'scan.pdf' });
  expect(task).toMatchObject({ status: 'error' });
  expect(await user.run('/splits', xlsx(ROWS), { column: 'Region' })).toMatchObject({ status: 'success' });
  expect(await familyOf(system.pidOf('worker'))).toEqual(before);
});
