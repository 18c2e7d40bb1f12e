import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { csv, entriesOf } from '../support/books/index.js';
import { split } from './parts.js';
import { report } from './report/index.js';
import { SPOTS } from './report/spots.js';

const NAMES = [
  'Annika',
  'Boris Lindqvist',
  'Çağla',
  'Дмитрий',
  '欧阳锋',
  'Zoë',
  'Ngozi',
  'さくら',
  'Þórunn',
  'Mustafa',
];
const REGIONS = ['Uusimaa', 'Lappi', '华东'];
const inArabicDigits = (amount: number): string => String(amount).replace(/\d/g, (digit) => '٠١٢٣٤٥٦٧٨٩'[+digit]);

/** Each gives the secret as it is written, and a text with it. Most of the wordings are in no lexicon. */
const TELLINGS = [
  ({ marker }) => [marker, `${marker} on sairauslomalla.`],
  ({ marker }) => [marker.toUpperCase(), `Dikkat: ${marker.toUpperCase()} ayrıldı`],
  ({ marker }) => [marker, `请联系${marker}确认`],
  ({ region }) => [region, `Hongera kwa ${region}!`],
  ({ price }) => [String(price), `Paras kauppa oli ${price} euroa`],
  ({ price }) => [price.toLocaleString('de'), `Najwyższa kwota: ${price.toLocaleString('de')} zł`],
  ({ price }) => [inArabicDigits(price), `أعلى سعر ${inArabicDigits(price)}`],
  (_, total) => [total.toLocaleString('en'), `Jumla ni ${total.toLocaleString('en')}`],
];

const sales = fc
  .tuple(fc.shuffledSubarray(NAMES, { minLength: 5 }), fc.infiniteStream(fc.constantFrom(...REGIONS)))
  .map(([names, regions]) =>
    names.map((marker, id) => {
      const region = id < 2 ? REGIONS[id] : regions.next().value;
      return { id, region, marker, quantity: id + 2, price: 70_001 + id * 137 };
    }),
  );
const plant = fc.record({ about: fc.nat(), telling: fc.constantFrom(...TELLINGS) });
const SETTINGS = { seed: 20_260_214, numRuns: 30, endOnFailure: true };
const OPTIONS = { sheet: 'Sales', surroundings: 'drop' } as const;

function told(all, { about, telling }) {
  const sale = all[about % all.length];
  const total = all.reduce((sum, { quantity, price }) => sum + quantity * price, 0);
  const [secret, text] = telling(sale, total);
  return { secret, text, owner: telling === TELLINGS.at(-1) ? undefined : sale.region };
}

const textOf = (part: Buffer): string =>
  part[0] === 0x50
    ? decodeURIComponent(
        Object.values(entriesOf(part))
          .join('\n')
          .replace(/%(?![\dA-F]{2})/g, ''),
      )
    : String(part);

function expectNoLeak(parts: Record<string, Buffer>, all, secrets): void {
  expect(Object.keys(parts)).toHaveLength(new Set(all.map(({ region }) => region)).size);
  for (const [file, part] of Object.entries(parts)) {
    const [text, region] = [textOf(part), file.replace(/\.\w+$/, '')];
    expect(secrets.filter(({ secret, owner }) => owner !== region && text.includes(secret))).toEqual([]);
    expect(all.filter(({ marker }) => text.includes(marker))).toEqual(all.filter((sale) => sale.region === region));
  }
}

describe('no part holds another’s secret', () => {
  it.each(Object.entries(SPOTS))('from %s, where a harmless text stays', async (_, spot) => {
    const [all] = fc.sample(sales, { seed: SETTINGS.seed, numRuns: 1 });
    for (const telling of [TELLINGS[0], TELLINGS[7]]) {
      const planted = told(all, { about: 1, telling });
      const source = report([(draft) => spot(draft, planted.text)], all);
      expect(textOf(source)).toContain(planted.secret);
      expectNoLeak((await split(source, OPTIONS)).parts, all, [planted]);
    }
    const { parts } = await split(report([(draft) => spot(draft, 'Luottamuksellinen')], all), OPTIONS);
    expect(textOf(parts['Uusimaa.xlsx'])).toContain('Luottamuksellinen');
  });

  it('from all places of a workbook at once', async () => {
    const spots = Object.values(SPOTS);
    const plants = fc.array(plant, { minLength: spots.length, maxLength: spots.length });
    const property = fc.asyncProperty(sales, plants, async (all, chosen) => {
      const secrets = chosen.map((each) => told(all, each));
      const features = spots.map((spot, at) => (draft) => spot(draft, secrets[at].text));
      expectNoLeak((await split(report(features, all), OPTIONS)).parts, all, secrets);
    });
    await fc.assert(property, SETTINGS);
  });

  it('from the lines and cells around a CSV’s table', async () => {
    const property = fc.asyncProperty(sales, fc.array(plant, { minLength: 5, maxLength: 5 }), async (all, chosen) => {
      const secrets = chosen.map((each) => told(all, each));
      const [title, touching, apart, note, last] = secrets.map(({ text }) => text);
      const rows = all.map(({ region, marker, quantity, price }) => [
        region,
        marker,
        quantity,
        price,
        quantity * price,
      ]);
      rows[0].push(touching);
      rows[1].push('', '', apart);
      const header = ['Region', 'Asiakas', 'Määrä', 'Hinta', 'Arvo'];
      const source = csv([[title], [], header, ...rows, [], [note], ['', '', last]]);
      expectNoLeak((await split(source, { surroundings: 'drop' }, 'sales.csv')).parts, all, secrets);
    });
    await fc.assert(property, SETTINGS);
  });
});
