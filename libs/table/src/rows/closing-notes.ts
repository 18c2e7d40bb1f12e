/** The remarks under a section or a pay slip. Taken for bands, they would go to the readers of the next one. */
import type { Span, Table } from '../table.js';
import { labelIn } from '../wording.js';
import { type Break, levelOf, mayBeBand, openingLabels } from './furniture.js';
import type { OddRow, RowLog } from './row-log.js';

const labelOf = ({ entries: [first] }: OddRow): string | undefined => labelIn(first.text);

/**
 * Each with the rows that it closes. `breaks` are as for `findBands`, and `ending` has the rows under the last record.
 */
export function findClosingNotes(
  breaks: readonly Break[],
  ending: Break,
  log: RowLog,
  table: Table,
): Map<OddRow, Span> {
  const { usual, roles } = log;
  const opening = openingLabels(breaks.at(0) ?? [], log);
  const mayClose = (odd: OddRow): boolean => !odd.isHeader && mayBeBand(odd) && !opening.has(labelOf(odd) ?? '');
  const last = ending.filter((odd) => mayClose(odd) && (!odd.afterGap || labelOf(odd) !== undefined));
  const lastLevels = new Set(last.map(levelOf));
  const titlesStandApart = table.headerTop > 1 && roles.at(table.headerTop - 1) === 'empty';

  const closes = (odd: OddRow, [first]: Break, next: OddRow | undefined): boolean => {
    const endsTable = lastLevels.has(levelOf(odd));
    // With no section after it and no subtotal above it, it may be one record's.
    if (endsTable && labelOf(odd) !== undefined) return !!next || roles.at(first.row - 1) === 'note';
    if (odd.afterGap || !next?.afterGap) return false;
    return next.isHeader ? endsTable && !titlesStandApart : usual.isProse(odd.entries[0]);
  };

  const found = new Map<OddRow, Span>();
  let top = roles.firstOf('data');
  for (const rows of breaks.filter((each) => each.length > 0 && each[0].row > top)) {
    // What opens the next section: its header, a heading like the first one's, or one after an empty row.
    const next = rows.find((odd) => odd.isHeader ?? (mayBeBand(odd) && (!mayClose(odd) || isSetOff(odd, lastLevels))));
    const end = next?.row ?? rows[rows.length - 1].row + 1;
    const span = { top, bottom: roles.lastOf('data', rows[0].row) };
    const own = rows.filter((odd) => odd.row < end && mayClose(odd) && closes(odd, rows, next));
    for (const odd of own) found.set(odd, span);
    if (next || own.length > 0) top = end;
  }
  const levels = new Set([...found.keys()].map(levelOf));
  for (const odd of last) if (levels.has(levelOf(odd))) found.set(odd, { top, bottom: roles.lastOf('data') });
  return found;
}

const isSetOff = (odd: OddRow, lastLevels: ReadonlySet<string>): boolean =>
  odd.afterGap && (labelOf(odd) === undefined || !lastLevels.has(levelOf(odd)));
