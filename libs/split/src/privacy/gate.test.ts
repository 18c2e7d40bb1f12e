import { describe, expect, it } from 'vitest';
import { ColumnProfile } from './column-profile.js';
import { judge } from './gate.js';

const TITLES = ['Team', 'Who', 'Kind', 'Pay'];
const ROWS = [
  ['North', 'Annika Berg', 'Goods', 1101],
  ['North', 'Boris', 'Goods', 1202],
  ['North East', '张伟', 'Goods', 2031],
  ['South', 'Flora Müller', 'Tax', 7104],
  ['South', 'Иванова', 'Goods', 7306],
  ['IT', 'Edgar', 'Goods', 13_800_138_000],
];

/** The first column is the key, and the last has the amounts. */
function tablesOf(rows, holds = []) {
  const keys = [...new Set<string>(rows.map(([key]) => key))];
  const sum = rows.reduce((total, row) => total + row.at(-1), 0);
  const read = async (search) => {
    const readers = rows[0].map(() => search.readerOf(new ColumnProfile(holds), true));
    for (const [key, ...cells] of rows)
      cells.forEach((cell, at) => readers[at][typeof cell === 'number' ? 'number' : 'text'](cell, keys.indexOf(key)));
  };
  const isSum = (value) => value === sum;
  return {
    rows: rows.length,
    keys: keys.map((key) => [key]),
    parts: keys.length,
    areTogether: false,
    dropsColumns: false,
    keysHold: [],
    titles: TITLES,
    headings: [],
    isSum,
    isAverage: () => false,
    read,
  };
}

async function readersOf(text, more = {}, rows = ROWS, holds = []) {
  const [item, tables] = [{ place: 'comment', where: 'A1', text, ...more }, tablesOf(rows, holds)];
  const { admits } = await judge([item], tables, {});
  const readers = tables.keys.flat().filter((_, part) => admits(item, part));
  return readers.length === tables.parts ? 'all' : readers.join();
}

