/** Who may call each route. Written apart from the routes' own `@Access`, so that a slip in one shows against the other. */
import { askingTask, finishedTask, newKey, ORDERS, PASSWORD, signIn, uniqueName } from '../accounts/people.js';
import { formOf } from '../support/user.js';

const OK = 'succeeds';
const ANYONE = { nobody: OK, link: OK, stranger: OK, owner: OK, admin: OK };
const SIGNED_IN = { ...ANYONE, nobody: 401, link: 401 };
const OWNER_OR_ADMIN = { ...SIGNED_IN, stranger: 404 };
const OWNER_ALONE = { ...OWNER_OR_ADMIN, admin: 404 };
/** The dataset's lists name only the owner. */
const LISTED = { ...SIGNED_IN, stranger: 403 };
const ADMIN = { ...LISTED, owner: 403 };
/** Holds the token of a link to one of the owner's parts. */
const LINK_ALONE = { nobody: 404, link: OK, stranger: 404, owner: 404, admin: 404 };

export const DATASET = 'stock';
export const SCHEMA = { fields: [{ name: 'sku' }, { name: 'count', type: 'integer' }], primaryKey: 'sku' };

const stock = (sku) => `sku,count\n${sku},1\nbad,many\n`;
export const importedTask = (owner, sku = uniqueName('sku')) =>
  owner.run('/imports', stock(sku), { dataset: DATASET, queue: true }, { name: 'stock.csv' });

async function reviewedTask(owner) {
  const options = { dataset: DATASET, queue: true, review: true, update_existing: true };
  return owner.act(await owner.run('/imports', stock('new'), options, { name: 'stock.csv' }), 'cancel');
}

const newRecord =
  (json?) =>
  async ({ owner }) => {
    const { _key } = await owner.post(`/datasets/${DATASET}/records`, { sku: uniqueName('sku') });
    return { name: DATASET, key: _key, json };
  };

/** The system under test is its own receiver, and answers 404. */
const ownAddress = ({ url }) => `${url}/api/v1/nowhere`;

async function calledWebhook({ admin }) {
  const { id } = await admin.post('/admin/webhooks', { url: ownAddress(admin), kinds: ['sample'] });
  await admin.run('/samples', ORDERS, {}, { name: 'orders.csv' });
  return { id, delivery: (await admin.items(`/admin/webhooks/${id}/deliveries`))[0].id };
}

const upload = (content, options) => () => ({ body: formOf(content, 'input.csv', { ...options, queue: true }) });
const dataset = () => ({ name: DATASET });
const split = ({ split }) => ({ id: split.task_id });
const imported = ({ imported }) => ({ id: imported.task_id });
const fresh =
  (make, json?) =>
  async ({ owner }) => ({ id: (await make(owner)).task_id, json });

const round = ({ round }) => ({ id: round.task_id });
const returned = ({ returned }) => ({ id: returned.task_id });
const merged = ({ merged }) => ({ id: merged.task_id });
const combined =
  (json?) =>
  ({ combined }) => ({ id: combined.task_id, json });
const handIn = (scene) => ({ ...round(scene), body: formOf(scene.part, 'part.xlsx', {}) });

const MAIL = { subject: 'Yours', attach: true };

async function recipe({ owner, split }) {
  return { name: (await owner.json('PUT', `/recipes/${uniqueName()}`, { json: { task_id: split.task_id } })).name };
}

/** The owner has one active split at a time, and a refused caller leaves the last one asking. */
async function anotherAskingTask(owner) {
  for (const task of await owner.items('/tasks', { status: 'action_required' })) await owner.act(task, 'cancel');
  return askingTask(owner);
}

async function answeredTask(owner) {
  return owner.wait(await owner.act(await anotherAskingTask(owner), 'answer', { column: 'Region', review: true }));
}

