import { expect, it } from 'vitest';
import { patched, xlsx } from '../../../../test/support/books/index.js';
import { keyOf, numberFormatOf, showNumber } from '../index.js';
import { readShown } from '../testing/read.js';

it.each([
  'Mia\u00a0Holt',
  'Mia\u202fHolt',
  'Mia\u2009Holt',
  'Mia Holt\u200b',
  '\ufeffMia Ho\u00adlt ',
  'Mia\u200d Holt',
  '\u202aMia Holt\u202c',
])('a key that only looks like Mia Holt is that key (%#)', (key) => expect(keyOf(key)).toBe('Mia Holt'));

it.each(['می\u200cروم', '👩\u200d💻', 'm²'])('the key %s keeps what shows', (key) => expect(keyOf(key)).toBe(key));

const FIRST_OF_APRIL_2024 = 45_383;

it.each([
  [58, '<name val="游ゴシック"/><charset val="128"/>', '2024年4月1日'],
  [57, '<name val="ＭＳ Ｐゴシック"/>', '2024.4.1'],
  [56, '<name val="Arial"/></font><font><name val="x"/><charset val="128"/>', '4月1日'],
  [55, '<name val="Meiryo UI"/>', '2024年4月'],
  [58, '<name val="新細明體"/><charset val="136"/>', '2024年4月1日'],
  [55, '<name val="맑은 고딕"/>', '2024-04-01'],
  [57, '<name val="宋体"/><charset val="134"/></font><font><name val="MS Gothic"/>', '2024年4月'],
  [58, '<name val="Calibri"/>', '4月1日'],
  [56, '<name val="Calibri"/>', '2024-04-01'],
])('the built-in format %i with the font %s shows %s', async (id, font, shown) => {
  const book = patched(xlsx([[{ value: FIRST_OF_APRIL_2024, format: 'yyyy' }]]), {
    'xl/styles.xml': (xml) =>
      xml
        .replace(/<fonts.*<\/fonts>/, `<fonts><font>${font}</font></fonts>`)
        .replace(/(?<=<xf numFmtId=")[1-9]\d+/g, id),
  });
  expect(await readShown(book)).toEqual([[shown]]);
});

it.each([
  ['[$-411]ggge"年"m"月"d"日"', '2024年4月1日'],
  ['[$-411]GGGE\\年M\\月D\\日', '2024年4月1日'],
  ['[$-30411]GEE\\.MM\\.DD', '2024.04.01'],
  ['0.0E+00" E"', '4.5E+04 E'],
])('the format %s shows %s', (pattern, shown) => {
  expect(showNumber(FIRST_OF_APRIL_2024, numberFormatOf(pattern))).toBe(shown);
});
