import type { Row, RowView, Workbook } from '#workbook';
import type { Amount } from '../amounts.js';
import type { Span, Table } from '../table.js';
import { Headings } from './headings.js';
import { type Line, lineOf, rowsSummedBy } from './line.js';
import { RowRoles } from './row-roles.js';
import { Kind, kindOf, RowShape } from './row-shape.js';
import { wordingOfRow } from './row-wording.js';
import { RunningSums } from './running-sums.js';
import { StoredAlike } from './stored-alike.js';
import { type TotalClue, totalClueOf } from './totals.js';
import { expectedCells, UsualRecord } from './usual-record.js';

/** So many cells are kept of what is not data, above, below and beside the table. */
const MOST_CELLS_KEPT = 20_000;
/** More records than this after a total show that it was not the table's last. */
const MOST_RECORDS_AFTER_TOTAL = 200;
/** Rows of one shape that are this common are records, however short. */
const COMMON_IN_ALL = 1_000;
const COMMON_IN_A_ROW = 50;
const LONG_TABLE_ROWS = 1_000;
const MOST_ODD_ROWS = 200_000;

/** A row whose role depends on what follows it. */
export interface OddRow extends Line {
  /** An empty row stands between it and the last record. */
  afterGap: boolean;
  /** It is the header again; it looks like a record, but a total of all stands above it; or it may be a total. */
  isHeader?: boolean;
  isRecord?: boolean;
  total?: TotalClue;
  /** The sums above it, for each of its figures. */
  sumsBefore: Amount[];
}

interface Heading {
  odd: OddRow;
  /** Otherwise the row under it must be unlike the records too. */
  isSure: boolean;
}

/**
 * The pass over a sheet. A row like the records before it is a record, and nothing is kept of it but its role and its
 * sums. The few others are kept, to be judged once the whole table is known.
 */
export class RowLog {
  readonly shape: RowShape;
  readonly roles = new RowRoles();
  readonly odd: OddRow[] = [];
  readonly usual: UsualRecord;
  readonly sums: RunningSums;
  readonly headings: Headings;
  /** The first rows that are not in the table, and the first that have something beside it. */
  readonly outside = new Map<number, Row>();
  readonly beside = new Map<number, Row>();
  /** By column outside the table: its first and last filled row, from the header down. */
  readonly sideColumns = new Map<number, Span>();
  /** The rows that have nothing but cells beside the table, with the first of their columns. */
  readonly onlyBeside: [row: number, column: number][] = [];
  /** The rows at which a second header with the columns in another order stands. */
  readonly reorderedAt = new Set<number>();
  /** Under such a header: where each of the table's columns is now, or 0. */
  moves: ReadonlyMap<number, number> | undefined;

  /** Undefined where the header has figures, since its repeat could then be stored as a record is. */
  private readonly alike: StoredAlike | undefined;
  private inOther = false;
  private previous = 0;
  private lastRecord = 0;
  private afterGap = false;
  private afterTotal = false;
  /** Counts down the records after a total of all the rows above. */
  private watched = 0;
  /** The row above, if it may head another table. */
  private heading: Heading | undefined;
  /** The wording of each row above the header. */
  private titles: ReadonlySet<string> | undefined;
  private lastLine: Line | undefined;
  private readonly oddPatterns = new Map<number, number>();
  private inARow = 0;
  private readonly kept = { outside: 0, beside: 0 };

  constructor(private readonly table: Table) {
    const { left, right, firstRow } = table;
    this.headings = new Headings(table);
    this.shape = new RowShape(left, right, this.headings.titles);
    this.usual = new UsualRecord(expectedCells(table));
    this.sums = new RunningSums(left, right, firstRow);
    this.previous = this.lastRecord = firstRow - 1;
    if (!this.headings.hasNumbers) this.alike = new StoredAlike();
  }

  /** The same as giving the row to `shape` and calling `add`, but quicker in a long table. */
  addScanned(view: RowView, workbook: Workbook): void {
    const { row, column } = view;
    const { lastRow = row, totalsRow } = this.table;
    const followsRecord = this.lastRecord === row - 1 && this.watched === 0 && row <= lastRow && row !== totalsRow;
    const alike = followsRecord && row > LONG_TABLE_ROWS ? this.alike : undefined;
    const figures = alike?.figuresOf(view, workbook);
    if (!figures) {
      this.shape.takeScanned(view, workbook);
      this.add();
      if (this.lastRecord === row) alike?.learn(view, this.shape);
      return;
    }
    for (const at of figures) this.sums.addNumber(column[at], view.number(at));
    this.roles.set(row, 'data');
    this.previous = this.lastRecord = row;
  }

