import { LANGUAGES, render, text } from '#contract';
import type { Column, Table } from '#table';
import { headerKey } from '../schema/definition.js';
import { narrow } from '../values/text.js';
import { isMarkedLeftOut } from '../workbooks/marks.js';
import type { CheckedRow } from './checked-row.js';
import type { Mapping } from './mapping.js';

const AUDIT_HEADERS = LANGUAGES.map((language) => render(text('book_audit_header'), language).split('|'));
const NUMBER_TITLE =
  /^(?:#|№(?:п\/?п)?|n[or°º]?\.?|(?:s|sl|sr|seq|lfd)[./]?n[or]?\.?|lp\.?|stt|row|line|index|序[号號]?|[连連]番|項番|번호|순번|ลำดับ(?:ที่)?)$/;
const SMALL_NUMBER = /^\d{1,7}\.?$/;

/** What a column's cells have been so far. */
class Tally {
  cells = 0;
  private areNumbers = true;
  private least = Infinity;
  private most = 0;
  private last = 0;
  private steps = 0;

  add(shown: string): void {
    this.cells++;
    if (!this.areNumbers) return;
    const typed = narrow(shown).trim();
    const number = Number(typed);
    this.areNumbers = SMALL_NUMBER.test(typed);
    if (number === this.last + 1 || this.cells === 1) this.steps++;
    [this.least, this.most, this.last] = [Math.min(this.least, number), Math.max(this.most, number), number];
  }

  /** By its title a running number may have been sorted or thinned out. Any other must look the part. */
  isRunningNumber(title: string, isFirst: boolean): boolean {
    if (!this.areNumbers) return false;
    if (NUMBER_TITLE.test(headerKey(title))) return this.most < 1000 || this.most - this.least < 2 * this.cells;
    return isFirst && this.least <= 1 && this.steps * 3 >= this.cells * 2;
  }
}

/** The columns that no field took, and which of them would be missed. */
export class Leftovers {
  private readonly tallies = new Map<Column, Tally>();

  constructor(
    private readonly table: Table,
    { unmatched }: Mapping,
  ) {
    const titles = unmatched.map(({ title }) => title);
    // Any list may have a “Created by”, but only an export has it beside our “Created at (UTC)”.
    const audit = AUDIT_HEADERS.filter(
      ([, created, , updated]) => titles.includes(created) || titles.includes(updated),
    );
    for (const column of unmatched) {
      if (!audit.flat().includes(column.title) && !isMarkedLeftOut(column.title)) this.tallies.set(column, new Tally());
    }
  }

  take({ others }: CheckedRow): void {
    if (!others) return;
    for (const [{ letter }, tally] of this.tallies) if (letter in others) tally.add(others[letter]);
  }

  /** Those that hold something of their own. */
  get missed(): Column[] {
    const isMissed = ([{ title, column }, tally]: [Column, Tally]): boolean =>
      tally.cells > 0 && !tally.isRunningNumber(title, column === this.table.left);
    return [...this.tallies].filter(isMissed).map(([column]) => column);
  }
}
