import { describe, expect, it } from 'vitest';
import { csv, csvRowsOf, rowsOf, xlsx } from '../support/books/index.js';
import { split } from './parts.js';

const NAMES = ['Annika', 'Boris Lindqvist', 'Çağla', 'Дмитрий', '欧阳锋', 'Zoë'];
const REGIONS = ['Uusimaa', 'Lappi'];

describe.each([
  ['xlsx', xlsx, rowsOf],
  ['csv', csv, csvRowsOf],
])('a plain report as %s asks nothing and loses no word', (extension, saved, read) => {
  it.each([
    ['Myyntiraportti, tammikuu 2026', 'Yksikkö: tuhatta euroa', 'Hinnat eivät sisällä arvonlisäveroa.', 'Laatija:'],
    ['Báo cáo doanh thu quý 1 năm 2026', 'Ngày 31 tháng 3 năm 2026', 'Giá chưa bao gồm thuế.', 'Người lập:'],
    ['รายงานยอดขาย ปี 2569', 'วันที่ 31 มีนาคม 2569', 'หมายเหตุ: ราคาไม่รวมภาษี', 'ผู้จัดทำ:'],
    ['Értékesítési jelentés 2026. I. negyedév', '2026. március 31.', 'Az adatok ezer forintban értendők.', 'Aláírás:'],
    ['令和8年度 売上一覧表', '（単位：千円）', '※金額は税抜きです。', '作成者：'],
    ['Ripoti ya mauzo 2025/2026', 'Tarehe 31 Machi 2026', 'Maswali: piga +255 22 211 0000.', 'Sahihi:'],
    ['Umsätze KW 14/2026', 'Beträge in 1.000 €', 'Stand: 31.03.2026, 14.30 Uhr', 'Geprüft:'],
    ['Отчёт за 1 квартал 2026 г.', 'Форма № 14-Б', 'Данные на 31.03.26, в тыс. руб.', 'Подпись:'],
    [
      'Sales, week 14 of 2026',
      'Form W-2 (rev. 1.2)',
      'Questions? Call 555-0142 or write to hr@example.com.',
      'Signed:',
    ],
    ['تقرير المبيعات ٢٠٢٦', '١٥ رمضان ١٤٤٧ هـ', 'الأسعار لا تشمل الضريبة.', 'التوقيع:'],
  ])('%s', async (title, subtitle, note, signature) => {
    const rows = NAMES.map((name, at) => [REGIONS[at % 2], name, 1101 + 137 * at]);
    const source = saved([[title], [subtitle], [], ['Region', 'Nimi', 'Arvo'], ...rows, [], [note], [signature]]);
    const { parts, warnings } = await split(source, {}, `sales.${extension}`);
    expect(read(parts[`Lappi.${extension}`]).flat()).toEqual(
      expect.arrayContaining([title, subtitle, note, signature]),
    );
    expect(warnings).toEqual([]);
  });
});