  /** Takes the row that `shape` has just been given. Rows must come in order. */
  add(): void {
    const { shape, table } = this;
    const { row } = shape;
    if (row >= table.headerTop && shape.outside.length > 0 && !this.inOther) this.noteBeside();
    if (row < table.headerTop) return shape.count + shape.outside.length > 0 ? this.keep('title') : undefined;
    if (row <= table.headerRow || row === table.numberingRow) return this.roles.set(row, 'header');
    if (shape.count === 0) return this.inOther && shape.outside.length > 0 ? this.keep('other') : undefined;
    if (row < table.firstRow) return this.keep('title');

    const followsOn = row === this.previous + 1;
    if (!followsOn) this.afterGap = true;
    if (!followsOn && this.previous === this.lastRecord) this.sums.startAt(row);
    if (this.isSurelyRecord(followsOn)) this.addRecord();
    else {
      const line = lineOf(shape);
      this.lookCloser(line, followsOn);
      this.lastLine = line;
    }
    this.previous = row;
  }

  private isSurelyRecord(followsOn: boolean): boolean {
    const { shape, usual } = this;
    if (this.inOther || this.heading || this.watched > 0 || this.previous !== this.lastRecord) return false;
    if (shape.row === this.table.totalsRow || (shape.figures === 0 && (!followsOn || shape.hasTellingWord)))
      return false;
    if (shape.words > 3 && shape.figures > 0 && !shape.hasTellingWord && usual.isWellKnown) return true;
    return usual.isFamiliar(shape.pattern) && (shape.words > 2 || !this.sums.mayBeSum(shape));
  }

  private addRecord(): void {
    const { row } = this.shape;
    const isBeyond = row > (this.table.lastRow ?? row);
    if (isBeyond) this.keep('stray');
    else {
      this.roles.set(row, 'data');
      this.sums.addRecord(this.shape);
    }
    this.lastRecord = row;
    this.afterGap = this.afterTotal = false;
  }

  private lookCloser(line: Line, followsOn: boolean): void {
    const { headings, table, heading } = this;
    const { row } = line;
    const isGiven = row <= (table.lastRow ?? 0);
    this.heading = undefined;
    if (headings.isRepeat(line)) {
      this.inOther = false;
      this.moves = undefined;
      this.sums.startAt(row + 1);
      return void this.addOdd(line, { isHeader: true });
    }
    const moves = headings.reordering(line);
    if (moves) {
      this.moves = moves;
      this.reorderedAt.add(row);
    } else if (heading && followsOn && line.entries.length > 1 && this.confirms(heading, line)) {
      this.odd.pop();
      this.roles.set(heading.odd.row, 'other');
      this.outside.set(heading.odd.row, heading.odd.source);
    } else if (!this.inOther) return this.lookInTable(line, isGiven);
    this.inOther = true;
    if (followsOn || line.entries.length > 1 || line.words.length === 0) this.keep('other');
    else this.addOdd(line, {});
  }

  /** Bad records look like a heading too, but the row under one is just like it, or is of another width. */
  private confirms({ odd, isSure }: Heading, line: Line): boolean {
    const isSetOff = this.afterGap || this.afterTotal || odd.words.some(({ text }) => this.headings.isTitle(text));
    if (this.usual.has(line.pattern) && 2 * odd.entries.length < line.entries.length) return false;
    if (!isSetOff && line.pattern === odd.pattern) return false;
    if (isSetOff && this.usual.isShort(odd) && line.entries.some((entry) => this.usual.misfits(entry))) return true;
    return this.usual.isForeign(line) || (isSure && (isSetOff || line.entries.length === odd.entries.length));
  }

  private lookInTable(line: Line, isGiven: boolean): void {
    const { usual, sums, table } = this;
    const total = this.totalClueOf(line);
    if (total) {
      this.addOdd(line, { total });
      if (total.strength !== 'sure') sums.addUndecided(line.figures);
      if (total.strength !== 'last')
        sums.startAt(line.row + 1, total.strength === 'sure' ? total.span?.top : undefined);
      if (total.strength !== 'sure') return;
      this.afterTotal = true;
      const mayBeOfAll = !total.isOfGroup && (total.span?.top ?? 0) <= this.roles.firstOf('data') && !usual.isUnknown;
      this.watched = mayBeOfAll ? MOST_RECORDS_AFTER_TOTAL : 0;
    } else if (!isGiven && this.headings.mayHeadAnother(line, usual, this.afterGap || this.afterTotal)) {
      this.addHeading(line, true);
    } else if (
      !isGiven &&
      this.headings.isOnlyNewWords(line, usual) &&
      !usual.has(line.pattern) &&
      !this.isCommon(line)
    ) {
      this.addHeading(line, false);
    } else if (this.isLikeRecord(line) || this.isCommon(line)) {
      if (this.watched > 0 && line.row <= (table.lastRow ?? line.row)) {
        this.watched--;
        this.addOdd(line, { isRecord: true });
        if (usual.has(line.pattern)) usual.learn(line);
      } else usual.learn(line);
      this.addRecord();
    } else {
      this.addOdd(line, {});
      sums.addUndecided(line.figures);
      if (line.figures.length === 0 || line.words.length === 1) sums.startAt(line.row + 1);
    }
  }

