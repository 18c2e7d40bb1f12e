import { SAMPLE_COLUMNS, SAMPLE_PASSWORD, type SampleFile } from '../src/start/samples/sample-files.js';
import type { SmallTable } from './small-table.js';
import { SAMPLE_WORDS } from './words.js';

const WORDS = {
  en: {
    people: ['Ann Abbot', 'Ben Brook', 'Cara Cole', 'Dev Dara', 'Eva Ernst', 'Finn Ford'],
    payroll: ['Pay for March', 'Name', 'Base pay', 'Bonus', 'Deductions', 'Net pay'],
    budget: ['Budget for next year', 'Team', 'Item', 'Last year'],
    teams: ['Design', 'Marketing', 'Sales', 'Support'],
    items: ['Travel', 'Training', 'Equipment'],
    report: ['Date', 'Customer', 'Region', 'Amount'],
    reports: ['Sales in January', 'Sales in February', 'Sales in March'],
    otherTitle: 'Client',
    customers: ['Alder Studio', 'Birch Clinic', 'Cedar School', 'Dune Hotel'],
    list: ['Sample list', 'Name', 'Number', 'Mobile number', 'Company'],
  },
  zh: {
    people: ['安然', '白露', '陈晨', '丁宁', '方圆', '高远'],
    payroll: ['三月工资表', '姓名', '基本工资', '奖金', '扣款', '实发工资'],
    budget: ['明年预算', '部门', '项目', '去年金额'],
    teams: ['设计部', '市场部', '销售部', '客服部'],
    items: ['差旅', '培训', '设备'],
    report: ['日期', '客户', '地区', '金额'],
    reports: ['一月销售月报', '二月销售月报', '三月销售月报'],
    otherTitle: '客户名称',
    customers: ['青松设计', '白桦诊所', '雪杉学校', '沙洲酒店'],
    list: ['示例名单', '姓名', '编号', '手机号码', '所在公司'],
  },
};
type SampleLanguage = keyof typeof WORDS;
export const SAMPLE_LANGUAGES = Object.keys(WORDS) as SampleLanguage[];

const LOGINS = [
  ['a@example.com', SAMPLE_PASSWORD],
  ['b@example.com', 'otter-31'],
  ['c@example.com', 'maple-58'],
  ['d@example.com', 'comet-94'],
];

type Content = Omit<SmallTable, 'font'>;

function payroll(language: SampleLanguage): Content {
  const [title, name, ...amounts] = WORDS[language].payroll;
  const rows = LOGINS.map((login, index) => {
    const [base, bonus, deductions] = [5200 + index * 430, 900 - index * 170, 610 + index * 55];
    return [WORDS[language].people[index], ...login, base, bonus, deductions, base + bonus - deductions];
  });
  const headers = [name, SAMPLE_COLUMNS.email[language], SAMPLE_COLUMNS.password[language], ...amounts];
  return { title, headers, rows, amounts: [3, 4, 5, 6] };
}

function budget(language: SampleLanguage): Content {
  const { teams, items } = WORDS[language];
  const [title, ...headers] = WORDS[language].budget;
  return {
    title,
    headers: [...headers, SAMPLE_COLUMNS.request[language]],
    rows: teams.flatMap((team, t) => items.map((item, i) => [team, item, 8400 + t * 1300 - i * 2700, null])),
    amounts: [2, 3],
    total: SAMPLE_WORDS[language].total,
  };
}

/** February has its columns in another order, and March another title for one. */
function report(language: SampleLanguage, month: number): Content {
  const { report, reports, otherTitle, customers } = WORDS[language];
  const { regions, total } = SAMPLE_WORDS[language];
  const ordered = <Cell>([date, customer, region, amount]: Cell[]): Cell[] =>
    month === 1 ? [date, region, customer, amount] : [date, customer, region, amount];
  const rows = customers.map((customer, index) => [
    new Date(Date.UTC(2026, month, 3 + index * 6)),
    customer,
    regions[(index + month) % 3],
    1250 + index * 415 + month * 90,
  ]);
  const headers = ordered(month === 2 ? report.with(1, otherTitle) : report);
  return { title: reports[month], headers, rows: rows.map(ordered), amounts: [3], total };
}

/** In the second week one person is new, one has moved, and one number is cut short. */
function list(language: SampleLanguage, isSecondWeek: boolean): Content {
  const { people, customers } = WORDS[language];
  const [title, ...headers] = WORDS[language].list;
  const rows = people.map((name, index) => [name, `DEMO-${index + 1}`, `1380013800${index}`, customers[index % 3]]);
  if (!isSecondWeek) return { title, headers, rows: rows.slice(0, -1) };
  rows[1][3] = customers[3];
  rows[3][2] = '1380013';
  return { title, headers, rows };
}

export const sampleTables = (language: SampleLanguage): Record<Exclude<SampleFile, 'sales'>, Content> => ({
  payroll: payroll(language),
  budget: budget(language),
  january: report(language, 0),
  february: report(language, 1),
  march: report(language, 2),
  week1: list(language, false),
  week2: list(language, true),
});
