export const ORDERS = [
  ['Order', 'Region', 'Amount'],
  [1, 'North', 10],
  [2, 'South', 20],
  [3, 'North', 30],
];

const weighted = (digits, weights) => digits.reduce((sum, digit, index) => sum + digit * weights[index], 0);

/** A valid GB 11643 number, a different one for each `serial` below 336,000. */
export function idNumber(serial) {
  const two = (number) => String(number).padStart(2, '0');
  const day = Math.floor(serial / 1000);
  const body = `1101051990${two(1 + Math.floor(day / 28))}${two(1 + (day % 28))}${String(serial % 1000).padStart(3, '0')}`;
  const weights = [7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2];
  return body + '10X98765432'[weighted([...body], weights) % 11];
}

/** A valid GB 32100 code. */
export function creditCode(serial) {
  const body = `91110105${String(serial).padStart(9, '0')}`;
  const weights = [1, 3, 9, 27, 19, 26, 16, 17, 20, 29, 25, 13, 8, 24, 10, 30, 28];
  return body + '0123456789ABCDEFGHJKLMNPQRTUWXY'[(31 - (weighted([...body], weights) % 31)) % 31];
}

/** A header and `count` valid persons, whose names begin with `name`. Give each test its own range of serials. */
export const persons = (name, firstSerial, count) => [
  ['姓名', '证件号码', '手机号码', '所在公司'],
  ...Array.from({ length: count }, (_, index) => [
    `${name} ${index + 1}`,
    idNumber(firstSerial + index),
    '13800138000',
    'Acme',
  ]),
];
