import { type StringFormat, text } from '#contract';
import { calendarDay } from './calendars.js';
import { Fault, invalid, type Value } from './fault.js';
import { DIGITS_LOST, mayBeRounded } from './rounding.js';
import { narrow } from './text.js';

const RESIDENT_WEIGHTS = [7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2];
const CREDIT_ALPHABET = '0123456789ABCDEFGHJKLMNPQRTUWXY';
const CREDIT_WEIGHTS = [1, 3, 9, 27, 19, 26, 16, 17, 20, 29, 25, 13, 8, 24, 10, 30, 28];
const EMAIL =
  /^[\p{L}\p{N}!#$%&'*+/=?^_`{|}~-]+(\.[\p{L}\p{N}!#$%&'*+/=?^_`{|}~-]+)*@([\p{L}\p{N}-]+\.)+[\p{L}\p{N}-]{2,}$/u;
const LONGEST_EMAIL = 254;

function weightedSum(code: string, weights: number[]): number {
  let sum = 0;
  for (let index = 0; index < weights.length; index++) sum += CREDIT_ALPHABET.indexOf(code[index]) * weights[index];
  return sum;
}

/** The 18th character of a resident id (GB 11643), from the 17 before it. */
export const residentCheck = (id: string): string => '10X98765432'[weightedSum(id, RESIDENT_WEIGHTS) % 11];

/** The 18th character of a unified social credit code (GB 32100), from the 17 before it. */
export const creditCheck = (code: string): string =>
  CREDIT_ALPHABET[(31 - (weightedSum(code, CREDIT_WEIGHTS) % 31)) % 31];

/** Without the spaces and dashes that make a code readable, or the apostrophe that keeps it text in Excel. */
const compact = (typed: string): string =>
  /^[\dA-Z]+$/.test(typed)
    ? typed
    : narrow(typed)
        .replace(/^['‘’]|[\s\p{Pd}\p{Cf}]/gu, '')
        .toUpperCase();

const wrongCheck = (code: string): Fault =>
  mayBeRounded(code) ? DIGITS_LOST : new Fault('invalid_checksum', text('cell_wrong_check'));

function residentId(typed: string): Value | Fault {
  const id = compact(typed).replace(/[×Ⅹ]$/, 'X');
  if (!/^\d{17}[\dX]$/.test(id)) return invalid(text('cell_not_resident_id'));
  const born = calendarDay(Number(id.slice(6, 10)), Number(id.slice(10, 12)), Number(id.slice(12, 14)));
  if (!born) return invalid(text('cell_no_birth_date'));
  return id[17] === residentCheck(id) ? id : wrongCheck(id);
}

function creditCode(typed: string): Value | Fault {
  const code = compact(typed);
  if (!/^[\dA-HJ-NPQRTUWXY]{18}$/.test(code)) return invalid(text('cell_not_credit_code'));
  return code[17] === creditCheck(code) ? code : wrongCheck(code);
}

const mobileNumber = (typed: string): Value | Fault =>
  /^(?:\(?(?:\+|00)?86\)?)?(1[3-9]\d{9})$/.exec(compact(typed))?.[1] ?? invalid(text('cell_not_mobile'));

function emailAddress(typed: string): Value | Fault {
  const address = narrow(typed).replace(/^mailto:/i, '');
  return address.length <= LONGEST_EMAIL && EMAIL.test(address) ? address : invalid(text('cell_not_email'));
}

/** Each gives a cleaned text in the one spelling that is stored. */
export const FORMATS: Record<StringFormat, (typed: string) => Value | Fault> = {
  email: emailAddress,
  'cn-mobile': mobileNumber,
  gb11643: residentId,
  gb32100: creditCode,
};
