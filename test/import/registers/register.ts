import { csv } from '../../support/books/index.js';

export const STAFF = {
  fields: [{ name: 'id', type: 'integer' }, { name: 'name' }, { name: 'pay', type: 'number' }],
  primaryKey: 'id',
};
export const HEADER = ['id', 'name', 'pay'];
export const UPDATE = { update_existing: true };
export const SYNC = { ...UPDATE, missing: 'delete' };
export const CONFIRM = { confirm: true };

export const people = (count, first = 1) =>
  Array.from({ length: count }, (_, at) => [first + at, `P${first + at}`, 10]);
export const refersTo = (field, resource, target = 'id') => ({
  fields: field,
  reference: { resource, fields: target },
});
export const warnings = (task) => task.details.map(({ code }) => code);

/** A new dataset of the office with these rows in it, and two users. */
export async function register(office, rows = people(10), schema: object = STAFF, header = HEADER) {
  const [user, other, dataset] = [await office.guest(), await office.guest(), await office.define(schema)];
  const load = (some, options: object = {}, who = user) =>
    who.load(Array.isArray(some) ? csv([header, ...some]) : some, { dataset, ...options });
  const path = (key = '') => `/datasets/${dataset}/records/${key}`;
  return {
    ...{ user, other, dataset, load, path },
    first: rows.length > 0 ? await load(rows) : undefined,
    records: () => user.records(dataset),
    ids: async () => (await user.records(dataset)).map(({ id }) => id),
    patch: (key, json, who = other) => who.json('PATCH', path(key), { json }),
    exported: async (q?) => user.download(await user.wait(await user.post('/exports', { dataset, q }))),
    missing: (task) => user.items(`/tasks/${task.task_id}/missing`),
  };
}