/** By operation: what each caller gets, and a request that would succeed, as path parameters and a body. */
export const RULES = {
  getHealth: [ANYONE],
  getReadiness: [ANYONE],
  getMetrics: [ADMIN],

  getAuthState: [ANYONE],
  // Only the printed link allows it, and only while there is no admin.
  setUp: [
    { nobody: 403, link: 403, stranger: 403, owner: 403, admin: 403 },
    () => ({ json: { token: 'x', name: 'x', password: PASSWORD } }),
  ],
  signIn: [ANYONE, ({ owner }) => ({ json: { name: owner.name, password: PASSWORD }, endsSession: true })],
  signOut: [ANYONE, () => ({ endsSession: true })],
  getMe: [SIGNED_IN],
  getMyAccess: [SIGNED_IN],
  streamAccessChanges: [SIGNED_IN],
  changePassword: [SIGNED_IN, () => ({ json: { current_password: PASSWORD, new_password: PASSWORD } })],
  listKeys: [SIGNED_IN],
  createKey: [SIGNED_IN, () => ({ json: { label: 'a key' } })],
  revokeKey: [OWNER_ALONE, async ({ owner }) => ({ id: (await newKey(owner)).keyId })],
  listSessions: [SIGNED_IN],
  revokeSession: [
    OWNER_ALONE,
    async ({ owner }) => {
      const { items } = await (await signIn(owner, owner.name)).get('/me/sessions');
      return { id: items.find(({ current }) => current).id };
    },
  ],

  getLimits: [SIGNED_IN],
  createSplit: [SIGNED_IN, upload(ORDERS, { column: 'Region' })],
  createImport: [LISTED, upload(stock('a'), { dataset: DATASET })],
  createCombine: [SIGNED_IN, upload(ORDERS, {})],
  createSample: [ADMIN, upload(ORDERS, {})],

  listTasks: [SIGNED_IN],
  listStories: [SIGNED_IN],
  recoverTasks: [SIGNED_IN],
  getTask: [OWNER_OR_ADMIN, split],
  getTimeline: [OWNER_OR_ADMIN, split],
  streamTask: [OWNER_OR_ADMIN, split],
  downloadResult: [OWNER_OR_ADMIN, split],
  listParts: [OWNER_OR_ADMIN, split],
  downloadPart: [OWNER_OR_ADMIN, (scene) => ({ ...split(scene), number: 1 })],
  planRetry: [OWNER_OR_ADMIN, split],
  retryTask: [OWNER_OR_ADMIN, (scene) => ({ ...split(scene), json: { options: { queue: true } } })],
  addTaskFile: [
    OWNER_OR_ADMIN,
    async ({ owner }) => {
      const body = new FormData();
      body.set('recipients', new Blob([ORDERS]), 'list.csv');
      return { id: (await anotherAskingTask(owner)).task_id, body };
    },
  ],
  removeTaskFile: [
    OWNER_OR_ADMIN,
    async ({ owner }) => ({ id: (await anotherAskingTask(owner)).task_id, field: 'recipients' }),
  ],
  answerTask: [OWNER_OR_ADMIN, fresh(anotherAskingTask, { column: 'Region' })],
  goBack: [OWNER_OR_ADMIN, fresh(answeredTask, {})],
  setPriority: [OWNER_OR_ADMIN, fresh(anotherAskingTask, { priority: 'high' })],
  cancelTask: [OWNER_OR_ADMIN, fresh(anotherAskingTask)],
  planTaskFilesDeletion: [OWNER_OR_ADMIN, split],
  deleteTaskFiles: [OWNER_OR_ADMIN, fresh(finishedTask)],
  listFailures: [OWNER_OR_ADMIN, imported],
  downloadFailures: [OWNER_OR_ADMIN, imported],
  tallyFailures: [OWNER_OR_ADMIN, imported],
  dismissFailures: [OWNER_OR_ADMIN, (scene) => ({ ...imported(scene), json: {} })],
  recallDismissedFailures: [OWNER_OR_ADMIN, imported],
  listReviewed: [OWNER_OR_ADMIN, fresh(reviewedTask)],
  downloadReviewed: [OWNER_OR_ADMIN, fresh(reviewedTask)],
  listMissing: [OWNER_OR_ADMIN, fresh(reviewedTask)],
  downloadMissing: [OWNER_OR_ADMIN, imported],
  planUndo: [OWNER_OR_ADMIN, imported],
  undoImport: [OWNER_OR_ADMIN, fresh(importedTask, { queue: true })],
  // Only an admin starts a sample, so only an admin owns one.
  getProposal: [{ ...OWNER_OR_ADMIN, owner: 404 }, ({ sample }) => ({ id: sample.task_id })],

  listRecipients: [OWNER_OR_ADMIN, split],
  downloadRecipients: [OWNER_OR_ADMIN, split],
  createLinks: [OWNER_OR_ADMIN, split],
  createLinksWorkbook: [OWNER_OR_ADMIN, split],
  revokeLinks: [OWNER_OR_ADMIN, (scene) => ({ ...split(scene), number: 2 })],
  changeAddress: [OWNER_OR_ADMIN, (scene) => ({ ...split(scene), number: 1, json: { email: 'ann@example.test' } })],
  draftSend: [OWNER_OR_ADMIN, split],
  startSend: [OWNER_OR_ADMIN, (scene) => ({ ...split(scene), json: { ...MAIL, confirm: true } })],
  sendSample: [OWNER_OR_ADMIN, (scene) => ({ ...split(scene), json: { ...MAIL, to: 'me@example.test' } })],
  getMailSetup: [ADMIN],
  sendTestMail: [ADMIN, () => ({ json: { to: 'me@example.test' } })],
  listRecipes: [SIGNED_IN],
  saveRecipe: [OWNER_OR_ADMIN, ({ split }) => ({ name: 'saved', json: { task_id: split.task_id } })],
  getRecipe: [OWNER_ALONE, recipe],
  renameRecipe: [OWNER_ALONE, async (scene) => ({ ...(await recipe(scene)), json: { name: uniqueName() } })],
  deleteRecipe: [OWNER_ALONE, recipe],
  getLinkedPart: [LINK_ALONE],
  downloadLinkedPart: [LINK_ALONE],

  getRound: [OWNER_OR_ADMIN, round],
  changeRound: [OWNER_OR_ADMIN, (scene) => ({ ...round(scene), json: { closed: false } })],
  listReturns: [OWNER_OR_ADMIN, round],
  returnPart: [OWNER_OR_ADMIN, handIn],
  getLinkedReturn: [LINK_ALONE],
  returnLinkedPart: [LINK_ALONE, handIn],
  listFindings: [OWNER_OR_ADMIN, returned],
  downloadReturnedFile: [OWNER_OR_ADMIN, returned],
  mergeReturns: [OWNER_OR_ADMIN, (scene) => ({ ...round(scene), json: { confirm: true } })],
  listChanges: [OWNER_OR_ADMIN, merged],
  downloadChanges: [OWNER_OR_ADMIN, merged],
  listCombinedFiles: [OWNER_OR_ADMIN, combined()],
  splitCombined: [OWNER_OR_ADMIN, combined({ column: 'sku', queue: true })],
  importCombined: [OWNER_OR_ADMIN, combined({ dataset: DATASET, queue: true })],

  listDatasets: [SIGNED_IN],
  resetSampleList: [SIGNED_IN],
  getDataset: [LISTED, dataset],
  downloadTemplate: [LISTED, dataset],
  listRecords: [LISTED, dataset],
  startExport: [LISTED, () => ({ json: { dataset: DATASET, queue: true } })],
  addRecord: [LISTED, () => ({ name: DATASET, json: { sku: uniqueName('sku') } })],
  getRecord: [LISTED, newRecord()],
  getRecordHistory: [LISTED, newRecord()],
  changeRecord: [LISTED, newRecord({ count: 2 })],
  deleteRecord: [LISTED, newRecord()],

  searchTasks: [ADMIN],
  getOverview: [ADMIN],
  listAccounts: [ADMIN],
  addAccount: [ADMIN, () => ({ json: { name: uniqueName(), password: PASSWORD } })],
  changeAccount: [ADMIN, ({ owner }) => ({ name: owner.name, json: { role: 'user' } })],
  createDataset: [ADMIN, () => ({ json: { name: uniqueName('stock'), schema: SCHEMA } })],
  defineDataset: [ADMIN, () => ({ name: DATASET, json: SCHEMA })],
  listWebhooks: [ADMIN],
  addWebhook: [ADMIN, ({ admin }) => ({ json: { url: ownAddress(admin), statuses: ['interrupted'] } })],
  removeWebhook: [ADMIN, calledWebhook],
  listWebhookDeliveries: [ADMIN, calledWebhook],
  retryWebhookDelivery: [ADMIN, calledWebhook],
  getDatasetAccess: [ADMIN, dataset],
  setDatasetAccess: [ADMIN, ({ owner }) => ({ name: DATASET, json: { read: [owner.name], import: null } })],
};
