import { uniqueName } from './people.js';

export const SECRET = 'old-secret';
export const PAYROLL = { fields: [{ name: 'id' }, { name: 'pay' }], primaryKey: ['id'] };
export const ADMINS_ONLY = { read: [], import: [] };
export const EVERYONE = { read: null, import: null };

export const load = (user, dataset, rows, options = {}) =>
  user.run('/imports', `id,pay\n${rows}\n`, { dataset, ...options }, { name: 'pay.csv' });

/** A dataset of its own that is open to everyone, and holds the secret. */
export async function newPayroll(admin) {
  const dataset = uniqueName('pay');
  await admin.json('PUT', `/admin/datasets/${dataset}`, { json: PAYROLL });
  await load(admin, dataset, `1,${SECRET}`);
  return dataset;
}

export const setAccess = (admin, dataset, json) => admin.json('PUT', `/admin/datasets/${dataset}/access`, { json });

export const changeAccount = (admin, { name }, json) => admin.json('PATCH', `/admin/accounts/${name}`, { json });

/** An import that waits with the secret in its review. */
export const waitingReview = (user, dataset) => load(user, dataset, '1,new', { review: true, update_existing: true });

export const paysIn = async (admin, dataset) =>
  (await admin.items(`/datasets/${dataset}/records`)).map(({ pay }) => pay);
