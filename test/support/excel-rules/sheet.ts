import { childrenOf, decoded, findAll, type Package, repeatedIn, type Tag, textOf } from './package.js';

interface Range {
  ref: string;
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** What a sheet's cells point into. */
export interface Lists {
  strings: string[];
  counts: Record<'s' | 'dxfId' | 'cm' | 'vm', number>;
  checkFormula: (formula: string, place: string) => void;
}

const LONGEST_CELL = 32_767;
const LONGEST_TYPED_LIST = 255;

function cornerOf(ref: string): [row: number, column: number] {
  const [, letters = '', digits] = /^\$?([A-Z]*)\$?(\d*)$/.exec(ref) ?? [];
  return [Number(digits), [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0)];
}

function rangeOf(ref = ''): Range {
  const [from, to = from] = ref.split(':');
  const [[top, left], [bottom, right]] = [cornerOf(from), cornerOf(to)];
  return { ref, top, left, bottom, right };
}

function* overlapsAmong(ranges: Range[]): Generator<string> {
  let open: Range[] = [];
  for (const range of ranges.toSorted((one, other) => one.top - other.top)) {
    open = open.filter(({ bottom }) => bottom >= range.top);
    const met = open.find(({ left, right }) => left <= range.right && range.left <= right);
    if (met) yield `${met.ref} overlaps ${range.ref}`;
    open.push(range);
  }
}

/** Checks the rows as they are parsed, and remembers only what later rules need. */
class Cells {
  readonly withFormula = new Set<string>();
  /** By row and column. */
  private readonly texts = new Map<string, string>();
  private readonly masters = new Set<string | undefined>();
  private lastRow = 0;

  constructor(
    private readonly lists: Lists,
    private readonly wantedRows: Set<number>,
    private readonly fault: (fault: string) => void,
    private readonly path: string,
  ) {}

  textAt(row: number, column: number): string | undefined {
    return this.texts.get(`${row} ${column}`);
  }

  takeRow({ attributes, children }: Tag): void {
    const row = Number(attributes.r ?? this.lastRow + 1);
    if (row <= this.lastRow || row > 1_048_576) this.fault(`row ${row} is out of order`);
    if (Number(attributes.s) >= this.lists.counts.s) this.fault(`row ${row}: s is out of range`);
    this.lastRow = row;
    let lastColumn = 0;
    for (const cell of children) {
      const { r } = cell.attributes;
      const [ownRow, column] = r ? cornerOf(r) : [row, lastColumn + 1];
      if (ownRow !== row || column <= lastColumn || column > 16_384) this.fault(`cell ${r} is out of order`);
      lastColumn = column;
      const text = this.check(cell);
      if (text !== undefined && this.wantedRows.has(row)) this.texts.set(`${row} ${column}`, text);
    }
  }

