import { randomUUID } from 'node:crypto';
import { User } from '../support/user.js';

export const PASSWORD = 'correct horse battery';
export const ORDERS = 'Region,Amount\nNorth,1\nSouth,2\nNorth,3\n';

export const uniqueName = (stem = 'person') => `${stem}-${randomUUID().slice(0, 8)}`;

/** A browser of its own, signed in. */
export async function signIn(system, name, password = PASSWORD, browser = new User(system.url)) {
  browser.name = (await browser.post('/session', { name, password })).name;
  return browser;
}

/** A new account, signed in. */
export async function newPerson(system, { name = uniqueName(), role = 'user' } = {}) {
  await new User(system.url, system.adminKey).post('/admin/accounts', { name, role, password: PASSWORD });
  return signIn(system, name);
}

export async function newKey(person, label = 'a script') {
  const { id, key } = await person.post('/me/keys', { label });
  return Object.assign(await User.at(person.url, key), { keyId: id });
}

/** A task that stays active: it waits to be told the column. */
export const askingTask = (user, headers?) => user.run('/splits', ORDERS, {}, { name: 'orders.csv', headers });

export const finishedTask = (user, name = 'orders.csv') => user.run('/splits', ORDERS, { column: 'Region' }, { name });

/** Opens a task's stream. `ended` settles when the server closes it. */
export async function openStream(user, task) {
  const events = user.events(task);
  await events.next();
  const rest = async () => {
    const tasks = [];
    for await (const later of events) tasks.push(later);
    return tasks;
  };
  return { ended: rest() };
}

export const statusOf = async (user, method, path, init?) => (await user.request(method, path, init)).status;