describe('an item goes only to the parts that hold the values it names', () => {
  it.each([
    ['BORIS is late', 'North'],
    ['ask flora  muller', 'South'],
    ['Ｅｄｇａｒ', 'IT'],
    ['请联系张 伟确认', 'North East'],
    ['EdgarBonus', 'IT'],
    ['edgar_bonus', 'IT'],
    ['Note: Annika is away', 'North'],
    ['Премия для Ивановой', 'South'],
    ['North East did well', 'North East'],
    ['Ask IT', 'IT'],
    ['Boris and Edgar', ''],
    ['The top pay was 2031', 'North East'],
    ['Call +86 138 0013 8000', 'IT'],
    ['Southampton', 'all'],
    ['Sign it, please', 'all'],
    ['Prices exclude tax.', 'all'],
    ['Pay for March 2031', 'all'],
    ['Iceberg and berg', 'all'],
  ])('%s', async (text, readers) => expect(await readersOf(text)).toBe(readers));

  it.each([
    [['Ann', 'Ann', 'Ann', 'Boris', 'Edgar', 'Flora'], 'Edgar on sairaana', 'South'],
    [['张伟', '张伟', '张伟', '李娜', '王芳', '赵磊'], '王芳请假', 'South'],
    [['Ann Berg', 'Ann Berg', 'Bo Kim', 'Bo Kim', 'Flora Diaz', 'Ann Berg'], 'Flora lähtee huomenna', 'South'],
    [['Pumppu', 'Pumppu', 'Letku', 'Letku', 'Rahti', 'Pumppu'], 'Rahti sisältyy hintaan', 'all'],
  ])('tells names from categories in %j, though parts share some', async (values, text, readers) => {
    const rows = values.map((value, at) => [at % 2 ? 'North' : 'South', value, 50]);
    expect(await readersOf(text, {}, rows)).toBe(readers);
  });

  it.each([
    ['渡辺 大輔', '※渡辺さんは休職予定', 'South'],
    ['田中裕子', '田中主任：減給', 'South'],
    ['伊藤さくら', 'さくらさんは産休中', 'South'],
    ['高橋誠', '高橋の手当は別途支給', 'South'],
    ['林 恵', '林さんは退職', 'South'],
    ['グエン・ティ・ラン', 'グエンさんは休職', 'South'],
    ['欧阳明月', '欧阳本月含补发提成', 'South'],
    ['이서연', '서연 씨는 육아휴직', 'South'],
    ['정현우', '정 과장 감봉', 'South'],
    ['สมชาย ใจดี', 'คุณสมชายลาออก', 'South'],
    ['يوسف الغامدي', 'تم إيقاف راتب الغامدي', 'South'],
    ['Marek Wiśniewski', 'Premia dla Wiśniewskiego', 'South'],
    ['Łukasz Małecki', 'Malecki odchodzi', 'South'],
    ['Thomas Böhm', 'Herr Boehm geht', 'South'],
    ['THOMAS BÖHM', 'Herr Boehm geht', 'South'],
    ['Sabine Krüger', 'sabine.krueger@example.com', 'South'],
    ['Uwe Schaefer', 'Herr Schäfer geht', 'South'],
    ['Daan van den Berg', 'Van den Berg vertrekt', 'South'],
    ['高新民', '高新区工资表', 'all'],
    ['林 恵', '皆様、氏名をご確認ください。', 'all'],
    ['정현우', '담당 팀장에게 문의', 'all'],
    ['Michael Roth', 'Michal geht', 'all'],
  ])('knows whether %s is meant by “%s”', async (name, text, readers) => {
    const rows = [
      ['North', 'Annika', 50],
      ['South', name, 50],
    ];
    expect(await readersOf(text, {}, rows, ['people'])).toBe(readers);
  });

  it.each([
    ['أحمد العتيبي', 'يوسف الغامدي', 'تم إيقاف راتب الغامدي', 'تقرير الرواتب الشهري'],
    ['דוד כהן', 'רונית מזרחי', 'מזרחי בחופשה', 'דוח שכר חודשי'],
    ['วิชัย รักไทย', 'สมชาย ใจดี', 'คุณสมชายลาออก', 'รายงานเงินเดือน'],
    ['अनिल शर्मा', 'सुनीता वर्मा', 'सुनीता छुट्टी पर हैं', 'मासिक वेतन सूची'],
  ])('knows names such as %s in a column with any title', async (north, south, note, title) => {
    const rows = [
      ['North', north, 50],
      ['South', south, 50],
    ];
    expect([await readersOf(note, {}, rows), await readersOf(title, {}, rows)]).toEqual(['South', 'all']);
  });

  it('takes a small number for a key, but not in a date', async () => {
    const classes = ['1', '2', '3'].map((key) => [key, 50]);
    expect(await readersOf('Class 3 failed', {}, classes)).toBe('3');
    expect(await readersOf('1. Marks of 2026年3月2日', {}, classes)).toBe('all');
  });

  it('does not take a small number for a key that only has it in its code', async () => {
    expect(
      await readersOf('Sign within 7 days', {}, [
        ['A7', 50],
        ['B8', 50],
      ]),
    ).toBe('all');
  });

  it('does not take a year for one of a run of ids', async () => {
    const staff = Array.from({ length: 20 }, (_, at) => [at % 2 ? 'North' : 'South', 2015 + at, 50]);
    expect(await readersOf('Payroll 2026', {}, staff)).toBe('all');
  });
});

describe('a figure', () => {
  it('reaches nobody', async () => expect(await readersOf('The budget is 4,500')).toBe(''));

  it.each([
    ['Paid 4,500 in advance', 'all'],
    ['Less than the 7,306 of the best', 'South'],
    ['Others made 14,410', 'South'],
    ['Of 13,800,156,744 in all', ''],
  ])('in a row’s own remark “%s” must not be another’s', async (text, readers) => {
    expect(await readersOf(text, { figures: 'own' })).toBe(readers);
  });

  it('may be a threshold, unless it is a total', async () => {
    expect(await readersOf('', { settings: '7306' })).toBe('all');
    expect(await readersOf('', { settings: '13800156744' })).toBe('');
  });
});

it('lists its verdicts, and keeps the items that it is asked to', async () => {
  const items = ['Sales', 'Boris is late', 'We made 4,500'].map((text) => ({ place: 'cell', where: 'A1', text }));
  const first = await judge(items, tablesOf(ROWS), {});
  expect(first.items.map(({ verdict, reason }) => [verdict, reason])).toEqual([
    ['left_out', 'names_another'],
    ['left_out', 'figure'],
    ['plain', undefined],
  ]);

  const moved = items.map((item) => ({ ...item, where: 'A9' }));
  const one = await judge(moved, tablesOf(ROWS), { keep_items: first.items[1].id });
  expect(moved.map(one.admitsEverywhere)).toEqual([true, false, true]);
  const all = await judge(items, tablesOf(ROWS), { doubtful: 'keep' });
  expect(all.items.map(({ verdict }) => verdict)).toEqual(['kept', 'kept', 'plain']);
});
