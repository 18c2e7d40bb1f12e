import { sheetmill } from './command.js';
import { User } from './user.js';

export const ACCOUNT = { name: '王芳', password: 'only for the tests' };

export const SALES = 'Region,Amount\n华南,10\nNorth,20\n华南,30\n';

const STOCK_SCHEMA = {
  fields: [
    { name: 'sku', type: 'string', constraints: { required: true } },
    { name: 'note', type: 'string' },
    { name: 'count', type: 'integer' },
    { name: 'price', type: 'number' },
    { name: 'sold', type: 'boolean' },
    { name: 'made', type: 'date' },
    { name: 'seen', type: 'datetime' },
  ],
  primaryKey: ['sku'],
};

const STOCK = [
  'sku,note,count,price,sold,made,seen',
  'A-1,"two\nlines, ""quotes"", a \\ and 𠮷",9007199254740993,12345678901234567.891,true,2021-03-04,2021-03-04 05:06:07',
  'A-2,null,,,,,',
  'A-3,,many,,,,',
].join('\n');

/** Leaves a little of everything that Sheetmill stores, for a backup to carry. */
export async function useEverything(system) {
  await sheetmill(['users', 'add', ACCOUNT.name], { env: system.env, input: ACCOUNT.password });
  const key = (await sheetmill(['users', 'key', ACCOUNT.name], { env: system.env })).stdout.trim();
  const [admin, user] = [await User.at(system.url, system.adminKey), await User.at(system.url, key)];

  await admin.json('PUT', '/admin/datasets/stock', { json: STOCK_SCHEMA });
  await admin.json('PUT', '/admin/datasets/stock/access', { json: { read: null, import: [ACCOUNT.name] } });
  await user.run('/imports', 'sku\nGONE\n', { dataset: 'stock' }, { name: 'gone.csv' });
  await user.json('DELETE', '/datasets/stock/records/GONE');

  const imported = await user.run('/imports', STOCK, { dataset: 'stock' }, { name: 'stock.csv' });
  const split = await user.run('/splits', SALES, { column: 'Region' }, { name: '销售.csv' });
  const asking = await user.run('/splits', SALES, { password: 'workbook-secret' }, { name: 'asking.csv' });
  return { key, imported: imported.task_id, split: split.task_id, asking: asking.task_id };
}
