import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { finishedTask, newPerson, ORDERS, PASSWORD, signIn, statusOf } from '../accounts/people.js';
import { button, chooseFile, flawsOf, INTRANET_HOST, sees, useBrowser, userOf } from '../support/browser.js';
import { lacks } from '../support/programs.js';
import { startSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';

const field = (page, label) => page.getByLabel(label, { exact: true });

/** By keyboard alone. */
async function typeSignIn(page, name, password) {
  await field(page, 'Name').fill(name);
  await page.keyboard.press('Tab');
  await page.keyboard.type(password);
  await page.keyboard.press('Enter');
}

describe.skipIf(lacks('chromium'))('accounts, on a plain-HTTP intranet host', () => {
  const visit = useBrowser();
  let system, url;

  beforeAll(async () => {
    system = await startSystem({ env: { SHEETMILL_AUTH: 'accounts' } });
    url = system.url.replace('127.0.0.1', INTRANET_HOST);
  });
  afterAll(() => system?.stop());

  it('shows the guide to someone who has not signed in', async () => {
    const page = await visit(url);
    await sees(page, 'There is no administrator yet');
    await page.getByRole('link', { name: 'Guide' }).click();
    await page.getByRole('heading', { name: 'Collect answers' }).waitFor();
    const picture = page.getByRole('img', { name: 'The first screen' });
    expect(await picture.evaluate((image) => image.decode().then(() => image.naturalWidth))).toBeGreaterThan(0);
  });

  it('goes from the first start to a colleague who can sign in', async () => {
    const page = await visit(url);
    await sees(page, 'There is no administrator yet');
    expect(await flawsOf(page)).toEqual([]);

    const [link] = await until('the link is printed', () => /\/#\/setup\S+/.exec(system.log()));
    await page.goto(url + link);
    await sees(page, 'Create the first administrator');
    await field(page, 'Name').fill('Grace');
    await field(page, 'Password').fill(PASSWORD);
    await field(page, 'Repeat it').fill('a slip of the finger');
    expect(await field(page, 'Repeat it').evaluate((input) => input.validationMessage)).toContain('differ');
    expect(await flawsOf(page)).toEqual([]);
    await field(page, 'Repeat it').fill(PASSWORD);
    await page.keyboard.press('Enter');

    await button(page, 'Add an account').click();
    await field(page, 'Name').fill('王芳');
    await page.keyboard.press('Enter');
    await button(page, 'Copy').click();
    await button(page, 'Done').click();
    // Pasting shows what was really copied.
    await field(page, 'Find an account').press('ControlOrMeta+V');
    expect((await signIn(system, '王芳', await field(page, 'Find an account').inputValue())).name).toBe('王芳');

    await page.goto(url + link);
    await sees(page, 'This link has been used');
  });

  it('signs in to the page that was asked for, and out again', async () => {
    const person = await newPerson(system);
    const task = await finishedTask(person, 'payroll.csv');
    const page = await visit(`${url}/#/tasks/${task.task_id}`);
    await typeSignIn(page, person.name, 'not the password');
    await sees(page, 'The name or the password is wrong.');
    await field(page, 'Password').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await sees(page, 'payroll.csv');

    await page.getByRole('link', { name: 'your account' }).click();
    await button(page, 'Sign out').click();
    await button(page, 'Sign in').waitFor();
    expect(await page.context().cookies()).toEqual([]);
  });

  it('makes and revokes a key, and changes the password', async () => {
    const elsewhere = await newPerson(system);
    const page = await visit(`${url}/#/account`);
    await typeSignIn(page, elsewhere.name, PASSWORD);

    await field(page, 'What is it for?').fill('<b>Nightly</b>');
    await page.keyboard.press('Enter');
    const script = await User.at(system.url, await page.locator('code').textContent());
    expect(script.name).toBe(elsewhere.name);
    await button(page, 'Revoke <b>Nightly</b>').waitFor();
    expect(await flawsOf(page)).toEqual([]);
    await button(page, 'Revoke <b>Nightly</b>').click();
    await button(page.getByRole('dialog'), 'Revoke').click();
    await page.locator('code').waitFor({ state: 'detached' });
    expect(await statusOf(script, 'GET', '/me')).toBe(401);

    await field(page, 'Current password').fill(PASSWORD);
    for (const label of ['New password', 'Repeat it']) await field(page, label).fill('a better password');
    await page.keyboard.press('Enter');
    await sees(page, 'Your password is changed');
    expect(await statusOf(elsewhere, 'GET', '/me')).toBe(401);
    await signIn(system, elsewhere.name, 'a better password');
  });

  it('shows nothing of a revoked session to the next person at the browser', async () => {
    const [first, second] = [await newPerson(system), await newPerson(system)];
    await finishedTask(first, 'private.csv');
    const page = await visit(url);
    await typeSignIn(page, first.name, PASSWORD);
    await sees(page, 'private.csv');

    const admin = new User(system.url, system.adminKey);
    await admin.json('PATCH', `/admin/accounts/${first.name}`, { json: { disabled: true } });
    await page.goto(`${url}/#/tasks`); // its next request is refused
    await typeSignIn(page, second.name, PASSWORD);
    await page.getByRole('link', { name: 'History', exact: true }).waitFor(); // only once signed in
    await page.getByRole('link', { name: 'Start', exact: true }).click();
    await sees(page, 'Drop a spreadsheet here');
    expect(await page.content()).not.toContain('private.csv');
  });
});

describe.skipIf(lacks('chromium'))('in open mode', () => {
  const visit = useBrowser();
  let system;

  beforeAll(async () => {
    system = await startSystem();
  });
  afterAll(() => system?.stop());

  it('a guest who signs in keeps their task, and can go on with it', async () => {
    const { name } = await newPerson(system);
    const page = await visit(system.url);
    await chooseFile(page, 'mine.csv', ORDERS);
    await sees(page, 'North');
    await page.getByRole('link', { name: 'Sign in' }).click();
    await typeSignIn(page, name, PASSWORD);
    await sees(page, 'North');

    const person = await userOf(page, system.url);
    const [task] = await person.items('/tasks');
    expect(task.created_by).toBe(name);
    await sees(page, (await person.wait(await person.act(task, 'answer', { column: 'Region' }))).message);
  });

  it('the API’s reference loads from this host alone, and its form starts a split', async () => {
    const page = await visit(`${system.url}/api/docs`);
    await page.getByText('Split a workbook', { exact: true }).click();
    await button(page, 'Try it out').click();
    await chooseFile(page.getByRole('row', { name: /^file\b/ }), 'orders.csv', ORDERS);
    const [response] = await Promise.all([page.waitForResponse('**/splits'), button(page, 'Execute').click()]);
    expect([response.status(), (await response.json()).options]).toEqual([202, {}]);
  });
});
