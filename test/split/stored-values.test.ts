/** What a split stores in a summary is what LibreOffice works out there, on workbooks that are made up at random. */
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rowsOf } from '../support/books/index.js';
import { recalculated } from '../support/office.js';
import { lacks } from '../support/programs.js';
import { split } from './parts.js';
import { Draft, DraftFile, MAIN, TYPES } from './report/index.js';

const STALE = 987_654_321;
const TITLES = ['Region', 'Account', 'Day', 'Units', 'Amount', 'Status'];
const ACCOUNTS = ['Travel', 'Software', 'Training', '差旅费'];

const line = fc.tuple(
  fc.constantFrom('North', 'South', 'East'),
  fc.constantFrom(...ACCOUNTS, 'travel'),
  fc.integer({ min: 0, max: 500 }).map((days) => new Date(Date.UTC(2025, 10, 1 + days))),
  fc.integer({ min: 0, max: 9 }),
  fc.integer({ min: -50_000, max: 900_000 }).map((cents) => cents / 100),
  fc.constantFrom('Open', 'Paid', 'Paid late', null),
);

/** A word in braces is replaced by one of its kind. The columns of one formula are all spelled in one way. */
const FORMULAS = `
  SUMIFS({Amount},{Account},{account},{Day},">="&{date})
  SUMIFS({Amount},{Status},{status},{Units},{limit})
  SUMIF({Account},{account},{Units})+SUMIF({Amount},{limit})
  COUNTIFS({Account},{account},{Status},{status})
  COUNTIFS({Day},">"&{date},{Day},"<="&EOMONTH({date},{small}))
  COUNTIF({Units},{small})&" of "&COUNT({Units})
  IFERROR(AVERAGEIFS({Amount},{Account},{account},{Units},{limit}),"none")
  AVERAGEIF({Status},{status},{Amount})
  _xlfn.MAXIFS({Amount},{Account},{account})-_xlfn.MINIFS({Amount},{Status},{status})
  SUM(SUMIFS({Amount},{Status},{"Open","Paid"}))
  ROUND({figure}/{small},{small}-3)
  ROUNDUP({figure},1)+ROUNDDOWN({figure}/7,2)+INT({figure})+MOD({figure},{small}+1)
  IF({figure}>{figure},"over",IF(AND({figure}>0,NOT({figure}>9000)),{figure},"under"))
  _xlfn.IFS({figure}>20000,"high",OR({figure}<0,{small}=2),"low",TRUE,CHOOSE({small}+1,"a","b","c","d","e"))
  {figure}*VLOOKUP({account},Rates!$A$2:$B$5,2,FALSE)
  VLOOKUP(ABS({figure}),Rates!$D$2:$E$4,2)
  LOOKUP(ABS({figure}),Rates!$D$2:$D$4,Rates!$E$2:$E$4)&HLOOKUP("Rate",Rates!$A$1:$B$5,1+MIN(3,{small})+(0=COUNT({Units})),0)
  _xlfn.XLOOKUP({account},{Account},{Amount},"none")
  _xlfn.XLOOKUP({account},{Account},{Day},0,0,-1)
  _xlfn.XLOOKUP(ABS({figure}),Rates!$D$2:$D$4,Rates!$E$2:$E$4,"top",1)&{figure}
  INDEX({Account},MATCH(MAX({Amount}),{Amount},0))
  _xlfn.IFNA(INDEX({Amount},MATCH({status},{Status},0)),-1)
  INDEX(Rates!$A$2:$B$5,MATCH({account},Rates!$A$2:$A$5,0),2)*{figure}*Uplift
  IFERROR(LARGE({Amount},{small}+1)-SMALL({Units},2),0)+RANK(MIN({Amount}),{Amount})
  SUMPRODUCT(({Account}={account})*({Units}>{small}),{Amount})
  SUMPRODUCT(--(MONTH({dates})={small}+1),--(YEAR({dates})=2026))
  SUMPRODUCT(1/COUNTIF({accounts},{accounts}))
  YEAR(MAX({Day}))*100+MONTH(MIN({Day}))+DAY(EDATE(MAX({Day}),-{small}))/100
  WEEKDAY(MAX({Day}),2)&"/"&WEEKNUM(MIN({Day}))&"/"&_xlfn.ISOWEEKNUM(MAX({Day}))
  NETWORKDAYS(MIN({Day}),MAX({Day}))+DATEDIF(MIN({Day}),MAX({Day}),"m")+_xlfn.DAYS(MAX({Day}),{date})
  TEXT(MAX({Day}),"yyyy-mm-dd")&": "&TEXT({figure},"#,##0.00")&" "&TEXT({figure}/100000,"0.0%")
  UPPER(LEFT({text},3))&MID({text},2,{small})&RIGHT({text},2)&LEN({text})
  TRIM(SUBSTITUTE({text}&"  x ","a","o"))&IFERROR(FIND("a",{text}),0)&IFERROR(SEARCH("T",{text}),0)
  _xlfn.TEXTJOIN(", ",TRUE,{accounts})&_xlfn.CONCAT(PROPER({text}),"!")
  SUBTOTAL(109,{Amount})/COUNTA({accounts})+COUNTBLANK({statuses})
  _xlfn.LET(_xlpm.all,{figure},IF(ISNUMBER(_xlpm.all),_xlpm.all*2,0))`
  .trim()
  .split(/\n */);

