import { expect, it } from 'vitest';
import { csv, encrypted, rowsOf, savedAs, workbook, xlsx } from '../support/books/index.js';
import { counts, ENTITIES } from './importer.js';
import { ENTITY_HEADER, PERSON_HEADER, residentId } from './people.js';

// Reading a file is the same on both databases.
export function everydayFileTests(office) {
  /** Imports firms with these cells in one column, and gives the task and what was stored in the rows' order. */
  async function firmsWith(field, cells, save = xlsx, answer = undefined) {
    const user = await office.guest();
    const rows = cells.map((cell) => (field === 'established_on' ? user.firm(cell) : user.firm(null, cell)));
    const asked = await user.load(save([ENTITY_HEADER, ...rows]), { dataset: ENTITIES });
    const task = answer ? await user.next(asked, 'answer', answer) : asked;
    const stored = await user.stored(field, 'credit_code', ENTITIES);
    return { user, task, question: asked.action?.option, values: rows.map(([, code]) => stored[code]) };
  }

  it.each([
    ['GBK', (rows) => csv(rows, { encoding: 'gbk' })],
    ['UTF-16 with tabs', (rows) => csv(rows, { encoding: 'utf16le', delimiter: '\t', bom: true })],
    ['xls', (rows) => savedAs(xlsx(rows), 'xls')],
    ['ods', (rows) => savedAs(xlsx(rows), 'ods')],
    ['a web page', (rows) => savedAs(xlsx(rows), 'html')],
    [
      'a title, blank rows and empty columns',
      (rows) =>
        csv([
          ['名单', '', '', '', '', ''],
          [],
          ...rows.flatMap((row) => [
            [...row, '', ''],
            ['', ' '],
          ]),
        ]),
    ],
    ['padded cells', (rows) => xlsx(rows.map((row) => row.map((cell) => `\u3000${cell}\u00a0 `)))],
    [
      'formulas',
      ([header, ...rows]) => xlsx([header, ...rows.map((row) => row.map((value) => ({ value, formula: 'Z1' })))]),
    ],
    [
      'numbers for phones',
      ([header, ...rows]) =>
        xlsx([header, ...rows.map((row) => row.with(2, { value: Number(row[2]), format: '0.00E+00' }))]),
    ],
    [
      'digits kept from Excel',
      ([header, ...rows]) => csv([header, ...rows.map((row) => row.with(1, `="${row[1]}"`).with(2, `'${row[2]}`))]),
    ],
    [
      'pasted marks',
      ([header, ...rows]) =>
        xlsx([header, ...rows.map((row) => row.with(1, `${row[1]}\u200b`).with(2, `\u202d${row[2]}\u202c`))]),
    ],
    ['rows numbered in advance', (rows) => xlsx([...rows, [], []].map((row, at) => [at || '序号', ...row]))],
  ])('gives the clean result: %s', async (_, save) => {
    const user = await office.guest();
    const rows = user.persons(5).map((row) => row.with(3, '长期合作的中介机构，负责华东地区的业务'));
    expect(counts(await user.load(save([PERSON_HEADER, ...rows])))).toEqual(['success', 5, 5, 0]);
    const stored = (await user.records()).map(({ name, id_number, phone, remark }) => [name, id_number, phone, remark]);
    expect(stored.sort()).toEqual(rows);
  });

  it('keeps the accents and the euro sign of Windows-1252', async () => {
    const user = await office.guest();
    const [[, id]] = user.persons(1);
    const remark = 'Société générale à Besançon, déjà payé 20 €';
    await user.load(
      csv(
        [
          ['name', 'id_number', 'remark'],
          [user.tag, id, remark],
        ],
        { encoding: 'win1252', delimiter: ';' },
      ),
    );
    expect(await user.stored('remark')).toEqual({ [id]: remark });
  });

  it('takes an id with an invisible mark for the plain one', async () => {
    const user = await office.guest();
    const [row] = user.persons(1);
    expect(await user.failures(await user.load([PERSON_HEADER, row, row.with(1, `${row[1]}\u200b`)]))).toEqual({
      3: ['duplicate_in_file'],
    });
  });

  it('reads decimal commas, and lets the column settle a number that could be read two ways', async () => {
    const semicolons = (rows) => csv(rows, { delimiter: ';' });
    expect((await firmsWith('registered_capital', ['1,234', '1.234,56', '35,01'], semicolons)).values).toEqual([
      1.234, 1234.56, 35.01,
    ]);
    expect((await firmsWith('registered_capital', ['1,234', '0.5'])).values).toEqual([1234, 0.5]);
  });

  it('asks about a number or a date that its column leaves open, or writes both ways', async () => {
    expect(await firmsWith('registered_capital', ['1,234', 1.234], xlsx, { decimal_mark: 'point' })).toMatchObject({
      question: 'decimal_mark',
      values: [1234, 1.234],
    });
    expect(
      await firmsWith('established_on', ['03/04/2021', '25/04/2021', '04/25/2021'], csv, { date_order: 'dmy' }),
    ).toMatchObject({
      question: 'date_order',
      values: ['2021-04-03', '2021-04-25', undefined],
    });
    expect((await firmsWith('established_on', ['03/04/2021', '04/25/2021'])).values).toEqual([
      '2021-03-04',
      '2021-04-25',
    ]);
  });

  it('hands what a column settled on to the failure workbook', async () => {
    const user = await office.guest();
    const [settling, failing] = [user.firm('25/04/2021', '0,5'), user.firm('03/04/2021', '1,234')];
    const task = await user.load(csv([ENTITY_HEADER, settling, failing.with(0, '')]), { dataset: ENTITIES });
    const [failure] = await user.items(`/tasks/${task.task_id}/failures`);
    expect(failure.values).toMatchObject({ established_on: '03/04/2021', registered_capital: '1,234' });
    const [, row] = rowsOf(await user.file(`/tasks/${task.task_id}/failures.xlsx`));
    expect(row.slice(2, 4)).toEqual(['2021-04-03', 1.234]);
  });

  it('reads dates from serials and formats, and asks for a missing century', async () => {
    const cells = [44259, { value: 44259.5, format: 'm"月"d"日"' }, 20210304, '2021年3月4日', '4/3/55', 2021];
    const { user, task, values } = await firmsWith('established_on', cells);
    expect(values).toEqual([...Array(4).fill('2021-03-04'), undefined, undefined]);
    expect((await user.items(`/tasks/${task.task_id}/failures`))[0].errors[0].message).toContain('century');
  });

  it.each([
    ['xlsx', xlsx],
    ['xls', (rows) => savedAs(xlsx(rows), 'xls')],
  ])('fails a row with an error cell or a rounded id, in %s', async (_, save) => {
    const user = await office.guest();
    const [one, two] = user.persons(2);
    const task = await user.load(
      save([
        ['姓名', '证件号码', '所在公司'],
        [one[0], one[1], { error: '#N/A' }],
        [two[0], 110105194912310020],
      ]),
    );
    expect([await user.failures(task), await user.records()]).toEqual([
      { 2: ['invalid_format'], 3: ['digits_lost'] },
      [],
    ]);
  });

  it('fails a rounded id whose check character happens to fit, where its column shows rounding', async () => {
    const user = await office.guest();
    const [fits, misfits] = ['310104195601077000', '310104195601070000'].map((id) => [user.tag, id]);
    const task = await user.load(csv([['姓名', '证件号码'], fits, misfits, [user.tag, residentId(900_001)]]));
    expect(await user.failures(task)).toEqual({ 2: ['digits_lost'], 3: ['digits_lost'] });
    expect(counts(await user.load(csv([['姓名', '证件号码'], fits])))).toEqual(['success', 1, 1, 0]);
  });

  it('accounts for the first row of a file that has no header', async () => {
    const user = await office.guest();
    const [first, ...rest] = user.persons(3);
    const asked = await user.load(csv([first.with(1, '123'), ...rest]));
    const task = await user.next(asked, 'answer', { mapping: { name: '$A', id_number: '$B', phone: '$C' } });
    expect([counts(task), await user.failures(task)]).toEqual([
      ['partial_success', 3, 2, 1],
      { 1: ['invalid_format'] },
    ]);
  });

  it('stops at a second header whose columns are in another order', async () => {
    const user = await office.guest();
    const [one, two] = user.persons(2).map((row) => row.slice(0, 2));
    const task = await user.load([
      ['姓名', '证件号码', '所在公司', '职位'],
      [...one, '华信', '经理'],
      ['姓名', '证件号码', '职位', '所在公司'],
      [...two, '顾问', '远东'],
    ]);
    expect([task.error_code, await user.records()]).toEqual(['unreadable_file', []]);
    expect(task.message).toMatch(/^Row 3 is a second header/);
  });

  it('fails a CSV row in which a stray separator may have moved values into a blank last column', async () => {
    const user = await office.guest();
    const load = (rows) => user.load(csv([[...ENTITY_HEADER, '备注'], ...rows]), { dataset: ENTITIES });
    const stray = await load([user.firm('', '500', ''), user.firm('', '1', '234.56', '')]);
    expect(await user.failures(stray)).toEqual({ 3: ['invalid_format'] });
    const allAlike = await load([user.firm('', '500', '', ''), user.firm('', '600', 'note', '')]);
    expect([allAlike.status, allAlike.details]).toEqual(['success', []]);
  });

  it('keeps a column that was left out from being imported through the failure workbook', async () => {
    const user = await office.guest();
    const [row] = user.persons(1);
    const task = await user.load([PERSON_HEADER, row.with(2, '123')], { mapping: { remark: null } });
    const [header, failed] = rowsOf(await user.file(`/tasks/${task.task_id}/failures.xlsx`));
    await user.load([header, failed.with(2, row[2])]);
    expect(await user.records()).toMatchObject([{ phone: row[2], remark: null }]);
  });

  it('maps a merged header of two rows, and gives a merged cell to each of its rows', async () => {
    const user = await office.guest();
    const [one, two] = user.persons(2);
    const header = [
      ['姓名', '证件号码', '联系方式'],
      [null, null, '手机号码', '联系地址'],
    ];
    const merges = ['A1:A2', 'B1:B2', 'C1:D1', 'D3:D4'];
    const task = await user.load(xlsx([...header, one.with(3, '北京'), two.slice(0, 3)], { merges }));
    expect([task.details, ...counts(task)]).toEqual([[], 'success', 2, 2, 0]);
    expect(await user.stored('address')).toEqual({ [one[1]]: '北京', [two[1]]: '北京' });
  });

  it('names the row of a quote that never closes, and imports nothing', async () => {
    const user = await office.guest();
    const [one, two] = user.persons(2);
    const task = await user.load(Buffer.from(`${PERSON_HEADER}\n${one.with(3, '"open')}\n${two}\n`));
    expect([task.error_code, await user.records()]).toEqual(['unreadable_file', []]);
    expect(task.message).toMatch(/row 2\b/i);
  });

  it('asks about the row whose open quote swallows others until a later one closes it', async () => {
    const user = await office.guest();
    const [one, two, three] = user.persons(3);
    const file = Buffer.from([PERSON_HEADER, one.with(3, '"open'), two.with(3, '5"'), three].join('\n'));
    const task = await user.load(file, { rows_in_cells: 'separate' });
    expect([task.status, (await user.records()).length]).toEqual(['success', 3]);
    expect((await user.load(file)).action).toMatchObject({
      option: 'rows_in_cells',
      prompt: expect.stringContaining('row 2 '),
    });
  });

  it('fails a CSV row with more fields than the header, until someone has looked at it', async () => {
    const user = await office.guest();
    const [one, two] = user.persons(2);
    const task = await user.load(csv([PERSON_HEADER, [...one, '', ''], [...two, '其余']]));
    expect(await user.items(`/tasks/${task.task_id}/failures`)).toMatchObject([
      { row: 3, others: { E: '其余' }, errors: [{ field: null, code: 'invalid_format' }] },
    ]);
    const retry = await user.next(task, 'retry', { fixes: [{ row: 3, values: { remark: '备注,其余' } }] });
    expect(counts(retry)).toEqual(['success', 1, 1, 0]);
    expect(retry.message).toBe('1 row imported. Before this retry, 1 row had got in.');
  });

  it('leaves out totals, signatures and repeated headers with a warning, but fails what may be a record', async () => {
    const user = await office.guest();
    const [one, two] = user.persons(2);
    const task = await user.load([
      PERSON_HEADER,
      one,
      ['待补：李四'],
      PERSON_HEADER,
      two,
      ['王五'],
      ['合计', '3人'],
      [],
      ['制表人：张三'],
    ]);
    expect(await user.failures(task)).toEqual({ 3: ['required'], 6: ['required'] });
    expect(task.details).toEqual([{ code: 'import_rows_left_out', message: expect.stringContaining('4, 7, 9') }]);

    const dataset = await office.define({
      fields: [{ name: 'firm' }, { name: 'sum', type: 'integer' }],
      primaryKey: 'firm',
    });
    await user.load([['firm', 'sum'], ['Total', 1], ['Subtotal', 1], ['Shell', 2], ['合计', 3], ['Signed: Ann']], {
      dataset,
    });
    expect(await user.stored('sum', 'firm', dataset)).toEqual({ Shell: 2, Total: 1 });
  });

  it('puts each question before the first write', async () => {
    const user = await office.guest();
    const rows = [['机构名称', 'Code', '成立日期', '备注', '备注'], user.firm('03/04/2021', 'first', 'second')];
    const book = workbook(['一月', '二月'].map((name) => ({ name, rows })));
    let task = await user.load(encrypted(book, 'secret'), { dataset: ENTITIES, review: true });
    const answers = {
      password: 'secret',
      sheet: '二月',
      mapping: { credit_code: 'code', remark: '$E' },
      date_order: 'mdy',
      confirm: true,
    };
    for (const [option, answer] of Object.entries(answers)) {
      expect([task.action?.option, await user.records(ENTITIES)]).toEqual([option, []]);
      if (option === 'mapping') expect(task.action.prompt).toBe('Which column holds “Credit code”, “Remark”?');
      task = await user.next(task, 'answer', { [option]: answer });
    }
    expect(await user.records(ENTITIES)).toMatchObject([{ established_on: '2021-03-04', remark: 'second' }]);
  });
}
