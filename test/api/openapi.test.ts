import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Validator } from '@seriousme/openapi-schema-validator';
import { generateSource } from 'oazapfts';
import ts from 'typescript';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ORDERS } from '../accounts/people.js';
import { csvRowsOf, entriesOf } from '../support/books/index.js';
import { CACHE, ROOT } from '../support/project.js';
import { startSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';
import { breakingChanges } from './breaking-changes.js';
import { operationsOf } from './document.js';

const RELEASED = join(ROOT, 'test/fixtures/openapi.json');
let system, document;

beforeAll(async () => {
  system = await startSystem({ env: { SHEETMILL_TRUST_PROXY: 'loopback' } });
  document = await new User(system.url).get('/api/openapi.json');
  // At a release: KEEP_OPENAPI=1 npx vitest run test/api/openapi.test.ts
  if (process.env.KEEP_OPENAPI) writeFileSync(RELEASED, `${JSON.stringify(document)}\n`);
});
afterAll(() => system?.stop());

it('is valid OpenAPI 3.1, in which every operation is summed up', async () => {
  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });
  expect(operationsOf(document).filter(({ summary }) => !summary)).toEqual([]);
});

it('names the sub-path that a proxy serves it under', async () => {
  const behindProxy = await new User(system.url).json('GET', '/api/openapi.json', {
    headers: { 'x-forwarded-prefix': '/sheets' },
  });
  expect([document.servers, behindProxy.servers]).toEqual([[{ url: '/' }], [{ url: '/sheets' }]]);
});

it('generates a client that runs a split', async () => {
  // Inside node_modules, so that the client finds its runtime.
  mkdirSync(CACHE, { recursive: true });
  const file = join(CACHE, 'generated-client.mjs');
  const source = await generateSource(structuredClone(document), { optimistic: true });
  writeFileSync(file, ts.transpile(source, { module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ES2022 }));
  const client = await import(file);
  Object.assign(client.defaults, { baseUrl: system.url, headers: { authorization: `Bearer ${system.adminKey}` } });

  const { task_id } = await client.createSplit({ file: new File([ORDERS], 'orders.csv'), queue: true });
  const reaches = (status) =>
    until(`the task is ${status}`, async () => (await client.getTask(task_id)).status === status);
  await reaches('action_required');
  await client.answerTask(task_id, { column: 'Region' });
  await reaches('success');
  expect((await client.listParts(task_id)).items.map(({ file }) => file)).toEqual(['North.csv', 'South.csv']);
  // This generator reads a body as text wherever a route can also answer JSON, so the zip comes by its address.
  const zip = await fetch(system.url + (await client.getTask(task_id)).download_url, {
    headers: client.defaults.headers,
  });
  expect(csvRowsOf(entriesOf(new Uint8Array(await zip.arrayBuffer()))['South.csv'])).toEqual([
    ['Region', 'Amount'],
    ['South', '2'],
  ]);
  await expect(client.cancelTask(task_id)).rejects.toMatchObject({ status: 409, data: { code: 'wrong_status' } });
});

describe('since the release', () => {
  const released = () => JSON.parse(readFileSync(RELEASED, 'utf8'));
  const splitForm = ({ paths }) => paths['/api/v1/splits'].post.requestBody.content['multipart/form-data'].schema;
  const task = ({ components }) => components.schemas.Task;
  function breaksOf(change) {
    const changed = released();
    change(changed);
    return breakingChanges(released(), changed);
  }

  it('nothing has changed that would break a client', () => {
    expect(breakingChanges(released(), document)).toEqual([]);
  });

  it.each([
    ['a route that is gone', (api) => delete api.paths['/api/v1/tasks/recover']],
    ['a renamed operation', (api) => (api.paths['/api/v1/me'].get.operationId = 'whoAmI')],
    ['a field that is gone', (api) => delete task(api).properties.phase],
    ['a field of another type', (api) => (task(api).properties.done.type = 'string')],
    ['a field that may now be null', (api) => (task(api).properties.phase.type = ['string', 'null'])],
    ['an option that is gone', (api) => delete splitForm(api).properties.footer],
    ['an option that became required', (api) => splitForm(api).required.push('column')],
    ['a value that is no longer taken', (api) => splitForm(api).properties.output.enum.pop()],
    ['a filter that is gone', (api) => api.paths['/api/v1/admin/tasks'].get.parameters.shift()],
  ])('%s would be noticed', (_, change) => {
    expect(breaksOf(change)).not.toEqual([]);
  });

  it.each([
    ['a new route', (api) => (api.paths['/api/v1/new'] = { get: { operationId: 'getNew', responses: {} } })],
    ['a new field', (api) => (task(api).required.push('colour'), (task(api).properties.colour = { type: 'string' }))],
    ['a new option', (api) => (splitForm(api).properties.colour = { type: 'string' })],
    ['a new value of an option', (api) => splitForm(api).properties.output.enum.push('pdf')],
    ['other words', (api) => (task(api).properties.phase.description = 'Reworded')],
  ])('%s would pass', (_, change) => {
    expect(breaksOf(change)).toEqual([]);
  });
});