/** `pick` gives one of some choices. */
function spelled(template, last, pick) {
  const inTable = (title) => `Lines[${title}]`;
  const letterOf = (title) => 'ABCDEF'[TITLES.indexOf(title)];
  const column = pick([
    inTable,
    (title) => `Sales!$${letterOf(title)}$2:$${letterOf(title)}$${last}`,
    (title) => `Sales!${letterOf(title)}:${letterOf(title)}`,
  ]);
  const words = {
    ...Object.fromEntries(TITLES.map((title) => [title, () => column(title)])),
    dates: () => inTable('Day'),
    accounts: () => inTable('Account'),
    statuses: () => inTable('Status'),
    account: () => pick([...ACCOUNTS.map((name) => `"${name}"`), '"SOFTWARE"', 'Rates!$A$2']),
    status: () => pick(['"Open"', '"paid"', '"Paid*"', '"*late"', '"P?id"']),
    limit: () => pick(['">3"', '"<=5"', '"<>0"', '">="&2', '4']),
    small: () => pick(['0', '1', '2', '3', '4']),
    date: () => pick(['DATE(2026,1,31)', 'DATE(2026,14,1)', 'DATE(2025,12,0)']),
    text: () => `INDEX(${inTable('Account')},1)`,
    figure: () => `${pick(['SUM', 'AVERAGE', 'MAX', 'MIN', 'MEDIAN'])}(${column('Amount')})`,
  };
  return template.replace(/\{(\w+)\}/g, (_, word) => words[word]());
}

function bookOf(lines, choices) {
  let next = 0;
  const pick = (some) => some[choices[next++ % choices.length] % some.length];
  const last = lines.length + 1;
  const formulas = [...FORMULAS, ...FORMULAS].map((template) => spelled(template, last, pick));
  const draft = new Draft([]);
  draft.rows.splice(0, 2, TITLES, ...lines);
  const columns = TITLES.map((name, at) => `<tableColumn id="${at + 1}" name="${name}"/>`).join('');
  const table = `<table xmlns="${MAIN}" id="1" name="Lines" displayName="Lines" ref="A1:F${last}"><tableColumns>${columns}</tableColumns></table>`;
  draft.sheet.add(
    'tableParts',
    `<tablePart r:id="${draft.sheet.link('table', new DraftFile('xl/tables/table1.xml', `${TYPES}.spreadsheetml.table+xml`, table))}"/>`,
  );
  draft.book.add('definedNames', '<definedName name="Uplift">1+0.5</definedName>');
  const bands = [
    [0, 'small'],
    [1_000, 'usual'],
    [8_000, 'large'],
  ];
  draft.addSheet('Rates', [
    ['Account', 'Rate', null, 'From', 'Band'],
    ...ACCOUNTS.map((name, at) => [name, 1 + at / 8, null, ...(bands[at] ?? [])]),
  ]);
  draft.addSheet(
    'Summary',
    formulas.map((formula) => [{ formula, value: STALE }]),
  );
  return { book: draft.bytes(), formulas };
}

const isSame = (one, other) =>
  typeof one === 'number' && typeof other === 'number'
    ? Math.abs(one - other) <= 1e-9 * Math.max(1, Math.abs(one))
    : one === other;

describe.skipIf(lacks('libreoffice'))('a summary’s stored values', () => {
  it('are all there, and are those of LibreOffice’s recalculation', async () => {
    const inputs = fc.tuple(
      fc.array(line, { minLength: 20, maxLength: 60 }),
      fc.infiniteStream(fc.noBias(fc.nat(999))),
    );
    const cases = [];
    for (const [lines, stream] of fc.sample(inputs, { seed: 20_270_104, numRuns: 5 })) {
      const { book, formulas } = bookOf(lines, [...stream.take(499)]);
      // The accounts that are typed into the formulas may be only one part's by chance, and the gate is not on trial.
      const { parts } = await split(book, {
        sheet: 'Sales',
        sheet_roles: { Rates: 'keep', Summary: 'recompute' },
        doubtful: 'keep',
      });
      cases.push(...Object.values(parts).map((part) => ({ part, formulas })));
    }
    const saved = await recalculated(cases.map(({ part }) => part));
    const compared = cases.flatMap(({ part, formulas }, nth) => {
      const [stored, calculated] = [part, saved[nth]].map((book) => rowsOf(book, 'Summary'));
      return formulas.map((formula, at) => ({ formula, stored: stored[at]?.[0], calculated: calculated[at]?.[0] }));
    });
    expect(compared.length).toBeGreaterThan(1_000);
    expect(compared.filter(({ stored, calculated }) => stored === undefined || !isSame(stored, calculated))).toEqual(
      [],
    );
  });
});