  /** A page's title that comes again heads no other table. */
  private addHeading(line: Line, isSure: boolean): void {
    const odd = this.addOdd(line, {});
    const { sample, headerTop } = this.table;
    this.titles ??= new Set(sample.filter(({ number }) => number < headerTop).map(wordingOfRow));
    if (!this.titles.has(wordingOfRow(line.source))) this.heading = { odd, isSure };
  }

  /** As `II | Roofing | | 1,250`, where records have a running number. Its figures may be the sums of the rows below. */
  private isNumberedGroup({ row, entries: [mark], words, figures }: Line): boolean {
    if (mark !== words.at(0) || words.length !== 2 || figures.length === 0 || mark.text.length > 4) return false;
    if (!this.usual.isUnknown) return this.usual.kindOf(mark.column) === 'figure' && this.usual.misfits(mark);
    const next = this.table.sample.find(({ number }) => number > row);
    return kindOf(next?.cells[mark.column - 1]) === Kind.Figure;
  }

  private totalClueOf(line: Line): TotalClue | undefined {
    const { firstRow, totalsRow } = this.table;
    const clue = totalClueOf(line, this.usual, this.sums, firstRow);
    if (line.row === totalsRow) return { strength: 'sure', span: { top: firstRow, bottom: totalsRow - 1 }, ...clue };
    if (!clue?.isOnlyFormula) return clue;
    // A formula that is filled down continues the one above it, and totals nothing.
    const above = this.lastLine?.row === line.row - 1 ? rowsSummedBy(this.lastLine, firstRow) : undefined;
    return above && above.bottom + 1 === clue.span?.bottom ? undefined : clue;
  }

  private isLikeRecord(line: Line): boolean {
    const { usual } = this;
    const { entries, words, figures } = line;
    const isShort = usual.isShort(line);
    const prose = words.filter((word) => usual.isProse(word));
    const isLabelled = prose.length > 0 && prose[0] === entries[0];
    if (figures.length === 0 && 2 * prose.length >= Math.max(1, words.length) && (isLabelled || isShort)) return false;
    if (isShort && this.isNumberedGroup(line)) return false;
    if (usual.isUnknown && words.length === entries.length && 2 * words.length < usual.filled) return false;
    if (usual.isUnknown)
      return !isShort || (entries.length > 1 && !isLabelled && (words.length !== 1 || line.hasDates));
    if (isLabelled && (isShort || /[:：]$/.test(prose[0].text))) return false;
    const isApart = this.afterGap || this.afterTotal;
    if (usual.has(line.pattern)) return !isApart || entries.length > 1 || !usual.isUnlike(entries[0]);
    // The first records may be the odd ones.
    if (usual.isLittleKnown && !isApart && !isShort && entries.length > 1) return true;
    if (entries.length < 2 || 3 * entries.filter((entry) => usual.misfits(entry)).length > entries.length) return false;
    if (!isApart) return !isShort || words.length > 1 || line.hasDates;
    const fits = words.length > 1 && figures.length > 0 && !entries.some((entry) => usual.misfits(entry));
    return entries.length >= 0.75 * usual.filled && (!isShort || fits);
  }

  private isCommon({ row, pattern, entries }: Line): boolean {
    const last = this.odd.at(-1);
    this.inARow = last?.row === row - 1 && last.pattern === pattern ? this.inARow + 1 : 0;
    const count = (this.oddPatterns.get(pattern) ?? 0) + 1;
    this.oddPatterns.set(pattern, count);
    if (entries.length === 0) return false;
    return (
      this.inARow >= COMMON_IN_A_ROW ||
      (entries.length > 1 && count >= COMMON_IN_ALL) ||
      this.odd.length >= MOST_ODD_ROWS
    );
  }

  private addOdd(line: Line, found: Pick<OddRow, 'isHeader' | 'isRecord' | 'total'>): OddRow {
    const sumsBefore = line.figures.map(({ column }) => this.sums.totalOf(column).sum);
    const odd = { ...line, ...found, afterGap: this.afterGap, sumsBefore };
    this.odd.push(odd);
    this.roles.set(line.row, 'note');
    return odd;
  }

  private keep(role: 'title' | 'other' | 'stray'): void {
    const { shape } = this;
    this.roles.set(shape.row, role);
    if ((this.kept.outside += shape.count + shape.outside.length) <= MOST_CELLS_KEPT)
      this.outside.set(shape.row, shape.whole);
  }

  private noteBeside(): void {
    const { shape } = this;
    const { row, outside } = shape;
    for (const column of outside) {
      const span = this.sideColumns.get(column);
      if (span) span.bottom = row;
      else this.sideColumns.set(column, { top: row, bottom: row });
    }
    if (shape.count === 0 && row > this.table.headerRow) this.onlyBeside.push([row, outside[0]]);
    if ((this.kept.beside += outside.length) <= MOST_CELLS_KEPT) this.beside.set(row, shape.whole);
  }
}
