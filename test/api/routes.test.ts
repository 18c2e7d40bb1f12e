import { Ajv2020 } from 'ajv/dist/2020.js';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { finishedTask, newPerson, ORDERS, signIn, statusOf } from '../accounts/people.js';
import { startMailbox } from '../support/mailbox.js';
import { startSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { operationsOf } from './document.js';
import { DATASET, importedTask, RULES, SCHEMA } from './route-rules.js';

const ajv = new Ajv2020({ strict: false, validateFormats: false });
let mailbox, system, callers, scene, document;

beforeAll(async () => {
  mailbox = await startMailbox();
  system = await startSystem({ env: { ...mailbox.env, SHEETMILL_AUTH: 'accounts' } });
  const [stranger, owner, admin] = [
    await newPerson(system),
    await newPerson(system),
    await newPerson(system, { role: 'admin' }),
  ];
  await admin.json('PUT', `/admin/datasets/${DATASET}`, { json: SCHEMA });
  await admin.json('PUT', `/admin/datasets/${DATASET}/access`, { json: { read: [owner.name], import: null } });
  scene = {
    admin,
    owner,
    split: await finishedTask(owner),
    imported: await importedTask(owner),
    sample: await admin.run('/samples', ORDERS, {}, { name: 'orders.csv' }),
  };
  scene.combined = await owner.run('/combines', 'sku,count\nc,1\nd,2\n', {}, { name: 'stock.csv' });
  scene.round = await owner.run(
    '/splits',
    'sku,count\nc,1\nd,2\n',
    { column: 'sku', fill_in: 'count' },
    { name: 'stock.csv' },
  );
  const round = `/tasks/${scene.round.task_id}`;
  scene.part = await owner.download({ download_url: `${round}/parts/1` });
  scene.returned = await owner.run(`${round}/returns`, scene.part, {}, { name: 'part.xlsx' });
  scene.merged = await owner.wait(await owner.post(`${round}/merge`, { confirm: true }));
  const [{ token }] = (await owner.json('POST', `${round}/links`)).items;
  const link = { headers: { authorization: `Bearer ${token}` } };
  callers = { nobody: new User(system.url), link, stranger, owner, admin };
  document = await admin.get('/api/openapi.json');
});
afterAll(() => Promise.all([system?.stop(), mailbox?.stop()]));

/** The document must know the status and the media type, and its schema must fit the body. */
function expectDocumented(operation, response, body) {
  const documented = operation.responses[response.status];
  expect(documented, `status ${response.status}`).toBeDefined();
  if (response.status === 204) return;
  const [type] = response.headers.get('content-type').split(';');
  const { schema } = documented.content[type] ?? documented.content['application/octet-stream'];
  if (!type.endsWith('json')) return;
  const validate = ajv.compile({ ...schema, components: document.components });
  expect(validate(JSON.parse(body)) || validate.errors).toBe(true);
}

it('has a rule for every route in the document, and no other', () => {
  expect(
    operationsOf(document)
      .map(({ operationId }) => operationId)
      .sort(),
  ).toEqual(Object.keys(RULES).sort());
});

it.each(Object.keys(RULES))('%s admits whom it should, and answers as documented', async (id) => {
  const operation = operationsOf(document).find(({ operationId }) => operationId === id);
  const [expected, requestFor = () => ({})] = RULES[id];
  const outcomes = {};
  let request;

  for (const [who, caller] of Object.entries(callers)) {
    // A refusal must change nothing, so the request that was refused is the one that the next caller sends.
    request ??= await requestFor(scene);
    const { json, body, endsSession, ...parameters } = request;
    const { headers } = endsSession && caller.name ? await signIn(system, caller.name) : caller;
    const response = await fetch(system.url + operation.path.replace(/{(\w+)}/g, (_, name) => parameters[name]), {
      method: operation.method,
      headers: { ...headers, ...(json && { 'content-type': 'application/json' }) },
      body: json ? JSON.stringify(json) : body,
    });
    const endless = response.ok && id === 'streamAccessChanges';
    if (endless) await response.body.cancel();
    const answer = endless ? '' : await response.text();
    outcomes[who] = response.ok ? 'succeeds' : response.status;
    expectDocumented(operation, response, answer);
    if (response.ok) request = undefined;
    // The owner's next task would otherwise find this one in its way.
    if (answer.startsWith('{"task_id"')) await callers.admin.wait(JSON.parse(answer));
  }
  expect(outcomes).toEqual(expected);
  expect(operation['x-access'] === 'admin').toBe(outcomes.owner === 403 && outcomes.admin === 'succeeds');
});

it('tells clients to let go of an idle connection long before it closes one', async () => {
  expect((await fetch(`${system.url}/healthz`)).headers.get('keep-alive')).toBe('timeout=15');
});

it('exports everyone’s history only for an admin', async () => {
  const exportAs = (who) => statusOf(callers[who], 'POST', '/exports', { json: { history: {} } });
  expect([await exportAs('owner'), await exportAs('admin')]).toEqual([403, 202]);
});

it('shows a stranger none of the owner’s tasks or datasets in any list', async () => {
  for (const path of ['/tasks', '/tasks/recover', '/datasets']) {
    const listed = JSON.stringify(await callers.stranger.get(path));
    expect(listed).not.toContain(scene.owner.name);
    expect(listed).not.toContain(`"${DATASET}"`);
  }
});
