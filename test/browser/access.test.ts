import { beforeAll, describe, expect, it } from 'vitest';
import {
  ADMINS_ONLY,
  changeAccount,
  EVERYONE,
  newPayroll,
  PAYROLL,
  SECRET,
  setAccess,
  waitingReview,
} from '../accounts/payroll.js';
import { finishedTask, newPerson, ORDERS, PASSWORD, statusOf } from '../accounts/people.js';
import { button, chooseFile, flawsOf, newTab, sees, setHidden } from '../support/browser.js';
import { lacks } from '../support/programs.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';
import { notices, streamsOf, useStack } from './stack.js';

const link = (scope, name) => scope.getByRole('link', { name, exact: true });
const field = (page, label) => page.getByLabel(label, { exact: true });
const choose = (page, list, circle) => page.getByRole('radiogroup', { name: list }).getByText(circle).click();

async function signInAt(page, { name }) {
  await field(page, 'Name').fill(name);
  await field(page, 'Password').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await link(page, `${name}: your account`).waitFor();
}

describe.skipIf(lacks('chromium'))('access, in the page', () => {
  const stack = useStack();
  let admin;

  beforeAll(async () => {
    admin = await newPerson(stack.system, { role: 'admin' });
  });

  const openAs = (person, path) => {
    const cookies = [...person.cookies].map(([name, value]) => ({ name, value, domain: '127.0.0.1', path: '/' }));
    return stack.open(path, { storageState: { cookies, origins: [] } });
  };

  describe('an open tab', () => {
    it('loses a dataset’s records, dialog and notices by itself, and gets the records back', async () => {
      const [member, dataset] = [await newPerson(stack.system), await newPayroll(admin)];
      await member.run('/imports', 'id,pay\nmine,5\n', { dataset }, { name: 'pay.csv' });
      const page = await openAs(member, `/datasets/${dataset}`);
      await sees(page, SECRET);
      await page.route(/\/exports/, (route) => route.abort());
      await button(page, /^Export/).click();
      await sees(notices(page), 'cannot be reached');
      await button(page, /^Delete .*mine/).click();
      await sees(page.getByRole('dialog'), 'mine');

      await setAccess(admin, dataset, ADMINS_ONLY);
      await sees(page, 'You may not read the list');
      await page.getByRole('dialog').waitFor({ state: 'hidden' });
      expect(await notices(page).locator('.title').allTextContents()).toEqual([
        'An administrator has changed your access',
      ]);
      expect(await page.content()).not.toContain(SECRET);

      await setAccess(admin, dataset, { read: null, import: [] });
      await sees(page, SECRET);
      expect(await button(page, 'Import').count()).toBe(0);
    });

    it('loses a waiting review, and a finished export when it is shown again', async () => {
      const [member, dataset] = [await newPerson(stack.system), await newPayroll(admin)];
      const exported = await member.wait(await member.post('/exports', { dataset }));
      const review = await openAs(member, `/tasks/${(await waitingReview(member, dataset)).task_id}`);
      const hidden = await newTab(review, `${stack.system.url}/#/tasks/${exported.task_id}`);
      await sees(review, SECRET);
      await link(hidden, 'Download').waitFor();
      await setHidden(hidden, true);

      await setAccess(admin, dataset, ADMINS_ONLY);
      await sees(review, 'You no longer have access');
      expect(await review.content()).not.toContain(SECRET);
      expect(await button(review, /Retry|Try again/).count()).toBe(0);
      expect(await flawsOf(review)).toEqual([]);
      await setHidden(hidden, false);
      await sees(hidden, 'You no longer have access');
      expect(await link(hidden, 'Download').count()).toBe(0);
    });

    it('shares one stream with the other tabs, and asks instead where a proxy blocks that', async () => {
      const [member, dataset] = [await newPerson(stack.system), await newPayroll(admin)];
      const page = await openAs(member, '/tasks');
      const tabs = [page, await page.context().newPage(), await page.context().newPage()];
      await page.goto('about:blank');
      const streams = tabs.map((tab) => streamsOf(tab, '/me/access/changes'));
      for (const tab of tabs) {
        await tab.goto(`${stack.system.url}/#/datasets/${dataset}`);
        await sees(tab, SECRET);
      }
      await until('only the last tab listens', () => streams.map(({ size }) => size).join('') === '001');
      await setAccess(admin, dataset, ADMINS_ONLY);
      for (const tab of tabs) await sees(tab, 'You may not read the list');

      await page.context().route(/\/changes/, (route) => route.fulfill({ status: 502, body: 'Bad Gateway' }));
      await tabs[2].reload();
      await sees(tabs[2], 'You may not read the list');
      await setAccess(admin, dataset, EVERYONE);
      for (const tab of tabs) await sees(tab, SECRET);
    });

    it('keeps a half-filled form through a change that does not concern it', async () => {
      const [member, dataset] = [await newPerson(stack.system), await newPayroll(admin)];
      const page = await openAs(member, '/account');
      await field(page, 'What is it for?').fill('half typed');
      await setAccess(admin, dataset, ADMINS_ONLY);
      await sees(notices(page), 'changed your access');
      expect(await field(page, 'What is it for?').inputValue()).toBe('half typed');
    });

    it('follows a changed role with its menu, and drops other people’s tasks', async () => {
      const person = await newPerson(stack.system);
      const task = await finishedTask(await newPerson(stack.system), 'private.csv');
      const page = await openAs(person, '/tasks');
      await link(page, 'History').waitFor();
      await changeAccount(admin, person, { role: 'admin' });
      await link(page, 'Admin').click();
      const tab = await newTab(page, `${stack.system.url}/#/tasks/${task.task_id}`);
      await sees(tab, 'private.csv');

      await changeAccount(admin, person, { role: 'user' });
      await page.waitForURL('**/#/split');
      expect(await link(page, 'Admin').count()).toBe(0);
      await tab.getByText('private.csv').first().waitFor({ state: 'detached' });
      await sees(tab, 'There is no such task');
    });
  });

  describe('a session that has ended', () => {
    it('is told, also after a reload, and can go on as a guest', async () => {
      const member = await newPerson(stack.system);
      await finishedTask(member, 'private.csv');
      const page = await openAs(member, '/tasks');
      await sees(page, 'private.csv');
      await changeAccount(admin, member, { disabled: true });
      await sees(page, 'You have been signed out');
      expect(await page.content()).not.toContain('private.csv');
      expect(await flawsOf(page)).toEqual([]);

      await page.reload();
      await sees(page, 'You have been signed out');
      await button(page, 'Go on as a guest').click();
      await chooseFile(page, 'orders.csv', ORDERS);
      await sees(page, 'North');
      await link(page, 'Sign in').waitFor();
    });

    it('can sign in again, after a wrong password, to where it was', async () => {
      const member = await newPerson(stack.system);
      await finishedTask(member, 'private.csv');
      const page = await openAs(member, '/tasks');
      await sees(page, 'private.csv');
      await changeAccount(admin, member, { password: PASSWORD });
      await field(page, 'Name').fill(member.name);
      await field(page, 'Password').fill('not the password');
      await page.keyboard.press('Enter');
      await sees(page, 'The name or the password is wrong');
      await signInAt(page, member);
      await sees(page, 'private.csv');
    });
  });

  describe('two tabs of one browser', () => {
    /** A hidden tab does not ask who is calling, so only the server can stop it. */
    async function unawareTab(person, path) {
      const page = await openAs(person, path);
      await link(page, `${person.name}: your account`).waitFor();
      await setHidden(page, true);
      await page.route(/\/me\/access/, (route) => route.abort());
      return page;
    }

    it('make no key for the admin who signed in from the second', async () => {
      const member = await newPerson(stack.system);
      const page = await unawareTab(member, '/account');
      await field(page, 'What is it for?').fill('by mistake');
      await signInAt(await newTab(page, `${stack.system.url}/#/sign-in`), admin);
      await button(page, 'Create a key').click();
      await sees(page, `now signed in as ${admin.name}`);
      expect((await admin.get('/me/keys')).items).toEqual([]);
      expect(await page.content()).not.toContain(member.name);
      expect(await flawsOf(page)).toEqual([]);

      await page.unrouteAll();
      await button(page, `Go on as ${admin.name}`).click();
      await page.getByRole('heading', { name: admin.name }).waitFor();
    });

    it('upload nothing as a guest after the second has signed out', async () => {
      const page = await unawareTab(await newPerson(stack.system), '/split');
      const tab = await newTab(page, `${stack.system.url}/#/account`);
      await button(tab, 'Sign out').click();
      await sees(tab, 'Drop a spreadsheet here');
      await chooseFile(page, 'by-mistake.csv', ORDERS);
      await sees(page, 'You have been signed out');
      expect(await admin.items('/admin/tasks', { q: 'by-mistake' })).toEqual([]);
    });
  });

  describe('a dataset’s forms', () => {
    it('create it for admins only, or for whom they choose, in one request', async () => {
      const member = await newPerson(stack.system);
      const sample = await admin.run('/samples', 'SKU,Count\n007,3\n', {}, { name: 'sample.csv' });
      const page = await openAs(admin, '/');
      await sees(page, 'Drop a spreadsheet here');
      const writes = [];
      page.on('request', (request) => request.method() !== 'GET' && writes.push(request.method()));
      async function create(code, chooseAccess?) {
        await page.goto(`${stack.system.url}/#/admin/datasets/new?sample=${sample.task_id}`);
        await field(page, 'Code').fill(code);
        await chooseAccess?.();
        await button(page, 'Create the list').click();
        await page.waitForURL('**/admin/datasets');
        return admin.get(`/admin/datasets/${code}/access`);
      }

      expect(await create('closed')).toEqual(ADMINS_ONLY);
      expect(await statusOf(new User(stack.system.url), 'GET', '/datasets/closed')).toBe(403);
      const shared = await create('shared', async () => {
        await choose(page, 'Who may import', 'Only these people');
        await page.getByRole('combobox', { name: 'Who may import: accounts' }).fill(member.name);
        await page.getByRole('option', { name: member.name }).click();
        await page.keyboard.press('Escape');
        await sees(page, `${member.name} may not read this list`);
        await choose(page, 'Who may read', 'Everyone');
      });
      expect([shared, writes]).toEqual([{ read: null, import: [member.name] }, ['POST', 'POST']]);
    });

    it('open with the current access, and do not reopen what someone else has closed since', async () => {
      const dataset = await newPayroll(admin);
      await setAccess(admin, dataset, ADMINS_ONLY);
      const page = await openAs(admin, '/admin/datasets');
      const card = page.getByRole('region', { name: dataset });
      await sees(card, 'Only administrators');
      await setAccess(admin, dataset, EVERYONE);
      await button(card, 'Change access').click();
      await choose(page, 'Who may import', 'Only administrators');
      expect(await page.getByRole('radio', { name: 'Everyone', exact: true }).isChecked()).toBe(true);

      await setAccess(admin, dataset, { read: [admin.name], import: null });
      await button(page, 'Save').click();
      await sees(page, `Who may read: Everyone → ${admin.name}`);
      expect(await admin.get(`/admin/datasets/${dataset}/access`)).toEqual({ read: [admin.name], import: null });
      expect(await flawsOf(page)).toEqual([]);
      await button(page, 'Save').click();
      await page.getByRole('dialog').waitFor({ state: 'hidden' });
      expect(await admin.get(`/admin/datasets/${dataset}/access`)).toEqual({ read: [admin.name], import: [] });
    });

    it('drop no field that someone else has added, behind a proxy that weakens the ETag', async () => {
      const dataset = await newPayroll(admin);
      const page = await openAs(admin, '/admin/datasets');
      await page.route(new RegExp(`/v1/datasets/${dataset}`), async (route) => {
        const response = await route.fetch();
        await route.fulfill({ response, headers: { ...response.headers(), etag: `W/${response.headers().etag}` } });
      });
      await link(page.getByRole('region', { name: dataset }), 'Edit the fields').click();
      await button(page, 'Add a field').click();
      await page.keyboard.type('mine');
      const theirs = { ...PAYROLL, fields: [...PAYROLL.fields, { name: 'bonus', type: 'number' }] };
      await admin.json('PUT', `/admin/datasets/${dataset}`, { json: theirs });
      // This loads the dataset again, which must not make the form pass for current.
      await Promise.all([page.waitForResponse(/lang=zh/), button(page, '中文').click()]);
      await button(page, 'English').click();

      await button(page, 'Save').click();
      await sees(page, 'Added: bonus (Number)');
      expect(await flawsOf(page)).toEqual([]);
      await button(page, 'Save').click();
      await sees(notices(page), 'is saved');
      expect((await admin.get(`/datasets/${dataset}`)).fields.map(({ name }) => name)).toEqual([
        'id',
        'pay',
        'bonus',
        'mine',
      ]);
    });
  });
});
