/** Tables as offices lay them out, each with its right reading. Every format and every job must agree with it. */
import type { Value } from '../support/books/index.js';

export interface Layout {
  name: string;
  rows: Value[][];
  /** The titles of the column to split by, and of the one that names each record. */
  by?: string;
  id?: string;
  /** The records of each part. */
  groups?: Record<string, string[]>;
  /** The questions that a split asks, with the answers that give `groups`. A plain layout has none. */
  answers?: Record<string, string>;
  /** Where an import asks for the last row, the answer. */
  lastRow?: number;
}

const HEAD = ['Region', 'Rep', 'Amount'];
const NORTH = [
  ['North', 'Annika', 1101],
  ['North', 'Boris', 1202],
  ['North', 'Cyril', 1303],
];
const SOUTH = [
  ['South', 'Dilys', 7104],
  ['South', 'Edgar', 7205],
  ['South', 'Flora', 7306],
];
const TABLE = [HEAD, ...NORTH, ...SOUTH];
const GROUPS = { North: ['Annika', 'Boris', 'Cyril'], South: ['Dilys', 'Edgar', 'Flora'] };
const WITH_WEST = { ...GROUPS, West: ['Quentin'] };
const withAmounts = (spell) => [
  HEAD,
  ...[...NORTH, ...SOUTH].map(([region, rep, amount]) => [region, rep, spell(amount)]),
];
const german = (amount) => `${amount.toLocaleString('de-DE', { minimumFractionDigits: 2, useGrouping: 'always' })}-`;

const PAY_HEAD = ['序号', '部门', '姓名', '基本工资', '奖金', '实发'];
const PAY = [
  [1, '销售部', '甲一', 5200, 800, 6000],
  [2, '销售部', '乙二', 6100, 450, 6550],
  [3, '财务部', '丙三', 7300, 120, 7420],
  [4, '财务部', '丁四', 4800, 930, 5730],
];
const PAYROLL = { by: '部门', id: '姓名', groups: { 销售部: ['甲一', '乙二'], 财务部: ['丙三', '丁四'] } };

const STAFF_HEAD = ['Name', 'Manager', 'Pay'];
const [ANN, BO, DI, ED, FI] = [
  ['Annika', 'Kim', 1100],
  ['Boris', 'Lee', 2250],
  ['Dilys', 'Kim', 4470],
  ['Edgar', 'Max', 5530],
  ['Flora', 'Max', 6610],
];
const STAFF = {
  by: 'Manager',
  id: 'Name',
  groups: { Kim: ['Annika', 'Dilys'], Lee: ['Boris'], Max: ['Edgar', 'Flora'] },
};

const CONTACTS = [
  ['Team', 'Person', 'Town'],
  ['red', 'Annika', 'Oslo'],
  ['blue', 'Boris', 'Rome'],
  ['red', 'Cyril', 'Lima'],
  ['blue', 'Dilys', 'Oslo'],
];
const TEAMS = { by: 'Team', id: 'Person', groups: { red: ['Annika', 'Cyril'], blue: ['Boris', 'Dilys'] } };

const DAYS = [1, 2, 3, 4, 5, 6, 7, 8];
/** An attendance sheet's records, with a mark for each day. */
const marked = (days) => [...NORTH, ...SOUTH].map(([region, rep]) => [region, rep, ...days.map(() => '√')]);