  /** Gives the cell's text, if it holds text. */
  private check(cell: Tag): string | undefined {
    const { r = '', t } = cell.attributes;
    for (const index of ['s', 'cm', 'vm'] as const) {
      if (Number(cell.attributes[index]) >= this.lists.counts[index]) this.fault(`cell ${r}: ${index} is out of range`);
    }
    for (const { attributes, text } of childrenOf(cell, 'f')) {
      this.withFormula.add(r);
      this.lists.checkFormula(text, this.path);
      if (attributes.t === 'array' && attributes.ref?.split(':')[0] !== r)
        this.fault(`the array in ${r} starts elsewhere`);
      if (attributes.t !== 'shared') continue;
      if (attributes.ref && text) this.masters.add(attributes.si);
      else if (!this.masters.has(attributes.si)) this.fault(`the shared formula in ${r} has no master`);
    }

    const value = childrenOf(cell, 'v').at(0)?.text;
    let text: string | undefined;
    if (t === 'inlineStr') text = textOf(childrenOf(cell, 'is').at(0));
    else if (t === 'str') text = decoded(value);
    else if (t === 's' && value) {
      text = this.lists.strings.at(Number(value));
      if (text === undefined) this.fault(`cell ${r}: its string is out of range`);
    } else if ((t ?? 'n') === 'n' && value && !Number.isFinite(Number(value))) this.fault(`cell ${r} is no number`);
    if (text && text.length > LONGEST_CELL) this.fault(`cell ${r} is too long`);
    return text;
  }
}

function* tableFaults(table: Tag, cells: Cells): Generator<string> {
  const { ref, top, left, bottom, right } = rangeOf(table.attributes.ref);
  const [header, totals] = [table.attributes.headerRowCount ?? 1, table.attributes.totalsRowCount ?? 0].map(Number);
  if (bottom - totals < top + header) yield `table ${ref} has no data row`;
  for (const { attributes } of childrenOf(table, 'autoFilter')) {
    const filter = rangeOf(attributes.ref);
    const isSame = filter.top === top && filter.left === left && filter.right === right;
    if (!isSame || filter.bottom !== bottom - totals) yield `table ${ref} has the filter ${filter.ref}`;
  }
  const columns = findAll(table, 'tableColumn').map(({ attributes }) => attributes);
  if (columns.length !== right - left + 1) yield `table ${ref} has ${columns.length} columns`;
  for (const name of repeatedIn(columns.map(({ name }) => decoded(name)))) yield `table ${ref} has two columns ${name}`;
  for (const [nth, { name, totalsRowLabel: label }] of columns.entries()) {
    if (header && cells.textAt(top, left + nth) !== decoded(name))
      yield `the table header ${name} differs from its cell`;
    if (totals && label && cells.textAt(bottom, left + nth) !== decoded(label)) {
      yield `the totals label ${label} differs from its cell`;
    }
  }
}

function* columnFaults(sheet: Tag, { counts }: Lists): Generator<string> {
  let last = 0;
  for (const { attributes } of findAll(sheet, 'col')) {
    const { min, max, width, style } = attributes;
    if (!min) continue; // An anchor's column has the same name.
    if (!width) yield `column ${min} has no width`;
    if (Number(min) <= last) yield `column ${min} is out of order`;
    if (Number(style) >= counts.s) yield `column ${min}: style is out of range`;
    last = Number(max);
  }
}

function* validationFaults(sheet: Tag): Generator<string> {
  const rules = findAll(sheet, 'dataValidation');
  const ranges = rules.flatMap((rule) => (rule.attributes.sqref ?? childrenOf(rule, 'sqref')[0].text).split(' '));
  for (const overlap of overlapsAmong(ranges.map(rangeOf))) yield `the validation of ${overlap}`;
  for (const rule of rules) {
    const typed = findAll(rule, /^(formula1|f)$/).find(({ text }) => text.startsWith('"'));
    const entries = decoded(typed?.text).slice(1, -1).replaceAll('""', '"');
    if (rule.attributes.type === 'list' && entries.length > LONGEST_TYPED_LIST) yield 'a typed list is too long';
  }
}

function* noteFaults(book: Package, path: string): Generator<string> {
  const notes = book.linked(path, 'comments').flatMap((list) => findAll(list, 'comment'));
  const refs = notes.map(({ attributes }) => attributes.ref ?? '');
  for (const ref of repeatedIn(refs)) yield `${ref} has two notes`;
  const shapes = book
    .linked(path, 'vmlDrawing')
    .flatMap((drawing) => findAll(drawing, 'ClientData'))
    .filter(({ attributes }) => attributes.ObjectType === 'Note')
    .map((data) => String(['Row', 'Column'].map((name) => Number(childrenOf(data, name).at(0)?.text) + 1)));
  const drawn = new Set(shapes);
  for (const ref of refs) if (!drawn.has(String(cornerOf(ref)))) yield `the note on ${ref} has no shape`;
  if (shapes.length > refs.length) yield 'a shape has no note';
}

/** Gives the cells that hold a formula. */
export function checkSheet(book: Package, path: string, lists: Lists): Set<string> {
  const fault = (found: string): void => void book.faults.push(`${path}: ${found}`);
  const tables = book.linked(path, 'table');
  const tableRanges = tables.map(({ attributes }) => rangeOf(attributes.ref));
  const cells = new Cells(lists, new Set(tableRanges.flatMap(({ top, bottom }) => [top, bottom])), fault, path);
  const sheet = book.xml(path, (row) => cells.takeRow(row));
  if (!sheet) return cells.withFormula;

  const merges = findAll(sheet, 'mergeCell').map(({ attributes }) => rangeOf(attributes.ref));
  const formats = [sheet, ...tables].flatMap((owner) => findAll(owner, /./));
  const isOutOfRange = ([name, value]: [string, unknown]): boolean =>
    /dxfId$/i.test(name) && Number(value) >= lists.counts.dxfId;
  [
    ...columnFaults(sheet, lists),
    ...overlapsAmong([...merges, ...tableRanges]),
    ...tables.flatMap((table) => [...tableFaults(table, cells)]),
    ...validationFaults(sheet),
    ...noteFaults(book, path),
    ...(formats.some(({ attributes }) => Object.entries(attributes).some(isOutOfRange))
      ? ['dxfId is out of range']
      : []),
  ].forEach(fault);
  return cells.withFormula;
}
