import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { define } from '../schema/definition.js';
import { Fault } from './fault.js';
import { ValueReader } from './value-reader.js';

const readerOf = (field, conventions?, more = {}) =>
  new ValueReader(define('set', { fields: [{ name: 'a', ...field }], primaryKey: [], ...more }).fields[0], conventions);

/** The value, a fault's code in angle brackets, or `?` where only the column or a person could tell. */
function read(field, entry, conventions?) {
  const reader = readerOf(field, conventions);
  const value = reader.read(entry);
  if (reader.date_order.dilemma ?? reader.decimal_mark.dilemma ?? reader.calendar.doubt) return '?';
  return value instanceof Fault ? `<${value.code}>` : value;
}

const INVALID = '<invalid_format>';
const LOST = '<digits_lost>';

/** Each case is the result, then the entries that give it. */
function expectReadings(field, cases, conventions?) {
  for (const [result, ...entries] of cases) {
    for (const entry of entries) expect([entry, read(field, entry, conventions)]).toEqual([entry, result]);
  }
}

describe('Reading a cell', () => {
  it('as text', () => {
    expectReadings({}, [
      [null, '', ' \u3000\u00a0', '\u200b', '=""'],
      ['007', '007', '\t007', '="007"', '\ufeff007\u200d'],
      ['a b\nc', 'a\u00a0b\r\nc'],
      ['é', 'e\u0301'],
      ['👩‍👧 ①（甲）', '👩‍👧 ①（甲）'],
      ['#1', '#1'],
      [INVALID, '#N/A', '#DIV/0!', '########', 'a\0b', '\ud800', '乱\ufffd'],
      [LOST, '1.10105E+17', '1,38E+11', 110105194912310020],
      ['<too_long>', 'x'.repeat(40_000)],
    ]);
  });

  it('as a number', () => {
    expectReadings({ type: 'number' }, [
      [
        '1234.56',
        1234.56,
        '1,234.56',
        '1.234,56',
        '1 234,56',
        '1\u202f234,56',
        '1’234.56',
        '１，２３４．５６',
        '¥1,234.56',
        '1234,56 €',
        '1.23456e3',
        '+01234.560',
      ],
      ['-1234.5', '(1,234.50)', '−1234.5', '-$1,234.5', '￥-1234.5'],
      ['1234567', '1,234,567', '1.234.567', '12,34,567'],
      ['35.01', '35,01'],
      ['0.125', '0,125', '0.125', '.125', '12.5%'],
      ['0.3', 0.1 + 0.2],
      ['0', '-0', '0.00', -0],
      ['0.0000001', 1e-7],
      ['1000000000000000000000', 1e21],
      ['12345678901234567.891', '12345678901234567.891'],
      ['?', '1,234', '1.234', '100.000'],
      [INVALID, '500万', '1,2,3', '12 34', '10²', '1-2', '-', '.', 'NaN', '0x10', '2021-03-04', '1e9999'],
    ]);
    expectReadings(
      { type: 'number' },
      [
        ['1.234', '1,234', 1.234],
        ['1234', '1.234'],
        [INVALID, '1.5'],
      ],
      { decimal_mark: 'comma' },
    );
  });

  it('as an amount, with its currency and its sign on either side', () => {
    expectReadings({ type: 'number' }, [
      ['-1250', '1.250,00-', '1 250,00 -', '1250-', '1.250,00- EUR', '1.250,00 €-', '(USD 1,250.00)', '- R$ 1.250,00'],
      ['-1250', 'USD -1250', '-USD 1250', '–1250', '$(1,250.00)', '-1250,-'],
      ['1250', '1.250,00+', '1.250,-', '1.250,-- €', 'Fr. 1’250.–', '1 250 Kč', '1250円', 'US$1,250.00', '₹ 1250/-'],
      ['1645.1', 'USD 1645.10', 'USD1645.10', '1645.10 USD', '1.645,10 zł', 'Rs. 1,645.10'],
      [INVALID, '100+', '-5-', '(5)-', '5 CR', '5 DR', 'ABC 5', 'USD', 'USD 5 EUR', '5万元', 'EUR 5k', '10-20'],
    ]);
  });

  it('as a whole number', () => {
    expectReadings({ type: 'integer' }, [
      ['12', 12, '12.0', '１２', '012'],
      ['9223372036854775807', '9223372036854775807'],
      ['<too_long>', '9223372036854775808'],
      [INVALID, 1.5, '1.5', 'many'],
      [LOST, 1e17, '1.23457E+17'],
    ]);
  });

  it('as a date', () => {
    expectReadings({ type: 'date' }, [
      [
        '2021-03-04',
        '2021-03-04',
        '2021/3/4',
        '2021.03.04',
        '2021年3月4日',
        '２０２１年０３月０４日 星期四',
        '2021–03–04',
        '20210304',
        20210304,
        44259,
        '44259',
      ],
      [
        '2021-03-04',
        '4 Mar 2021',
        '04-MAR-2021',
        'March 4th, 2021',
        'Thursday, 4 March 2021',
        '2021/3/4 0:00',
        '2021-03-04T23:00:00-05:00',
      ],
      ['2021-04-25', '25/04/2021', '4/25/2021', '25.04.2021'],
      ['2021-04-04', '04/04/2021'],
      ['2000-02-29', '2000-02-29'],
      ['?', '03/04/2021', '3.4.2021 10:00'],
      [
        INVALID,
        '4/3/55',
        '4-Mar-55',
        '55年3月4日',
        '2021-02-29',
        '1900-02-29',
        '2021-04-31',
        '2021-13-01',
        '2021-03',
        2021,
        202103,
        '4 Foo 2021',
        '10:30',
      ],
    ]);
  });

  it('as a moment', () => {
    expectReadings({ type: 'datetime' }, [
      [
        '2021-03-04T15:30:00',
        '2021-03-04 15:30',
        '2021-03-04T15:30:00Z',
        '2021-03-04T23:30:00+08:00',
        'Mar 4, 2021 3:30 pm',
        '2021年3月4日下午3时30分',
        44259.64583333,
      ],
      ['2021-03-04T00:05:09.120', '2021/3/4 12:05:09.12 AM'],
      [INVALID, '2021-03-04 24:30', '2021-03-04 13:00 pm', '9999-12-31T23:59-05:00'],
    ]);
  });

  it('as a date of an era', () => {
    expectReadings({ type: 'date' }, [
      ['2024-04-01', '令和6年4月1日', '令和６年４月１日（月）', 'R6.4.1', 'R06/04/01', '㋿6年4月1日 午後3時5分'],
      ['2024-04-01', '民國113年4月1日', '2024년 4월 1일', '1 Apr 2567 BE'],
      ['2019-05-01', '令和元年5月1日', 'H31.5.1'],
      ['1989-01-07', '昭和64年1月7日', 'S64.1.7'],
      [INVALID, 'R0.4.1', 'R113.4.1', 'R6.2.30', 'X6.4.1', '6.4.1', '113/04/01'],
    ]);
  });

  it('as a date of another calendar', () => {
    const date = { type: 'date' };
    expectReadings(date, [
      ['?', '25/04/2567', '2567-04-25', '29/02/2567', '1445/10/16', '1403/02/31'],
      ['2024-04-25', '25/04/2567 B.E.', '๒๕/๐๔/พ.ศ.๒๕๖๗', '25 เม.ย. 2567', '25 เมษายน พ.ศ. 2567', '25 เมษายน 2024'],
      ['9999-12-31', '9999-12-31'],
    ]);
    const buddhist = [
      ['2024-02-29', '29/02/2567', '2024-02-29'],
      [INVALID, '29/02/2568', '1445/10/16'],
    ];
    expectReadings(date, buddhist, { calendar: 'buddhist' });
    expectReadings(date, [['2024-04-25', '1445/10/16', '١٦/١٠/١٤٤٥']], { calendar: 'hijri' });
    expectReadings(date, [['2025-03-20', '۱۴۰۳/۱۲/۳۰']], { calendar: 'persian' });
    expectReadings(date, [['2499-12-31', '2499-12-31']], { calendar: 'gregorian' });
    expectReadings({ ...date, constraints: { maximum: '2500-01-01' } }, [['2024-04-25', '2024-04-25']]);
  });

  it('with a zone, which the end of a time slot is not', () => {
    const on = (...times) => times.map((time) => `2025-03-04 ${time}`);
    const slots = on(
      '14:00-16:30',
      '09:00-10:00',
      '22:00–06:00',
      '9:00-11',
      '14:00 - 16:30',
      '14:00～16:30',
      '2:00pm to 4:00pm',
    );
    expectReadings({ type: 'datetime' }, [
      [
        '2025-03-04T15:00:00',
        '2025-03-04T10:00-05:00',
        ...on('10:00:00-05', '10:00 -0500', '23:00 GMT+8', '20:30+05:30', '15:00 UTC'),
      ],
      [INVALID, ...slots, ...on('14:00:00-16:30', '10:00:00-05:20', '10:00+15:00')],
    ]);
    expectReadings({ type: 'date' }, [['2025-03-04', ...slots]]);
  });

  it('as yes or no', () => {
    expectReadings({ type: 'boolean' }, [
      ['true', 'TRUE', 'Yes', '是', 1],
      ['false', 'ｎｏ', '否', 0],
      [INVALID, 'maybe', 2],
    ]);
    expectReadings({ type: 'boolean', trueValues: ['Ja'], falseValues: ['Nein'] }, [
      ['true', 'ja'],
      [INVALID, 'yes'],
    ]);
  });

  it('in a named format', () => {
    expectReadings({ format: 'gb11643' }, [
      ['11010519491231002X', '11010519491231002x', '110105 19491231 002Ｘ', "'11010519491231002×"],
      ['<invalid_checksum>', '110105194912310021'],
      [LOST, '110105194912310000'],
      [INVALID, '110105491231002', '11010519490231002X'],
    ]);
    expectReadings({ format: 'gb32100' }, [
      ['91350100M000100Y43', '91350100m000100y43', '91350100-M000100Y4-3'],
      ['<invalid_checksum>', '91350100M000100Y44'],
      [INVALID, '91350100MOOO100Y43'],
    ]);
    expectReadings({ format: 'cn-mobile' }, [
      ['13800138000', 13800138000, '+86 138-0013-8000', '(86)13800138000', '\u202d138 0013 8000\u202c'],
      [INVALID, '12800138000', '1380013800', '13800138000/13900139000'],
    ]);
    expectReadings({ format: 'email' }, [
      ['Ann.B@example.com', 'mailto:Ann.B＠example.com'],
      [INVALID, 'a@b', 'a..b@example.com', 'a@b.cn; c@d.cn'],
    ]);
  });

  it('under constraints', () => {
    expectReadings({ constraints: { enum: ['Open', 'ab', 'AB'] } }, [
      ['Open', 'ＯＰＥＮ'],
      ['AB', 'AB'],
      ['<not_allowed>', 'Ab', 'shut'],
    ]);
    expectReadings({ constraints: { minLength: 2, maxLength: 2 } }, [
      ['𠮷野', '𠮷野'],
      [INVALID, '𠮷'],
      ['<too_long>', 'abc'],
    ]);
    expectReadings({ constraints: { pattern: 'a|b\\d' } }, [
      ['b1', 'b1'],
      [INVALID, 'ab', 'xb1', 'a\nb1'],
    ]);
    expectReadings({ type: 'number', constraints: { minimum: -0.5, maximum: '9007199254740992' } }, [
      ['-0.5', -0.5],
      ['<not_allowed>', -0.51, '9007199254740993'],
    ]);
    expectReadings({ type: 'date', constraints: { minimum: '2021-01-01' } }, [['<not_allowed>', '2020/12/31']]);
    expect(readerOf({ type: 'number' }, {}, { missingValues: ['-', '-99'] }).read(-99)).toBeNull();
  });

  it('ends for a pattern that backtracking would never finish', () => {
    expect(read({ constraints: { pattern: '(a+)+b' } }, 'a'.repeat(5000))).toBe(INVALID);
  });

  it('gives values that read as themselves, and never throws', () => {
    const typed = fc.array(fc.constantFrom(...'0123456789012,.-/: eE%()年月日T', '2021', 'mar', '\u200b'), {
      maxLength: 12,
    });
    const entries = fc.oneof(
      typed.map((parts) => parts.join('')),
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      fc.string({ unit: 'binary' }),
    );
    const types = fc.constantFrom('string', 'integer', 'number', 'boolean', 'date', 'datetime');
    const property = fc.property(types, entries, (type, entry) => {
      const reader = readerOf({ type }, { decimal_mark: 'point', date_order: 'dmy' });
      const value = reader.read(entry);
      if (typeof value === 'string' && value.length < 400) expect(reader.read(value)).toBe(value);
    });
    fc.assert(property, { seed: 4, numRuns: 3000 });
  });
});