const LIST: Layout[] = [
  { name: 'a bare table', rows: TABLE },
  { name: 'a title and a note', rows: [['Sales, first quarter of 2026'], [], ...TABLE, [], ['Prices exclude tax.']] },
  { name: 'empty rows among the records', rows: [HEAD, NORTH[0], [], ...NORTH.slice(1), [], [], ...SOUTH] },
  { name: 'a table that begins at C4', rows: [[], [], [], ...TABLE.map((row) => [null, null, ...row])] },
  {
    name: 'a total and lines to sign',
    rows: [...TABLE, ['Total', null, 25221], [], ['Prepared by:', null, 'Approved by:']],
  },
  { name: 'a total in a language that the lexicon lacks', rows: [...TABLE, ['Kokku', null, 25221]] },
  {
    name: 'three posts and names to sign',
    rows: [
      ...TABLE,
      [],
      ['Koostas', null, 'Kontrollis', null, 'Kinnitas'],
      ['Gwen Tamm', null, 'Hugo Saar', null, 'Iris Kask'],
      ['Raamatupidaja', null, 'Audiitor', null, 'Juhataja'],
    ],
  },
  { name: 'a total with no label', rows: [...TABLE, [null, null, 25221]] },
  { name: 'a total above the records', rows: [HEAD, ['Kokku', null, 25221], ...NORTH, ...SOUTH] },
  { name: 'a total labelled in the second column', rows: [...TABLE, [null, 'Total', 25221]] },
  { name: 'an average and a signature', rows: [...TABLE, ['Average', null, 4203.5], ['Prepared by Gwen']] },
  {
    name: 'a tax under the total',
    rows: [...TABLE, ['Subtotal', null, 25221], ['VAT', null, 5044.2], ['To pay', null, 30265.2]],
  },
  { name: 'amounts with a trailing minus', rows: [...withAmounts(german), ['Kopā', null, german(25221)]] },
  {
    name: 'amounts with a currency code',
    rows: [...withAmounts((amount) => `USD ${amount}.00`), ['Iš viso', null, 'USD 25221.00']],
  },
  {
    name: 'subtotals',
    rows: [
      HEAD,
      ...NORTH,
      ['North Total', null, 3606],
      ...SOUTH,
      ['South Total', null, 21615],
      ['Grand Total', null, 25221],
    ],
  },
  {
    name: 'subtotals in a language that the lexicon lacks',
    rows: [HEAD, ...NORTH, ['Vahesumma', null, 3606], ...SOUTH, ['Vahesumma', null, 21615], ['Kokku', null, 25221]],
  },
  {
    name: 'subtotals under the key itself',
    rows: [HEAD, ...NORTH, ['North', null, 3606], [], ...SOUTH, ['South', null, 21615]],
  },
  {
    name: 'subtotals above their groups',
    rows: [HEAD, ['North', null, 3606], ...NORTH, ['South', null, 21615], ...SOUTH],
  },
  {
    name: 'a record whose amount is the sum of those above',
    rows: [HEAD, ['North', 'Annika', 10], ['South', 'Boris', 20], ['West', 'Cyril', 30]],
    groups: { North: ['Annika'], South: ['Boris'], West: ['Cyril'] },
  },
  {
    name: 'a customer called Total',
    rows: [...TABLE, ['Total', 'Quentin', 8888]],
    groups: { ...GROUPS, Total: ['Quentin'] },
  },
  { name: 'a last record without its amount', rows: [...TABLE, ['West', 'Quentin']], groups: WITH_WEST },
  {
    name: 'a record without its key',
    rows: [HEAD, ...NORTH, [null, 'Quentin', 8888], ...SOUTH],
    groups: { North: GROUPS.North, '': ['Quentin'], South: GROUPS.South },
  },
  {
    name: 'a record after the total',
    rows: [...TABLE, ['Total', null, 25221], ['West', 'Quentin', 8888]],
    answers: { surroundings: 'data' },
    groups: WITH_WEST,
  },
  {
    name: 'a sparse record after a gap',
    rows: [...TABLE, [], ['West', 'Quentin']],
    answers: { surroundings: 'data' },
    groups: WITH_WEST,
  },
  {
    name: 'a summary above',
    rows: [['Area', 'Sum'], ['North', 3606], ['South', 21615], [], ...TABLE],
    answers: { surroundings: 'drop' },
  },
  {
    name: 'a summary beside',
    rows: TABLE.map((row, at) => [
      ...row,
      ...([
        [null, 'Area', 'Sum'],
        [null, 'North', 3606],
        [null, 'South', 21615],
      ][at] ?? []),
    ]),
    answers: { surroundings: 'drop' },
  },
  {
    name: 'another table below',
    rows: [...TABLE, [], [], ['Cost centre', 'Owner', 'Budget'], ['CC1', 'Zed', 90000], ['CC2', 'Yan', 80000]],
    answers: { surroundings: 'drop' },
    lastRow: 7,
  },
  {
    name: 'a summary right under the records',
    rows: [...TABLE, ['Orders', 'Turnover'], [6, 25221]],
    answers: { surroundings: 'drop' },
    lastRow: 7,
  },
  {
    name: 'a label written once for its group',
    rows: [
      HEAD,
      ...[NORTH, SOUTH].flatMap((rows) => rows.map(([region, ...rest], at) => [at === 0 ? region : null, ...rest])),
    ],
    answers: { blank_keys: 'fill' },
  },
  ...['〃', '"', '同上', '-//-', 'dto.', 'Idem'].map((ditto) => ({
    name: `a label repeated as ${ditto}`,
    rows: [
      HEAD,
      ...[NORTH, SOUTH].flatMap((rows) => rows.map(([region, ...rest], at) => [at === 0 ? region : ditto, ...rest])),
    ],
    ...(['"', 'Idem'].includes(ditto) && { answers: { blank_keys: 'fill' } }),
  })),
  {
    name: 'a ditto under a blank, among keys that look like one',
    rows: [
      HEAD,
      ['DO', 'Annika', 1101],
      ['〃', 'Boris', 1202],
      ['DO', 'Cyril', 1303],
      [null, 'Dmitri', 2104],
      ['〃', 'Elke', 2205],
      ['-', 'Farid', 2306],
    ],
    groups: { DO: ['Annika', 'Boris', 'Cyril'], '': ['Dmitri', 'Elke'], '-': ['Farid'] },
  },
  {
    name: 'a label on a row of its own',
    rows: [HEAD, ...[NORTH, SOUTH].flatMap((rows) => [[rows[0][0]], ...rows.map(([, ...rest]) => [null, ...rest])])],
    answers: { blank_keys: 'fill' },
  },
  {
    name: 'a printed report',
    rows: [
      ...[['Sales for March', null, 'Page 1 of 2'], HEAD, ...NORTH, SOUTH[0], []],
      ...[['Sales for March', null, 'Page 2 of 2'], HEAD, ...SOUTH.slice(1), ['Total', null, 25221]],
    ],
  },
  {
    name: 'a printed report with page numbers at the foot',
    rows: [['Müük'], HEAD, ...NORTH, ['Lk 1 / 2'], [], ['Müük'], HEAD, ...SOUTH, ['Lk 2 / 2']],
  },
  {
    name: 'a printed report with two lines of titles',
    rows: [NORTH, SOUTH].flatMap((rows, at) => [
      ['Acme Supplies', null, `Page ${at + 1} of 2`],
      ['02/04/2026 09:14', 'Invoice register'],
      HEAD,
      ...rows,
      [],
    ]),
  },
  {
    name: 'weekdays under the days',
    rows: [['Region', 'Rep', ...DAYS], [null, null, ...'三四五六日一二三'], ...marked(DAYS)],
  },
  {
    name: 'dates under the weekdays',
    rows: [
      ['Region', 'Rep', 'Mo', 'Di', 'Mi', 'Do', 'Fr'],
      [null, null, '06.04.', '07.04.', '08.04.', '09.04.', '10.04.'],
      ...marked(DAYS.slice(0, 5)),
    ],
  },
  {
    name: 'a month over days over weekdays',
    rows: [['Region', 'Rep', 'April'], [null, null, ...DAYS], [null, null, ...'WTFSSMTW'], ...marked(DAYS)],
  },
  {
    name: 'averages under each group',
    rows: [HEAD, ...NORTH, ['North', 'Average', 1202], ...SOUTH, ['South', 'Average', 7205]],
  },
  {
    name: 'posts over lines to sign on',
    rows: [...TABLE, [], ['Koostas', 'Kontrollis', 'Kinnitas'], ['______', '______', '______']],
  },
  { name: 'two exports joined', rows: [HEAD, ...NORTH, HEAD, ...SOUTH] },
  { name: 'pasted with its code fence', rows: [['```csv'], HEAD, ...NORTH, ...SOUTH, ['```']] },
  { name: 'a rule under the header', rows: [HEAD, ['------', '---', '------'], ...NORTH, ...SOUTH] },

  { name: 'bands', rows: [STAFF_HEAD, ['Department: Sales'], ANN, BO, ['Department: Legal'], DI, ED, FI], ...STAFF },
  {
    name: 'bands with subtotals',
    rows: [
      STAFF_HEAD,
      ['Osakond: Müük'],
      ANN,
      BO,
      ['Kokku', null, 3350],
      [],
      ['Osakond: Õigus'],
      DI,
      ED,
      FI,
      ['Kokku', null, 16610],
    ],
    ...STAFF,
  },
  {
    name: 'sections that each have a title and the header',
    rows: [['Department: Sales'], STAFF_HEAD, ANN, BO, [], ['Department: Legal'], STAFF_HEAD, DI, ED, FI],
    ...STAFF,
  },

  {
    name: 'a payroll',
    rows: [
      ['2026年3月工资表'],
      ['单位：元', null, null, null, '日期：2026年3月31日'],
      PAY_HEAD,
      ...PAY,
      ['合计', null, null, 23400, 2300, 25700],
      ['制表：', null, '审核：', null, '批准：'],
    ],
    ...PAYROLL,
  },
  {
    name: 'a payroll with subtotals',
    rows: [
      PAY_HEAD,
      ...PAY.slice(0, 2),
      [null, '销售部 小计', null, 11300, 1250, 12550],
      ...PAY.slice(2),
      [null, '财务部 小计', null, 12100, 1050, 13150],
      [null, '总计', null, 23400, 2300, 25700],
    ],
    ...PAYROLL,
  },
  {
    name: 'numbered headings',
    rows: [PAY_HEAD, ['一', '一线岗位'], ...PAY.slice(0, 2), ['二', '后台岗位'], ...PAY.slice(2)],
    ...PAYROLL,
  },
  {
    name: 'numbered headings with the sums of their groups',
    rows: [
      PAY_HEAD,
      ['一', null, '一线岗位', 11300, 1250, 12550],
      ...PAY.slice(0, 2),
      ['二', null, '后台岗位', 12100, 1050, 13150],
      ...PAY.slice(2),
    ],
    ...PAYROLL,
  },
  {
    name: 'headings of a code and a name',
    rows: [PAY_HEAD, [4100, null, '一线岗位'], ...PAY.slice(0, 2), [], [4200, null, '后台岗位'], ...PAY.slice(2)],
    ...PAYROLL,
  },
  {
    name: 'a header in two languages',
    rows: [PAY_HEAD, ['No.', 'Dept.', 'Name', 'Base pay', 'Bonus', 'Net'], ...PAY],
    ...PAYROLL,
  },
  {
    name: 'boxes for seals under a note',
    rows: [
      PAY_HEAD,
      ...PAY,
      [],
      ['※金額は税込です。'],
      [null, null, null, '部長', '課長', '担当'],
      [null, null, null, '印', '印', '印'],
    ],
    ...PAYROLL,
  },
  { name: 'a row that numbers the columns', rows: [PAY_HEAD, ['甲', '乙', '丙', 1, 2, '3=1+2'], ...PAY], ...PAYROLL },
  {
    name: 'a line to sign',
    rows: [PAY_HEAD, ...PAY, [], [null, 'Parengė', null, '(parašas)', null, '(vardas)']],
    ...PAYROLL,
  },
  {
    name: 'a narrower table under a total and a title',
    rows: [
      PAY_HEAD.slice(1, 5),
      ...PAY.map((row) => row.slice(1, 5)),
      ['合计', null, 23400, 2300],
      [],
      ['往年欠款'],
      ['单位', '经办', '欠款'],
      ['远东', '戊五', 650],
      ['恒达', '己六', 390],
    ],
    ...PAYROLL,
    answers: { surroundings: 'drop' },
    lastRow: 5,
  },
  { name: 'pay slips with the header above each', rows: PAY.flatMap((row) => [PAY_HEAD, row, []]), ...PAYROLL },

  { name: 'only words', rows: [['Contacts'], ...CONTACTS], ...TEAMS },
  { name: 'only words, and a note', rows: [...CONTACTS, [], ['Please keep this list up to date.']], ...TEAMS },
];

export const LAYOUTS = LIST.map((layout) => ({ by: 'Region', id: 'Rep', groups: GROUPS, answers: {}, ...layout }));
