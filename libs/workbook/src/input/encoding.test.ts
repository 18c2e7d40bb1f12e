import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { QuestionRaised, render, text } from '#contract';
import { csv, questionOf } from '../../../../test/support/books/index.js';
import { rowsOfUpload, readShown } from '../testing/read.js';

const LISTS = [
  ['gbk', '姓名 张三 李四 王芳 赵磊 陈静 财务部 销售部 北京 上海 广州'],
  ['big5', '姓名 陳怡君 林志明 黃淑芬 張家豪 財務部 業務部 台北 高雄'],
  ['shift_jis', '氏名 佐藤太郎 鈴木花子 田中さくら 渡辺ミカ 営業部 総務部 東京 大阪'],
  ['euc-kr', '이름 김민준 이서연 박지호 영업부 재무부 서울 부산'],
  ['windows-1251', 'Имя Иванов Петрова Фёдоров Склад Касса Москва Казань'],
  ['windows-1250', 'Dział Paweł Zając Michał Wiśniewski Sprzedaż Księgowość Wrocław Łódź'],
  ['windows-1250', 'Jméno Dvořák Černý Růžička Šťastný Účtárna Plzeň'],
  ['windows-1254', 'Şube Yılmaz Şahin Öztürk Doğan Satış İstanbul'],
  ['windows-1253', 'Όνομα Παπαδόπουλος Νικολάου Μαρία Πωλήσεις Αθήνα'],
  ['windows-1252', 'Büro Müller Schäfer Weiß Größe München Köln'],
  ['windows-1252', 'Hélène François Benoît Comptabilité Besançon Orléans'],
  ['windows-1252', 'Sección José Núñez García Almacén Málaga'],
  ['windows-1250', 'Bacău Călin Marfă Vânzări Rădulescu Plată'],
  ['windows-1252', 'João Guimarães Covilhã Produção Gestão'],
  ['euc-jp', '氏名 佐藤太郎 鈴木花子 田中さくら 渡辺ミカ 営業部 総務部 東京 大阪 山田一郎 高橋 経理課'],
  ['macroman', 'Büro Müller Schäfer Weiß München Köln'],
].map(([encoding, words]) => ({ encoding, words: words.split(' ') }));

const rowsOf = (words) => [['id', 'name'], ...words.map((word, at) => [`${at + 1}`, word])];

/** The rows as they are read at once, or after the answer of someone who picks the sample that they can read. */
async function readByItsOwner(file, words) {
  try {
    return await readShown(file);
  } catch (error) {
    if (!(error instanceof QuestionRaised)) throw error;
    const isReadable = ({ label }) => label.params.sample.split(', ').every((word) => words.includes(word));
    const readable = error.question.choices.filter(isReadable);
    expect(readable).toHaveLength(1);
    return readShown(file, { encoding: readable[0].value });
  }
}

it('a short list in any usual encoding is read right, or asked about with a sample that settles it', async () => {
  const list = fc
    .constantFrom(...LISTS)
    .chain(({ encoding, words }) =>
      fc.record({ encoding: fc.constant(encoding), words: fc.shuffledSubarray(words, { minLength: 1 }) }),
    );
  const property = fc.asyncProperty(list, async ({ encoding, words }) => {
    expect(await readByItsOwner(csv(rowsOf(words), { encoding }), words)).toEqual(rowsOf(words));
  });
  await fc.assert(property, { seed: 1250, numRuns: Number(process.env.RUNS ?? 150) });
});

describe('there is no question', () => {
  it.each(['utf-8', 'utf-16le', 'utf-16be'])('in %s, with or without a mark', async (encoding) => {
    for (const { words } of [
      ...LISTS,
      { words: ['Ann', 'Bob', 'Cy'] },
      { words: ['5 μΩ', '20 °C', 'Да', 'm²', '±½'] },
    ]) {
      for (const bom of [true, false])
        expect(await readShown(csv(rowsOf(words), { encoding, bom }))).toEqual(rowsOf(words));
    }
  });

  it.each([...LISTS.slice(0, 5), ...LISTS.slice(8, 11)])(
    'for a whole list in $encoding',
    async ({ encoding, words }) => {
      expect(await readShown(csv(rowsOf(words), { encoding }))).toEqual(rowsOf(words));
    },
  );

  it('where a cell holds a web page that names another encoding', async () => {
    const rows = rowsOf(['<meta charset=windows-1252>', 'Zoë']);
    expect(await readShown(csv(rows))).toEqual(rows);
  });
});

