import type { MediaTypeObject } from '@nestjs/swagger';
import { type NewAccount, type RetryRequest, type TableSchema, type Task } from '#contract';
import { type Route, schemaNamed } from './route.js';

const ID = '0b6f4c1e-5d0a-4f7b-9c3e-2a8d7e61f5b4';

const queued: Task = {
  task_id: ID,
  kind: 'split',
  parent_id: null,
  status: 'queued',
  phase: 'Waiting for a worker',
  step: null,
  total: 0,
  done: 0,
  unit: null,
  attempt: 0,
  queue_position: null,
  eta_seconds: null,
  download_url: null,
  message: '',
  details: [],
  error_code: null,
  action: null,
  answers: [],
  result: null,
  poll_after_ms: 1200,
  version: 1,
  file_name: 'orders.xlsx',
  options: {},
  created_by: 'ada',
  created_at: '2026-03-04T09:00:00.000Z',
  started_at: null,
  updated_at: '2026-03-04T09:00:00.000Z',
  finished_at: null,
  expires_at: null,
  expired: false,
  withheld: false,
};

const asking: Task = {
  ...queued,
  status: 'action_required',
  phase: 'Waiting for your answer',
  attempt: 1,
  action: {
    option: 'column',
    prompt: 'Which column should the sheet be split by?',
    choices: [{ value: 'Region', label: 'Region (4 values)' }],
  },
  poll_after_ms: 5000,
  version: 4,
  started_at: '2026-03-04T09:00:00.020Z',
  updated_at: '2026-03-04T09:00:00.300Z',
};

const finished: Task = {
  ...asking,
  status: 'success',
  phase: 'Finished',
  attempt: 2,
  download_url: `/api/v1/tasks/${ID}/download`,
  message: 'Split 10,000 rows into 4 files.',
  action: null,
  result: { rows: 10_000, files: 4 },
  poll_after_ms: null,
  version: 12,
  options: { column: 'Region' },
  updated_at: '2026-03-04T09:00:09.000Z',
  finished_at: '2026-03-04T09:00:09.000Z',
  expires_at: '2026-03-11T09:00:09.000Z',
};

const eventOf = (task: Task): string => `id: ${task.version}\ndata: ${JSON.stringify(task)}\n\n`;
const EVENTS = `${eventOf(asking)}event: ping\nid: ${asking.version}\ndata: {}\n\n${eventOf(finished)}`;

/** JSON bodies, by operation. */
const REQUESTS: Partial<Record<string, object>> = {
  answerTask: { column: 'Region' },
  retryTask: {
    options: { update_existing: true },
    fixes: [{ row: 7, values: { phone: '13800138000' } }],
  } satisfies RetryRequest,
  addAccount: { name: 'ada', password: 'a long, random password', role: 'user' } satisfies NewAccount,
  setPriority: { priority: 'high' },
  addWebhook: { url: 'https://hr.example.com/hooks/sheetmill', kinds: ['import'] },
  addRecord: { sku: 'AB-1', stock: 3 },
  changeRecord: { stock: 4 },
  changeAccount: { disabled: true },
  createKey: { label: 'Nightly payroll split' },
  startExport: { dataset: 'intermediary_persons' },
  createDataset: {
    name: 'stock',
    schema: { fields: [{ name: 'sku' }, { name: 'stock', type: 'integer' }], primaryKey: ['sku'] },
    access: { read: null, import: ['ada'] },
  },
  defineDataset: {
    fields: [
      { name: 'sku', title: 'SKU' },
      { name: 'stock', type: 'integer', constraints: { minimum: 0 } },
    ],
    primaryKey: ['sku'],
  } satisfies TableSchema,
};

const givesTask = ({ schema = {} }: MediaTypeObject): boolean =>
  '$ref' in schema && schema.$ref === schemaNamed('Task').$ref;

export function addExamples({ operationId, requestBody, responses }: Route): void {
  const example = REQUESTS[operationId];
  if (example && requestBody) requestBody.content['application/json'].example = example;

  for (const [status, { content = {} }] of Object.entries(responses)) {
    for (const [type, body] of Object.entries(content)) {
      if (type === 'text/event-stream' && operationId === 'streamTask') body.example = EVENTS;
      else if (givesTask(body) && status === '202') body.example = queued;
      else if (operationId === 'getTask' && givesTask(body))
        body.examples = { finished: { value: finished }, asking: { value: asking } };
    }
  }
}
