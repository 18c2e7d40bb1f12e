/** Which of the rows that were kept are totals, now that the rows below them are known too. */
import { equalsSum, significantDigits } from '../amounts.js';
import type { Span } from '../table.js';
import type { OddRow, RowLog } from './row-log.js';

/** Each total, with the rows that it adds up where its formula or its figures tell. */
export type Totals = Map<OddRow, Span | undefined>;

export function findTotals(log: RowLog, lastRow: number | undefined): Totals {
  const totals: Totals = new Map();
  const lastRecord = log.roles.lastOf('data');
  const byPattern = new Map<number, OddRow[]>();
  for (const odd of log.odd) {
    if (odd.isHeader || odd.isRecord) continue;
    const { strength, span } = odd.total ?? {};
    if (strength === 'sure' || (strength === 'last' && odd.row > lastRecord)) totals.set(odd, span);
    const alike = byPattern.get(odd.pattern) ?? [];
    if (odd.figures.length > 0 && alike.push(odd) === 1) byPattern.set(odd.pattern, alike);
  }
  for (const alike of byPattern.values()) {
    const agree = alike.filter((odd) => totals.has(odd) || odd.total?.span);
    const areTotals =
      agree.length > 1 &&
      agree.length > 0.75 * alike.length &&
      agree.some((odd) => totals.has(odd) || odd.total?.isLikely);
    for (const odd of alike) if (odd.total?.strength === 'weak' && areTotals) totals.set(odd, odd.total.span);
    for (const [odd, span] of standingAbove(alike, log, lastRecord)) if (!totals.get(odd)) totals.set(odd, span);
  }
  // With `last_row`, a person has said where the table ends. Only a label says more.
  for (const odd of totals.keys())
    if (odd.row <= (lastRow ?? 0) && odd.total?.isOfGroup === undefined) totals.delete(odd);
  return totals;
}

/** The rows of one shape whose figures are the sums of the rows below them: down to the next of them, or to the end. */
function standingAbove(alike: OddRow[], { sums, roles }: RowLog, lastRecord: number): [OddRow, Span][] {
  const above = alike.filter(({ row, words, hasDates }) => row < lastRecord && words.length <= 2 && !hasDates);
  const digitsMatching = (odd: OddRow, next: OddRow | undefined): number =>
    odd.figures.reduce((digits, figure, at) => {
      const end = next?.sumsBefore[at] ?? sums.totalOf(figure.column).sum;
      const way = (['point', 'comma'] as const).find(
        (each) => figure[each] && equalsSum(figure[each], end[each] - odd.sumsBefore[at][each]),
      );
      return digits + (way ? significantDigits(figure[way]) : 0);
    }, 0);

  const found: [OddRow, Span][] = [];
  let evidence = 0;
  for (const [at, odd] of above.entries()) {
    const isFirst = odd.row < roles.firstOf('data');
    const next = [above.at(at + 1), ...(isFirst ? [undefined] : [])].findIndex((each) => digitsMatching(odd, each) > 0);
    if (next < 0) continue;
    const end = next === 0 ? above.at(at + 1) : undefined;
    const span = { top: odd.row + 1, bottom: end ? end.row - 1 : lastRecord };
    found.push([odd, span]);
    if (span.top < span.bottom)
      evidence += digitsMatching(odd, end) + Math.min(3, span.bottom - odd.row) + (odd.total ? 2 : 0);
  }
  const standsFirst = found.length > 0 && found[0][0].row < roles.firstOf('data');
  return standsFirst && evidence >= 5 ? found : [];
}
