import { expect, it } from 'vitest';
import { numeralsIn } from './numerals.js';

const figuresIn = (text) =>
  numeralsIn(text).flatMap(({ kind, start, end }) => (kind === 'figure' ? text.slice(start, end) : []));

it.each([
  ['The best deal was 7,306.', '7,306'],
  ['Pay within 30 days', '30'],
  ['Yhteensä 25 221,50 €', '25 221,50'],
  ['Saldo: -1.250,00', '-1.250,00'],
  ['CHF 1’250.–', '1’250'],
  ['₹1,25,000', '1,25,000'],
  ['USD1645', '1645'],
  ['USD 1250000000', '1250000000'],
  ['a fee of $5', '5'],
  ['$2026', '2026'],
  ['2026元', '2026'],
  ['up 4.5%', '4.5'],
  ['about 3 million', '3'],
  ['etwa 2 Mio.', '2'],
  ['5k each', '5'],
  ['约3万', '3'],
  ['500kg', '500'],
  ['المجموع ٢٥٬٢٢١', '٢٥٬٢٢١'],
  ['कुल २५२२१', '२५२२१'],
  ['รวม ๒๕๒๒๑ บาท', '๒๕๒๒๑'],
  ['合計２５２２１円', '２５２２１'],
  ['大写：陆佰叁拾元整', '陆佰叁拾'],
  ['共两万五千', '两万五千'],
  ['共十五人', '十五'],
  ['Twenty-five thousand only', 'five thousand'],
  ['Số tiền bằng chữ: Chín trăm đồng', 'Chín trăm đồng'],
  ['Kaksi miljoonaa kolmesataa kaksi tuhatta euroa', 'Kaksi miljoonaa kolmesataa kaksi tuhatta euroa'],
  ['Tavoite 250000000', '250000000'],
  ['Budget: 2000', '2000'],
  ['Paid 15 invoices 2026', '15'],
  ['Sold last week 8888', '8888'],
  ['High Street 48200', '48200'],
  ['A bonus of 1,000', '1,000'],
  ['Sold 210 of 6300', '210', '6300'],
  ['from 150-200', '150', '200'],
  ['In March 450 were sold', '450'],
  ['共46人，630元', '46', '630'],
])('finds the figures of “%s”', (text, ...figures) => {
  expect(figuresIn(text)).toEqual(figures);
});

it.each([
  'Sales, first quarter of 2026',
  'Budget 2026 EUR',
  'FY2025/26, Q1 2026 and 2026Q2',
  'Printed 2026-03-31T18:30:00+08:00',
  'Stand: 31.03.2026, 14:30 Uhr',
  '31. 3. 2026',
  '3/31/26 to 4/30',
  '03/2026 and 2026.03 and 202603 and 20260331',
  '1-31 March 2026',
  'March 15-31, 2026',
  'due on the 25th',
  '31 de marzo de 2026',
  '31. maaliskuuta 2026',
  'на 31 марта 2026 г.',
  '31-Mar-26',
  '2026年3月31日 14时30分',
  '二〇二六年十一月二十五日',
  '2026년 3월 31일',
  '令和8年3月31日',
  '31 มีนาคม 2569',
  '第15期，第 2 页 共 20 页',
  'Sivu 1 / 30',
  'Form W-2, INV-2026-0417, v2.1, #4711',
  'in 1,000s',
  "EUR '000",
  '(x 1.000)',
  '单位：万元，制表：张三',
  'Call +49 30 1234567, (555) 123-4567 or 020 7946 0958',
  '电话 138 0013 8000，010-62345678',
  '01.23.45.67.89',
  'IBAN DE89 3704 0044 0532 0130 00',
  'Plata în contul RO49 AAAA 1B31 0075 9384 0000 până la 10.04.2025.',
  'Account number 40718265',
  'Amount in words: ________',
  'All figures are in million euros unless stated',
  'Account 6222020200012345670',
  'See https://intranet.example/page/4711 or write to hr24@example.com',
  '1.1.–31.3.2026',
  'Mar ’26, Q1 26, __/__/20__',
  'Invoice no. 2026/417, Nr. 4711, 1234567-8',
  'Unit: 1,000 yen',
  'Acme, 25 High Street, Springfield, IL 62704',
  'Hauptstraße 25, 10115 Berlin',
  '中山路188号',
  'Send 3 copies within 7 days',
])('finds none in “%s”', (text) => {
  expect(figuresIn(text)).toEqual([]);
});

it('reads a number both ways where its separator may be either', () => {
  expect(numeralsIn('1.234 or 1.234,5')).toMatchObject([
    { point: 1.234, comma: 1234 },
    { point: NaN, comma: 1234.5 },
  ]);
});
