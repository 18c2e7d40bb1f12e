import { childrenOf, decoded, findAll, type Package, repeatedIn, type Tag, textOf } from './package.js';
import { checkSheet, type Lists } from './sheet.js';

const LONGEST_FORMULA = 8192;
const FORMULAS = /^(f|formula[12]?|definedName|calculatedColumnFormula|totalsRowFormula|Fmla[A-Z]\w+)$/;
/** Text and a table's brackets are matched only to get past them. */
const SHEET_IN_FORMULA =
  /"(?:[^"]|"")*"|#[\w/]+!|'((?:[^']|'')+)'!|\[(?:'.|[^[\]])*\](?![^\s!"'(),+*/&=<>^-]*!)|([^\s!"'(){},;+*/&=<>^%-]+)!/g;
const MAY_BE_BARE = /^(?![a-z]{1,3}\d|(rc?|c|true|false)$)[\p{L}_][\p{L}\p{N}_.]*$/iu;

function* formulaFaults(formula: string, sheets: Set<string>): Generator<string> {
  if (formula.length > LONGEST_FORMULA) yield 'a formula is too long';
  if (!formula.includes('!')) return;
  for (const match of decoded(formula).matchAll(SHEET_IN_FORMULA)) {
    const [quoted, bare] = [match.at(1), match.at(2)?.replace(/.*:/, '')];
    const name = quoted?.replaceAll("''", "'") ?? bare;
    if (name === undefined || /[[:]/.test(name)) continue;
    if (bare && !MAY_BE_BARE.test(bare)) yield `the sheet ${bare} is not quoted in ${formula}`;
    else if (!sheets.has(name.toLowerCase())) yield `there is no sheet ${name} for ${formula}`;
  }
}

function* sheetNameFaults(tabs: Tag[]): Generator<string> {
  const names = tabs.map(({ attributes }) => decoded(attributes.name));
  for (const name of names) {
    if (name.length > 31 || /^$|^history$|^'|'$|[*?:/\\[\]]/i.test(name)) yield `no sheet may be called ${name}`;
  }
  for (const name of repeatedIn(names)) yield `two sheets are called ${name}`;
  if (!tabs.some(({ attributes }) => (attributes.state ?? 'visible') === 'visible')) yield 'no sheet is visible';
}

function* nameFaults(root: Tag, tables: Tag[], sheetCount: number): Generator<string> {
  const defined = findAll(root, 'definedName').map(({ attributes }) => attributes);
  const tableNames = tables.map(({ attributes }) => attributes.displayName ?? '');
  const scoped = defined.map(({ name = '', localSheetId }) =>
    localSheetId ? `${name} of sheet ${localSheetId}` : name,
  );
  const anywhere = [...new Set(defined.map(({ name = '' }) => name.toLowerCase()))];
  for (const name of [...repeatedIn(scoped), ...repeatedIn([...anywhere, ...tableNames])]) {
    yield `two names or tables are called ${name}`;
  }
  for (const id of repeatedIn(tables.map(({ attributes }) => attributes.id ?? '')))
    yield `two tables have the id ${id}`;
  for (const { name, localSheetId } of defined) if (Number(localSheetId) >= sheetCount) yield `${name} has no sheet`;
}

function* chartFaults(area: Tag): Generator<string> {
  const axesOf = (tag: Tag): unknown[] => childrenOf(tag, 'axId').map(({ attributes }) => attributes.val);
  const plots = area.children.filter(({ name }) => name.endsWith('Chart'));
  for (const plot of plots) if (childrenOf(plot, 'ser').length === 0) yield `its ${plot.name} has no series`;
  const used = plots.flatMap(axesOf);
  if (area.children.flatMap(axesOf).some((axis) => !used.includes(axis))) yield 'an axis belongs to no chart type';
}

function countsIn(book: Package, main: string): Lists['counts'] {
  const [styles, metadata] = ['styles', 'sheetMetadata'].map((kind) => book.linked(main, kind).at(0));
  const count = (root: Tag | undefined, list: string): number => childrenOf(root, list).at(0)?.children.length ?? 0;
  for (const [index, list] of Object.entries({
    fontId: 'fonts',
    fillId: 'fills',
    borderId: 'borders',
    xfId: 'cellStyleXfs',
  })) {
    const isOutOfRange = ({ attributes }: Tag): boolean =>
      Number(attributes[index]) >= Math.max(1, count(styles, list));
    if (findAll(styles, /^(xf|cellStyle)$/).some(isOutOfRange)) book.faults.push(`styles: ${index} is out of range`);
  }
  return {
    s: Math.max(1, count(styles, 'cellXfs')),
    dxfId: count(styles, 'dxfs'),
    // These two count from 1.
    cm: count(metadata, 'cellMetadata') + 1,
    vm: count(metadata, 'valueMetadata') + 1,
  };
}

export function checkWorkbook(book: Package): void {
  const main = book.linksOf('').find(({ kind }) => kind === 'officeDocument')?.target ?? '';
  const root = book.xml(main);
  if (!root) return void book.faults.push('there is no workbook');
  const report = (path: string, faults: Iterable<string>): void => {
    for (const fault of faults) book.faults.push(`${path}: ${fault}`);
  };
  const tabs = findAll(root, 'sheet');
  const names = new Set(tabs.map(({ attributes }) => decoded(attributes.name).toLowerCase()));
  const lists: Lists = {
    strings: book.linked(main, 'sharedStrings').flatMap(({ children }) => children.map(textOf)),
    counts: countsIn(book, main),
    checkFormula: (formula, path) => report(path, formulaFaults(formula, names)),
  };

  const targets = new Map(book.linksOf(main).map(({ id, target }) => [id, target]));
  const paths = tabs.map(({ attributes }) => targets.get(attributes['r:id'] ?? '') ?? '');
  const formulaCells = new Map(tabs.map((tab, at) => [tab.attributes.sheetId, checkSheet(book, paths[at], lists)]));
  let sheetId: string | undefined;
  for (const { attributes } of book.linked(main, 'calcChain').flatMap(({ children }) => children)) {
    sheetId = attributes.i ?? sheetId;
    if (!formulaCells.get(sheetId)?.has(attributes.r ?? ''))
      report(main, [`the calcChain is stale at ${attributes.r}`]);
  }

  const tables = paths.flatMap((path) => book.linked(path, 'table'));
  report(main, [...sheetNameFaults(tabs), ...nameFaults(root, tables, tabs.length)]);
  for (const [path, document] of book.documents()) {
    for (const { text } of findAll(document, FORMULAS)) lists.checkFormula(text, path);
    for (const { attributes } of findAll(document, /^(hyperlink|sp)$/)) {
      lists.checkFormula(attributes.location ?? attributes.textlink ?? '', path);
    }
    for (const area of findAll(document, 'plotArea')) report(path, chartFaults(area));
  }
}
