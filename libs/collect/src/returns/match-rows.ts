/** Tells which sent row each returned row is: by its id, borne out by the cells that were not to be touched. */
import type { FormSheet } from '#contract';
import { totalLabelOf } from '#table';
import { type Cell, isBlank, keyOf, type Row, shownText } from '#workbook';
import { type HeldSheet, idIn } from './held-sheet.js';
import type { Likeness } from './likeness.js';
import type { ColumnMatch } from './match-columns.js';

export type RowFault = 'row_without_id' | 'row_parted' | 'row_twice' | 'row_foreign';

export interface SentRow extends Row {
  /** Its number in the source. */
  source: number;
}

export interface RowPair {
  sent: SentRow;
  returned: Row;
  /** The columns that were not asked for, and differ. */
  changed: number[];
}

export interface RowMatch {
  pairs: RowPair[];
  refused: { returned: Row; fault: RowFault }[];
  added: Row[];
  deleted: SentRow[];
}

export function sentRowsOf(sent: HeldSheet, form: FormSheet, tag: string): Map<string, SentRow> {
  const withIds = sent.rows.filter((row) => idIn(row, form.idColumn).startsWith(`${tag}-`));
  return new Map(withIds.map((row, nth) => [idIn(row, form.idColumn), { ...row, source: form.rows[nth] }]));
}

export class RowMatcher {
  private readonly match: RowMatch = { pairs: [], refused: [], added: [], deleted: [] };
  /** Neither asked for nor mostly worked out by formulas. */
  private readonly compared: number[];
  private readonly frame: Row[];
  /** The sent rows that the file accounts for, well or badly. */
  private readonly seen = new Set<SentRow>();
  private bySignature?: Map<string, SentRow[]>;
  private telling?: number[];
  private words?: Set<string>;

  constructor(
    sent: HeldSheet,
    private readonly byId: ReadonlyMap<string, SentRow>,
    private readonly form: FormSheet,
    private readonly columns: ColumnMatch,
    private readonly likeness: Likeness,
  ) {
    const rows = [...byId.values()];
    const isWorkedOut = (column: number): boolean => {
      const filled = rows.flatMap(({ cells }) => cells[column - 1] ?? []);
      return filled.length > 0 && 2 * filled.filter(({ formula }) => formula !== undefined).length >= filled.length;
    };
    this.compared = [...columns.placeOf.keys()].filter(
      (column) => column < form.idColumn && !form.asked.includes(column) && !isWorkedOut(column),
    );
    this.frame = sent.rows.filter((row) => !byId.has(idIn(row, form.idColumn)) && !row.cells.every(isBlank));
  }

  matchAll({ rows, idColumn }: HeldSheet): RowMatch {
    const claims = new Map<SentRow, RowPair[]>();
    const withoutId: Row[] = [];
    for (const returned of rows) {
      const sent = this.byId.get(idIn(returned, idColumn));
      if (this.isEmpty(returned) && (!sent || !this.compared.every((column) => isBlank(sent.cells[column - 1]))))
        continue;
      if (sent) {
        const pair = { sent, returned, changed: this.changes(sent, returned) };
        if (!claims.get(sent)?.push(pair)) claims.set(sent, [pair]);
      } else if (returned.number <= this.columns.headerRow || this.isOfFrame(returned)) continue;
      else if (idIn(returned, idColumn)) this.match.refused.push({ returned, fault: 'row_foreign' });
      else withoutId.push(returned);
    }

    const isShuffled = [...claims.values()].filter(([pair]) => this.isAnothers(pair)).length > 1;
    for (const [sent, pairs] of claims) {
      this.seen.add(sent);
      for (const copy of this.settle(pairs, isShuffled)) withoutId.push(copy);
    }
    for (const returned of withoutId) this.settleWithoutId(returned, isShuffled);
    this.match.deleted = [...this.byId.values()].filter((sent) => !this.seen.has(sent));
    return this.match;
  }

