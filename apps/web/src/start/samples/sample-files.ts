/** What the page and the build, which makes the files, both know of the samples. */

/** Each is served as `samples/<language>/<file>.xlsx`, and uploaded under this name. */
export const SAMPLE_FILES = {
  sales: { en: 'Sales report', zh: '销售报表' },
  payroll: { en: 'Payroll', zh: '工资表' },
  budget: { en: 'Budget', zh: '预算表' },
  january: { en: 'January', zh: '1月' },
  february: { en: 'February', zh: '2月' },
  march: { en: 'March', zh: '3月' },
  week1: { en: 'Sample list, week 1', zh: '示例名单（第 1 周）' },
  week2: { en: 'Sample list, week 2', zh: '示例名单（第 2 周）' },
};
export type SampleFile = keyof typeof SAMPLE_FILES;

/** The titles of the columns that are chosen in advance. */
export const SAMPLE_COLUMNS = {
  email: { en: 'Email', zh: '邮箱' },
  password: { en: 'Password', zh: '密码' },
  request: { en: 'Request', zh: '申请金额' },
};

/** That of the payroll's first person. */
export const SAMPLE_PASSWORD = 'tulip-77';

/** The budget's columns of last year's figures, and of the answers. */
export const BUDGET_LETTERS = { lastYear: 'C', request: 'D' };
