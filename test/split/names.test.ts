/** The short ways in which a title, a note or a heading names somebody. */
import { describe, expect, it } from 'vitest';
import { csv, csvRowsOf, f, grid, split, xlsx } from '../../libs/split/src/testing/split.js';

const REGIONS = ['North', 'South', 'North', 'South', 'East', 'East'];
const table = (title, names) => [
  ['Region', title, 'Amount'],
  ...names.map((name, at) => [REGIONS[at], name, 1_101 + 100 * at]),
];

/** The parts that get a text which stands above the table. */
async function readersOf(text, rows) {
  const { files } = await split(xlsx([[text], [], ...rows]));
  const readers = Object.keys(files).filter((name) => grid(files[name])[0][0] === text);
  return readers.length === 3 ? 'all' : readers.join().replaceAll('.xlsx', '');
}

describe('one word of a name in a title', () => {
  const people = ['Annika Berg', 'Edgar Poe', 'Boris Price', 'Flora Müller', 'April Diaz', 'Ivo Novak'];

  it.each([
    ['Edgar Bonus Plan', 'South'],
    ['MÜLLER ACCOUNT REVIEW', 'South'],
    ['Bonus Plan Novak', 'East'],
    ['Price List', 'all'],
    ['April Payroll', 'all'],
  ])('“%s” reaches %s, whatever the column is called', async (text, readers) => {
    expect(await readersOf(text, table('Kuka', people))).toBe(readers);
  });

  it('names nobody where the column holds jobs or goods', async () => {
    const jobs = ['Warehouse Clerk', 'Field Engineer', 'Night Porter', 'Chief Buyer', 'Van Driver', 'Head Cook'];
    expect(await readersOf('Warehouse Rota', table('Job title', jobs))).toBe('all');
  });
});

describe.each(['姓名', '跟单'])('a piece of a Chinese name, in a column called %s', (title) => {
  const people = ['王建国', '李娜', '周华兴', '欧阳晓燕', '施伟', '高明'];

  it.each([
    ['建国本月请假', 'North'],
    ['晓燕已离职', 'South'],
    ['请小王核对', 'North'],
    ['李经理的奖金另发', 'South'],
    ['欧阳老师休产假', 'South'],
    ['华兴科技有限公司工资表', 'all'],
    ['每周总结与最高工资', 'all'],
    ['施工费用明细', 'all'],
    ['制表：王会计', 'all'],
    ['请联系赵经理', 'all'],
  ])('“%s” reaches %s', async (text, readers) => expect(await readersOf(text, table(title, people))).toBe(readers));
});

it('does not look for pieces of the names of places and goods', async () => {
  const goods = ['差旅费', '办公费', '招待费', '水电费', '通讯费', '培训费'];
  expect(await readersOf('旅费与电费报销', table('用途', goods))).toBe('all');
});

describe('an upper row of the header', () => {
  const body = [
    ['North', 'Annika', 'Stores', 1_101, 21],
    ['South', 'Edgar', 'Kitchen', 2_302, 32],
    ['North', 'Boris', 'Yard', 4_703, 43],
    ['South', 'Flora', 'Sales', 9_504, 54],
  ];
  const upperRowsOf = async ([left, right], titles = ['Who', 'Team', 'Pay', 'Hours']) => {
    const rows = [['Region', left, null, right], [null, ...titles], ...body];
    const { files } = await split(xlsx(rows, { merges: ['A1:A2', 'B1:C1', 'D1:E1'] }));
    return ['North', 'South'].map((key) => grid(files[`${key}.xlsx`])[0].slice(1).filter(Boolean));
  };

  it('names nobody to the others', async () => {
    const upper = ['Edgar is on leave', 'Earnings'];
    expect(await upperRowsOf(upper)).toEqual([['Earnings'], upper]);
  });

  it('has each part’s own total, and no other figure', async () => {
    expect(await upperRowsOf(['Budget 81,234', 'Total: 17,610'])).toEqual([['Total: 5,804'], ['Total: 11,806']]);
    expect((await upperRowsOf(['Staff', f('"Paid: "&SUM(D3:D6)', 'Paid: 17610')]))[0]).toEqual([
      'Staff',
      '="Paid: "&SUM(D3:D4) → Paid: 5804',
    ]);
  });

  it.each(['Over 90 days', 'Sales', 2026])('stays where it only names its columns, as %s does', async (heading) => {
    expect((await upperRowsOf(['Staff', heading]))[0]).toEqual(['Staff', heading]);
  });

  it('stays where it tells columns of one title apart', async () => {
    const upper = ['Sent to North', 'Sent to South'];
    expect(await upperRowsOf(upper, ['Plan', 'Actual', 'Plan', 'Actual'])).toEqual([upper, upper]);
  });
});

describe('a note that names the value of a dropped column', () => {
  const rows = (regions) => [
    ['Offers'],
    ['Region', 'Item', 'Supplier', 'Price'],
    ...['Kestrel', 'Osprey', 'Merlin'].map((supplier, at) => [regions[at], `pump ${'abc'[at]}`, supplier, 6_101 + at]),
    [],
    ['Osprey gives us a rebate'],
    ['Ask about pump a and pump b'],
  ];
  const [one, two] = [Array(3).fill('North'), ['North', 'South', 'North']];
  const notesIn = (all) => all.flat().filter((cell) => / about |rebate/.test(cell));

  it.each([
    ['the only part', one, {}],
    ['a workbook with a sheet for each key', two, { output: 'sheets' }],
    ['the only part that is cut by size', two, { rows_per_file: 10 }],
  ])('is left out of %s', async (_, regions, options) => {
    const { files, warnings } = await split(xlsx(rows(regions)), { drop_columns: 'Supplier', ...options });
    expect(notesIn(grid(Object.values(files)[0]))).toEqual(['Ask about pump a and pump b']);
    expect(warnings).toContain('doubtful_left_out');
  });

  it('is left out of the only part of a CSV', async () => {
    const { files } = await split(csv(rows(one)), { drop_columns: 'Supplier' });
    expect(notesIn(csvRowsOf(files['North.csv']))).toEqual(['Ask about pump a and pump b']);
  });
});