  /** Takes the rows that have one id. A row that was copied to make a new one has its id too: those are given back. */
  private settle(pairs: RowPair[], isShuffled: boolean): Row[] {
    const own = pairs.filter(({ changed }) => changed.length === 0);
    const [first, ...rest] = own.length > 0 ? own : pairs;
    const refuse = (fault: RowFault): void => {
      for (const { returned } of [first, ...rest]) this.match.refused.push({ returned, fault });
    };
    const agrees = ({ returned }: RowPair): boolean =>
      [...this.form.asked, ...this.compared].every((column) =>
        this.likeness.isSame(this.cellOf(first.returned, column), this.cellOf(returned, column)),
      );
    // After a sort without the ids, a row may stand beside the id of its twin.
    const isParted =
      own.length === 0
        ? isShuffled || this.isAnothers(first) || this.isOverwritten(first)
        : isShuffled && this.sentLike(first.returned).length > 1;
    if (isParted) refuse('row_parted');
    else if (rest.every(agrees)) this.match.pairs.push(first);
    else refuse('row_twice');
    return own.length > 0 ? pairs.filter(({ changed }) => changed.length > 0).map(({ returned }) => returned) : [];
  }

  private settleWithoutId(returned: Row, isShuffled: boolean): void {
    const alike = this.sentLike(returned);
    while (alike.length > 1 && this.seen.has(alike[alike.length - 1])) alike.pop();
    const lost = alike.at(-1);
    if (!lost || (this.seen.has(lost) && !isShuffled)) return void this.match.added.push(returned);
    this.seen.add(lost);
    this.match.refused.push({ returned, fault: isShuffled ? 'row_parted' : 'row_without_id' });
  }

  private cellOf({ cells }: Row, column: number): Cell | undefined {
    return cells[(this.columns.placeOf.get(column) ?? 0) - 1];
  }

  private changes(sent: Row, returned: Row): number[] {
    return this.compared.filter(
      (column) => !this.likeness.isSame(sent.cells[column - 1], this.cellOf(returned, column)),
    );
  }

  private isEmpty(returned: Row): boolean {
    const isFilled = (column: number): boolean => !isBlank(this.cellOf(returned, column));
    return !this.compared.some(isFilled) && !this.form.asked.some(isFilled);
  }

  private isAnothers({ changed, returned }: RowPair): boolean {
    return changed.length > 0 && this.sentLike(returned).length > 0;
  }

  /** Nothing is left of what told this row from the others, so its answers are about something else. */
  private isOverwritten({ sent, changed }: RowPair): boolean {
    const [{ cells: first }, ...others] = this.telling ? [sent] : this.byId.values();
    const varies = (column: number): boolean =>
      others.length === 0 || others.some(({ cells }) => !this.likeness.isSame(first[column - 1], cells[column - 1]));
    this.telling ??= this.compared.filter(varies);
    const own = this.telling.filter((column) => !isBlank(sent.cells[column - 1]));
    return own.length > 1 && own.every((column) => changed.includes(column));
  }

  private sentLike(returned: Row): SentRow[] {
    const signatureOf = (cellAt: (column: number) => Cell | undefined): string =>
      this.compared.map((column) => this.likeness.keyOf(cellAt(column))).join('\0');
    if (!this.bySignature) {
      this.bySignature = new Map();
      for (const sent of this.byId.values()) {
        const signature = signatureOf((column) => sent.cells[column - 1]);
        const alike = this.bySignature.get(signature) ?? [];
        if (alike.push(sent) === 1) this.bySignature.set(signature, alike);
      }
    }
    return this.bySignature.get(signatureOf((column) => this.cellOf(returned, column))) ?? [];
  }

  /** `Total North` sums up rows that were sent, but `Total Energies` is a customer. */
  private isGroup(name: string): boolean {
    const spelling = (shown: string): string => keyOf(shown).toLowerCase();
    this.words ??= new Set(
      [...this.byId.values()].flatMap(({ cells }) =>
        cells.flatMap((cell) => (cell?.type === 'text' ? spelling(cell.value) : [])),
      ),
    );
    return name === '' || this.words.has(spelling(name));
  }

  /** A title, total or note that was sent, whatever its figures are now; or a total of the recipient's own. */
  private isOfFrame(returned: Row): boolean {
    const columns = [...this.compared, ...this.form.asked];
    const [label, ...more] = columns.flatMap((column) => {
      const cell = this.cellOf(returned, column);
      return cell?.type === 'text' && /\p{L}/u.test(cell.value) ? shownText(cell) : [];
    });
    const total = label && more.length === 0 ? totalLabelOf(label) : undefined;
    if (total && this.isGroup(total.group) && this.sentLike(returned).length === 0) return true;
    const fits = (sent: Cell | undefined, cell: Cell | undefined): boolean =>
      sent?.formula !== undefined || sent?.type === 'number' || this.likeness.isSame(sent, cell);
    return this.frame.some(({ cells }) =>
      columns.every((column) => fits(cells[column - 1], this.cellOf(returned, column))),
    );
  }
}
