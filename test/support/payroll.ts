export const PAYROLL_HEADER = ['No', 'Name', 'Mail', 'Code', 'Pay'];

export type Payslip = [no: string, name: string, mail: string, code: string, pay: number];

/** Under `PAYROLL_HEADER`. `tag` makes the addresses its own, and `raise` the month. */
export const payslips = (count: number, tag: string, raise = 0): Payslip[] =>
  Array.from({ length: count }, (_, at) => [
    `E${at + 1}`,
    `Person ${String.fromCharCode(65 + (at % 26))}${at + 1}`,
    `${tag}-${at + 1}@example.test`,
    `tulip-${7001 + at}-${tag.slice(-4)}`,
    4101 + 37 * at + raise,
  ]);
