import { expect, it } from 'vitest';
import { newPerson, statusOf } from '../accounts/people.js';
import { rowsOf } from '../support/books/index.js';
import { PAYROLL_HEADER } from '../support/payroll.js';
import { admin, clerk, holderOf, payroll, PUBLIC_URL, system } from './office.js';

export function linkTests() {
  it('opens one part, and counts only a download as opened', async () => {
    const { task, rows, path } = await payroll(2);
    const [, link] = (await clerk.post(`${path}/links`)).items;
    const holder = holderOf(link.token);
    expect(link.url).toBe(`${PUBLIC_URL}/#/link/${link.token}`);
    expect(await holder.get('/link')).toMatchObject({
      sender: clerk.name,
      file: 'E2.xlsx',
      expires_at: task.expires_at,
    });
    await holder.request('HEAD', '/link/download');
    expect((await clerk.get(`${path}/recipients`)).counts).toMatchObject({ opened: 0, unopened: 2 });

    expect(rowsOf(await holder.download({ download_url: '/link/download' }))).toEqual([PAYROLL_HEADER, rows[1]]);
    expect((await clerk.items(`${path}/recipients`, { status: 'opened' })).map(({ key }) => key)).toEqual([['E2']]);
    expect(JSON.stringify(await system.sql('SELECT * FROM links')) + system.log()).not.toContain(link.token);
  });

  it('gives all links as a workbook, and exports what a search of the board finds', async () => {
    const { path, addresses } = await payroll(3);
    const book = await clerk.request('POST', `${path}/links.xlsx`);
    const [, , second] = rowsOf(Buffer.from(await book.arrayBuffer()));
    expect(await holderOf(second[5].split('/').at(-1)).get('/link')).toMatchObject({ file: second[2] });
    const found = await clerk.download({ download_url: `${path}/recipients.xlsx?q=person%20c3&lang=zh` });
    expect(
      rowsOf(found)
        .slice(1)
        .map((row) => row.slice(0, 6)),
    ).toEqual([[3, 'E3', 'E3.xlsx', 'Person C3', addresses[2], '待发送']]);
  });

  it('answers alike once it is revoked, expired or deleted, or its owner is disabled', async () => {
    const owner = await newPerson(system);
    const wrong = await holderOf('wrong').refusal('GET', '/link');
    const endings = [
      (path) => owner.json('DELETE', `${path}/links/1`),
      (path) => system.sql('UPDATE tasks SET expires_at = now() WHERE id = $1', [path.slice(-36)]),
      (path) => owner.json('DELETE', `${path}/files`),
      () => admin.json('PATCH', `/admin/accounts/${owner.name}`, { json: { disabled: true } }),
    ];
    const paths = [];
    for (const end of endings) {
      const { path } = await payroll(2, {}, owner);
      const holder = holderOf((await owner.post(`${path}/links`, { numbers: [1] })).items[0].token);
      await holder.get('/link');
      await end(path);
      expect(await holder.refusal('GET', '/link/download')).toEqual(wrong);
      paths.push(path);
    }
    expect(await system.sql('SELECT FROM recipients WHERE task_id = $1', [paths[2].slice(-36)])).toEqual([]);
  });
}

/** They shut this address out for a minute. */
export function guessingTests() {
  it('slows down whoever guesses links', async () => {
    const guesses = [];
    for (let guess = 0; guess < 61; guess++) guesses.push(await statusOf(holderOf(`guess-${guess}`), 'GET', '/link'));
    expect([...new Set(guesses)]).toEqual([404, 429]);
  });
}