it.each(['да', 'м'])('the one word %s in Windows-1251 is not taken for Western accents', async (word) => {
  const { choices } = await questionOf(rowsOfUpload(csv(rowsOf([word]), { encoding: 'windows-1251' })));
  expect(choices).toContainEqual({
    value: 'windows-1251',
    label: text('choice_encoding', { sample: word, encoding: 'windows-1251' }),
  });
});

it.each(['郑伟', '谢伟', '毛伟'])('%s in GBK is not taken for the UTF-8 that it also is', async (name) => {
  expect(await readByItsOwner(csv(rowsOf([name]), { encoding: 'gbk' }), [name])).toEqual(rowsOf([name]));
});

it('the first accent may come far down, and the one that decides further still', async () => {
  const filler = Array(10_000).fill('Ann');
  const words = [...filler, 'Kraków', ...filler, 'Wrocław', 'Zając'];
  expect((await readByItsOwner(csv(rowsOf(words), { encoding: 'windows-1250' }), words)).at(-1)[1]).toBe('Zając');
});

it.each([10, 20_000])('asks rather than lose characters where %i rows in UTF-8 end in GBK', async (count) => {
  const file = Buffer.concat([csv(rowsOf(Array(count).fill('北京市'))), iconv.encode('0,张三\r\n', 'gbk')]);
  const { option, choices } = await questionOf(rowsOfUpload(file));
  expect([option, choices[0].value]).toEqual(['encoding', 'utf-8']);
});

it('an unknown encoding is refused', async () => {
  await expect(rowsOfUpload('a,b\n', { encoding: 'klingon' })).rejects.toMatchObject({ code: 'invalid_option' });
});

describe('a declared encoding', () => {
  const page = (head, word) => `<html><head>${head}</head><table><tr><td>id<td>${word}</table>`;

  it.each([
    ['<meta http-equiv="Content-Type" content="text/html; charset=windows-1251">', 'windows-1251', 'Юг'],
    ["<title>x</title><META CHARSET='ISO-8859-9'>", 'iso-8859-9', 'Doğan'],
    ['<meta charset=gb2312>', 'gbk', '喆'],
    ['<meta charset="iso-8859-1">', 'windows-1252', '5 €'],
    ['<meta charset="utf-16">', 'utf-8', '北京'],
    ['<meta charset="utf-8">', 'gbk', '北京市财务部'],
  ])('is obeyed where it can be true: %s', async (head, encoding, word) => {
    expect(await readShown(iconv.encode(page(head, word), encoding))).toEqual([['id', word]]);
  });

  it('is obeyed in Excel 2003’s XML', async () => {
    const xml = `<?xml version="1.0" encoding="windows-1250"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">
      <Worksheet ss:Name="a"><Table><Row><Cell><Data ss:Type="String">Kępa</Data></Cell></Row></Table></Worksheet></Workbook>`;
    expect(await readShown(iconv.encode(xml, 'windows-1250'))).toEqual([['Kępa']]);
  });

  it('is asked about where the page is in UTF-8 as well', async () => {
    const { choices } = await questionOf(rowsOfUpload(page('<meta charset=windows-1252>', 'Zoë')));
    expect(choices.map(({ label }) => render(label, 'en'))).toEqual([
      'ZoÃ« — Windows-1252 (Western European)',
      'Zoë — UTF-8',
    ]);
    expect(render(choices[0].label, 'zh')).toBe('ZoÃ« — Windows-1252 (西欧)');
  });
});
