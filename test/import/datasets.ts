import ExcelJS from 'exceljs';
import { expect, it } from 'vitest';
import { csv, rowsOf, xlsx } from '../support/books/index.js';
import { counts, PERSONS } from './importer.js';
import { PERSON_HEADER, residentId } from './people.js';

const EVERY_TYPE = {
  fields: [
    { name: 'shop "x"', type: 'string' },
    { name: 'constructor', type: 'date' },
    { name: 'values', type: 'integer' },
    { name: '金额', type: 'number' },
    { name: 'open', type: 'boolean' },
    { name: 'at', type: 'datetime' },
  ],
  primaryKey: ['shop "x"', 'constructor'],
};
const EVERY_HEADER = EVERY_TYPE.fields.map(({ name }) => name);
const EVERY_ROW = [
  ['b/1', '2021-03-04', '9007199254740993', '12345678901234567.891', 'no', '2021-03-04T10:30:00.25+08:00'],
  ['a_x0041_', '1899-12-31', '-7', '1234.50', '是', '2021/3/4 3:05 PM'],
  ['=b/1', '2021-03-05'],
];

export function datasetTests(office) {
  const refusalOf = (name, json) => office.admin.refusal('PUT', `/admin/datasets/${name}`, { json });

  it('ship two, described in the reader’s language', async () => {
    const { items } = await (await office.guest()).get('/datasets?lang=en');
    expect(items.map(({ name, key, can_import }) => [name, key, can_import])).toEqual([
      ['intermediary_entities', ['credit_code'], true],
      [PERSONS, ['id_number'], true],
    ]);
    expect(items[1].fields[2]).toMatchObject({
      title: '性别',
      label: 'Gender',
      choices: ['男', '女'],
      required: false,
    });
  });

  it('keep every type exactly, in typed columns, through an export and back', async () => {
    const [user, dataset] = [await office.guest(), await office.define(EVERY_TYPE)];
    await user.load(csv([EVERY_HEADER, ...EVERY_ROW]), { dataset });
    expect((await user.records(dataset)).map((record) => EVERY_HEADER.map((name) => record[name]))).toEqual([
      ['=b/1', '2021-03-05', null, null, null, null],
      ['a_x0041_', '1899-12-31', -7, 1234.5, true, '2021-03-04T15:05:00'],
      ['b/1', '2021-03-04', '9007199254740993', '12345678901234567.891', false, '2021-03-04T02:30:00.250'],
    ]);
    const [sum] = await office.system.sql(
      `SELECT sum("金额") AS total FROM records_${dataset} WHERE "at" > '2021-01-01'`,
    );
    expect(sum.total).toBe('12345678901235802.391');

    const exported = await user.download(await user.wait(await user.post('/exports', { dataset })));
    const { result } = await user.load(exported, { dataset, update_existing: true, blanks: 'clear' });
    expect(result).toMatchObject({ total_count: 3, unchanged: 3 });
  });

  it('find a literal piece of text in any letter case, and export what was found', async () => {
    const [user, dataset] = [
      await office.guest(),
      await office.define({ fields: [{ name: 'a' }, { name: 'b' }], primaryKey: 'a' }),
    ];
    await user.load(
      [
        ['a', 'b'],
        ['École', '100%'],
        ['Ecole', 'x_y'],
        ['c.d', '[\\]'],
        ['cxd', '一百'],
      ],
      { dataset },
    );
    const found = async (q) => (await user.records(dataset, q)).map(({ a }) => a);
    expect(await Promise.all(['éCOLE', '%', '_', 'C.D', '[\\', '百', 'le100', '\0'].map(found))).toEqual([
      ['École'],
      ['École'],
      ['Ecole'],
      ['c.d'],
      ['c.d'],
      ['cxd'],
      [],
      [],
    ]);
    expect(await user.get(`/datasets/${dataset}/records?page=3&page_size=2`)).toMatchObject({ items: [], total: 4 });
    const task = await user.wait(await user.post('/exports', { dataset, q: 'cole' }));
    expect(rowsOf(await user.download(task)).map((row) => row.slice(0, 3))).toEqual([
      ['a', 'b', 'Created by'],
      ['Ecole', 'x_y', user.name],
      ['École', '100%', user.name],
    ]);
  });

  it('find a value as it is shown or written, and several words in any fields', async () => {
    const types = {
      id: 'string',
      who: 'string',
      tel: 'string',
      day: 'date',
      at: 'datetime',
      sum: 'number',
      ok: 'boolean',
    };
    const fields = Object.entries(types).map(([name, type]) => ({ name, type }));
    const [user, dataset] = [await office.guest(), await office.define({ fields, primaryKey: 'id' })];
    const rows = [
      ['a', 'Ann Lee', '13800000006', '2021-03-04', '2020-12-25 15:30', '1234567.5', 'yes'],
      ['b', 'Lee\nRoom 3', '138-0006-0000', '2021-11-30', null, '0.0000001', 'no'],
      ['c', 'Room 4（Ｂ３）', null, null, '2019-01-02 08:05:09', '-1500', null],
    ];
    await user.load([Object.keys(types), ...rows], { dataset });
    const expected = {
      a: [
        '2021-03-04',
        '2021/3/4',
        '2021年3月4日',
        '4 Mar 2021',
        '2021年3月',
        '3月4日',
        '20210304',
        '2020-12-25 15:30',
        '25/12/2020',
      ]
        .concat([
          '1234567.5',
          '¥1,234,567.50',
          '1,234,567',
          '138 0000 0006',
          '+86 138-0000-0006',
          '１３８００００',
          'Yes',
        ])
        .concat(['lee  ann', 'ann 138 0000 0006', 'Lee\u30002021/3/4']),
      b: ['0.0000001', '13800060000', 'room 3', '否'],
      c: ['(b3)', '-1,500.00', '2019/1/2 8:05', '08:05:09'],
      ab: ['lee 2021'],
      '': ['ann room', '2021/3/5', '1,234', '^', '[a-z]', '.*', '\\d'],
    };
    for (const [ids, searches] of Object.entries(expected)) {
      for (const q of searches) expect((await user.records(dataset, q)).map(({ id }) => id).join(''), q).toBe(ids);
    }
  });

  it('head their workbooks by title for a script, and by label on request, and read either back', async () => {
    const user = await office.guest();
    await user.load([PERSON_HEADER, ...user.persons(1)]);
    for (const [headers, first] of [
      [undefined, '姓名'],
      ['labels', 'Name'],
    ]) {
      const task = await user.wait(await user.post('/exports', { dataset: PERSONS, q: user.tag, headers }));
      const exported = await user.download(task);
      const template = await user.file(`/datasets/${PERSONS}/template${headers ? `?headers=${headers}` : ''}`);
      expect([rowsOf(exported)[0][0], rowsOf(template)[0][0]]).toEqual([first, `${first}*`]);
      expect((await user.load(exported, { update_existing: true })).result.unchanged).toBe(1);
    }
    const asked = await user.load([
      ['姓名', 'Papers'],
      ['Ann', residentId(1)],
    ]);
    const inChinese = await user.get(`/tasks/${asked.task_id}?lang=zh`);
    expect([asked.action.prompt, inChinese.action.prompt]).toEqual([
      'Which column holds “ID number”?',
      '哪一列是“证件号码”？',
    ]);
  });

  it('store text that looks like an array’s or JSON’s syntax as it is, in keys too', async () => {
    const texts = ['NULL', 'null', '{a,b}', '"', '\\', '\\"', '\\\\n', '\\u0041', 'a\nb', 'a\tb', 'a\u2028b', '😀'];
    const user = await office.guest();
    const dataset = await office.define({ fields: [{ name: 'a' }, { name: 'b' }], primaryKey: 'a' });
    const stored = async (pairs) => {
      await user.load([['a', 'b'], ...pairs], { dataset, update_existing: true, blanks: 'clear' });
      return user.stored('b', 'a', dataset);
    };

    const added = texts.map((text) => [text, text]);
    expect(await stored(added)).toEqual(Object.fromEntries(added));
    const changed = texts.map((text, at) => [text, texts[at + 1] ?? null]);
    expect(await stored(changed)).toEqual(Object.fromEntries(changed));
  });

  it('let only a record’s creator or an admin delete it, and note who did', async () => {
    const [user, stranger, dataset] = [await office.guest(), await office.guest(), await office.define(EVERY_TYPE)];
    await user.load(csv([EVERY_HEADER, ...EVERY_ROW]), { dataset });
    await office.system.sql(`UPDATE records_${dataset} SET created_by = $1`, [stranger.name]);
    const paths = (await user.records(dataset)).map(
      ({ _key }) => `/datasets/${dataset}/records/${encodeURIComponent(_key)}`,
    );
    expect([(await user.records(dataset))[0]._can_delete, (await stranger.records(dataset))[0]._can_delete]).toEqual([
      true,
      false,
    ]);

    expect((await stranger.refusal('DELETE', paths[0])).status).toBe(403);
    await user.json('DELETE', paths[0]);
    await office.admin.json('DELETE', paths[2]);
    for (const path of [paths[0], `/datasets/${dataset}/records/nonsense`]) {
      expect((await user.refusal('DELETE', path)).status).toBe(404);
    }
    expect(await user.records(dataset)).toHaveLength(1);
    expect(
      await office.system.sql('SELECT key, deleted_by FROM deleted_records WHERE dataset = $1 ORDER BY deleted_at', [
        dataset,
      ]),
    ).toEqual([
      { key: ['=b/1', '2021-03-05'], deleted_by: user.name },
      { key: ['b/1', '2021-03-04'], deleted_by: 'admin' },
    ]);
  });

  it('grow, but refuse a change that would lose or contradict stored data', async () => {
    const [sku, stock, note] = [{ name: 'sku' }, { name: 'stock', type: 'integer' }, { name: 'note' }];
    const schemaOf = (...fields) => ({ fields, primaryKey: 'sku' });
    const dataset = await office.define({ fields: [sku, { name: 'stock' }, { name: 'spare' }], primaryKey: 'spare' });
    await office.define(schemaOf(sku, stock, note), dataset);
    const user = await office.guest();
    await user.load(
      [
        ['sku', 'stock', 'note'],
        ['a', 5, 'long text'],
        ['b', 5],
      ],
      { dataset },
    );

    const losses = [
      schemaOf(sku, note),
      schemaOf(sku, { ...stock, type: 'boolean' }, note),
      schemaOf(sku, { ...stock, constraints: { unique: true } }, note),
      schemaOf(sku, { ...stock, constraints: { maximum: 4 } }, note),
      schemaOf(sku, stock, { ...note, constraints: { maxLength: 4 } }),
      schemaOf(sku, stock, { ...note, constraints: { required: true } }),
      schemaOf(sku, stock, note, { name: 'more', constraints: { required: true } }),
      { fields: [sku, stock, note], primaryKey: ['sku', 'stock'] },
    ];
    for (const schema of losses) expect((await refusalOf(dataset, schema)).code).toBe('conflict');

    await office.define(
      schemaOf(sku, { ...stock, type: 'number' }, { ...note, constraints: { unique: true } }, { name: 'more' }),
      dataset,
    );
    await user.load(
      [
        ['sku', 'stock', 'more'],
        ['c', 0.5, 'x'],
      ],
      { dataset },
    );
    expect(await user.stored('stock', 'sku', dataset)).toEqual({ a: 5, b: 5, c: 0.5 });
    expect((await refusalOf('other', schemaOf(sku, { name: 'where', type: 'geopoint' }))).detail).toContain('geopoint');
  });

  it('offer a template that marks, explains and protects its columns, and imports once it is filled', async () => {
    const user = await office.guest();
    const template = await user.file(`/datasets/${PERSONS}/template?lang=zh`);
    expect(rowsOf(template)).toEqual([
      ['姓名*', '证件号码*', '性别', '手机号码', '所在公司', '职位', '联系地址', '备注'],
    ]);
    expect(rowsOf(template, '填写说明')[2].slice(0, 3)).toEqual(['证件号码', '必填', expect.stringContaining('18 位')]);
    expect(rowsOf(template, '_choices').map((row) => row[2])).toEqual(['男', '女']);
    expect((await user.load(template)).error_code).toBe('no_data_rows');

    const book = await new ExcelJS.Workbook().xlsx.load(template);
    const [sheet] = book.worksheets;
    expect([sheet.getColumn('B').numFmt, sheet.getCell('C9').dataValidation.formulae]).toEqual([
      '@',
      ["'_choices'!$C$1:$C$2"],
    ]);
    sheet.getRow(2).values = user.persons(1)[0].slice(0, 2);
    const task = await user.load(Buffer.from(await book.xlsx.writeBuffer()));
    expect([task.details, ...counts(task)]).toEqual([[], 'success', 1, 1, 0]);
  });

  it('can be proposed from a sample, by an admin', async () => {
    const header = ['No.', '身份证号*', 'Zip code', 'Price (€)', 'Paid', 'Due', 'Seen', 'Name', 'Name', 'created_at'];
    const rows = [1, 2, 3].map((at) => [
      ...[at % 2, residentId(at), `0${at}000`, at === 2 ? '1.234,5' : at, at === 1 ? 'yes' : 'no'],
      ...[new Date(Date.UTC(2021, 0, at)), `2021-01-0${at} 10:00`, 'Ann', null, 'x'],
    ]);
    const file = xlsx([header, ...rows]);
    expect((await (await office.guest()).upload('/samples', file)).status).toBe(401);
    const { schema, samples } = await office.admin.get(
      `/tasks/${(await office.admin.run('/samples', file)).task_id}/proposal`,
    );
    expect(schema.fields.map(({ name, type, format }) => `${name} ${format ?? type}`)).toEqual([
      ...[
        'no integer',
        '身份证号 gb11643',
        'zip_code string',
        'price number',
        'paid boolean',
        'due date',
        'seen datetime',
      ],
      ...['name string', 'name_i string', 'column_j string'],
    ]);
    expect([schema.primaryKey, samples.zip_code]).toEqual([['身份证号'], ['01000', '02000', '03000']]);
    const dataset = await office.define(schema);
    expect(counts(await office.admin.load(file, { dataset, mapping: { name: '$H' } }))).toEqual(['success', 3, 3, 0]);
  });

  it('export the history for admins alone', async () => {
    const user = await office.guest();
    const { task_id } = await user.load([PERSON_HEADER, ...user.persons(2)]);
    const history = { owner: user.name };
    expect((await user.refusal('POST', '/exports', { json: { history } })).status).toBe(403);
    expect((await user.refusal('POST', '/exports', { json: {} })).status).toBe(400);
    const [header, ...rows] = rowsOf(
      await office.admin.download(await office.admin.wait(await office.admin.post('/exports', { history }))),
    );
    expect(rows.map((row) => Object.fromEntries(header.map((title, at) => [title, row[at]])))).toMatchObject([
      { Task: task_id, Kind: 'Import', Status: 'Done', Succeeded: 2, Message: 'All 2 rows imported.' },
    ]);
  });

  it('keep the sample’s list to made-up keys, and empty it only while it is no more than that', async () => {
    const [user, dataset] = [await office.guest(), 'sheetmill-sample'];
    const load = () =>
      user.load(
        [
          ['Name', 'Number'],
          ['Ann', 'DEMO-1'],
          ['A real person', 'E-104'],
        ],
        { dataset },
      );
    const stored = async () => (await user.items(`/datasets/${dataset}/records`)).length;
    const { schema } = await user.post('/sample-list');
    expect(counts(await load())).toEqual(['partial_success', 2, 1, 1]);
    await user.post('/sample-list');
    expect(await stored()).toBe(0);

    await load();
    await office.admin.json('PUT', `/admin/datasets/${dataset}`, { json: { ...schema, title: 'Ours now' } });
    await user.post('/sample-list');
    expect(await stored()).toBe(1);
    await office.admin.json('PUT', `/admin/datasets/${dataset}/access`, { json: { read: null, import: [] } });
    expect((await user.refusal('POST', '/sample-list')).status).toBe(403);
  });
}
