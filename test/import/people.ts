/** Made-up people and firms. The check characters are computed here, without the product's code. */

export const PERSON_HEADER = ['姓名', '证件号码', '手机号码', '备注'];
export const ENTITY_HEADER = ['机构名称', '统一社会信用代码', '成立日期', '注册资本'];

const DAY_MS = 86_400_000;
const REGIONS = ['110105', '310104', '440305', '510107', '330106', '320102', '420111'];
const BIRTHDAYS = 19_997;

/** A different valid id for each number, in no order, as in a real register. */
export function residentId(number: number): string {
  const born = new Date(Date.UTC(1950, 0) + ((number * 7919) % BIRTHDAYS) * DAY_MS).toISOString().slice(0, 10);
  const serial = String(Math.floor(number / BIRTHDAYS) + 1).padStart(3, '0');
  const body = REGIONS[number % REGIONS.length] + born.replaceAll('-', '') + serial;
  const sum = [...body].reduce((total, digit, at) => total + Number(digit) * (2 ** (17 - at) % 11), 0);
  return body + '10X98765432'[sum % 11];
}

export function creditCode(number: number): string {
  const alphabet = '0123456789ABCDEFGHJKLMNPQRTUWXY';
  const body = `91110000MA${String(number).padStart(7, '0')}`;
  const sum = [...body].reduce((total, char, at) => total + alphabet.indexOf(char) * (3 ** at % 31), 0);
  return body + alphabet[(31 - (sum % 31)) % 31];
}

export const withWrongCheck = (code: string): string => code.slice(0, -1) + (code.endsWith('2') ? '1' : '2');

export const FULL_PERSON_HEADER = ['姓名', '证件号码', '性别', '手机号码', '所在公司', '职位', '联系地址', '备注'];

/** A person with every field filled. */
export function fullPerson(number: number): string[] {
  const pick = (choices: string | string[], stride: number): string =>
    choices[Math.floor(number / stride) % choices.length];
  return [
    pick('王李张刘陈杨黄赵周吴徐', 1) + pick('建志文国海明晓春永', 11) + pick('华伟芳军敏静强磊洋艳勇', 99),
    residentId(number),
    pick('男女', 1),
    `13${String((number * 104_729) % 1e9).padStart(9, '0')}`,
    `${pick(['华信', '远东', '中联', '恒达', '瑞丰'], 3)}第${number % 500}咨询有限公司`,
    pick(['经理', '顾问', '总监', '专员'], 7),
    `${pick(['北京市朝阳区', '上海市徐汇区', '深圳市南山区'], 1)}建设路${number % 9973}号${number % 89}室`,
    number % 5 === 0 ? '长期合作' : '',
  ];
}
