/**
 * What stands under a key's label, or beyond an empty column from it. It goes where the label
 * goes. That is only likely, so a figure in it is not taken for the part's own.
 */
import { totalLabelOf } from '#table';
import { type Area, encloses, LAST_COLUMN, type Token } from '#workbook';
import type { SourceCell } from '../../source/source-row.js';
import { groupBy } from '../../source/xml-edit.js';
import { readsFrom, type Stretch, type Strip } from './strip.js';

const isTotal = ({ cells }: Stretch): boolean =>
  cells.some(({ value }) => typeof value === 'string' && !!totalLabelOf(value));

/** One that reads the table by itself is each part's own, whatever it stands by. */
function goesWith({ label, area }: Strip, { cells, area: own }: Stretch): boolean {
  const rows: Area = { top: area.top, left: 1, bottom: own.bottom, right: LAST_COLUMN };
  const staysNear = (token: Token): boolean =>
    token.kind === 'reference'
      ? !token.qualifier && encloses(rows, token.reference)
      : token.kind !== 'name' && token.kind !== 'table';
  const ofLabel = { top: label.row, left: label.column, bottom: label.row, right: label.column };
  return (
    cells.some((cell) => readsFrom(cell, ofLabel)) ||
    cells.every(({ formula }) => !formula || formula.tokens?.every(staysNear))
  );
}

class Followers {
  private readonly byRow: Map<number, Stretch[]>;
  private readonly byLabel: Map<SourceCell, Strip>;

  constructor(stretches: readonly Stretch[], strips: readonly Strip[]) {
    this.byRow = groupBy(stretches, ({ area }) => area.top);
    this.byLabel = new Map(strips.map((strip) => [strip.label, strip]));
  }

  /** `list` has the strips whose labels are in one column, from the top. */
  of(list: readonly Strip[]): Strip[] {
    const runs: Strip[][] = [];
    for (const [nth, strip] of list.entries()) {
      if (nth > 0 && list[nth - 1].area.bottom + 1 === strip.area.top) runs[runs.length - 1].push(strip);
      else runs.push([strip]);
    }
    return [
      ...list.flatMap((strip, nth) => this.following(strip, this.under(strip, list[nth - 1], list[nth + 1]))),
      ...runs.flatMap((run) => (run.length > 1 ? this.beside(run) : [])),
    ];
  }

  /** A label from another of the key's columns only narrows it down. */
  private isLabelled({ cells }: Stretch, strip: Strip): boolean {
    return cells.some((cell) => {
      const own = this.byLabel.get(cell);
      return !!own && (own === strip || own.runs === 'down' || !own.parts.some((part) => strip.parts.includes(part)));
    });
  }

  private following(strip: Strip, stretches: readonly Stretch[]): Strip[] {
    return stretches
      .filter((stretch) => !this.isLabelled(stretch, strip) && goesWith(strip, stretch))
      .map(({ area, isAlone }) => ({ ...strip, area, isAlone, isSure: false }));
  }

  private within(row: number, { left, right }: Area): Stretch[] {
    return (this.byRow.get(row) ?? []).filter(({ cells }) => left <= cells[0].column && cells[0].column <= right);
  }

  /** As `North` is, or `Region:` with `North` after it. */
  private isHeading({ label, area }: Strip): boolean {
    const cells = this.within(label.row, area).flatMap((stretch) => stretch.cells);
    return (
      cells.at(-1) === label &&
      cells.length <= 2 &&
      cells.every(({ formula, value }) => !formula || typeof value === 'string')
    );
  }

  /** The section under a heading, or the rows that leave the label's column empty. */
  private under(strip: Strip, before: Strip | undefined, next: Strip | undefined): Stretch[] {
    const { label, area } = strip;
    const rowsBefore = before ? area.top - before.area.bottom - 1 : undefined;
    const heads = (other: Strip | undefined): boolean => !!other && this.isHeading(other);
    const isSection = heads(strip) && (heads(before) ? rowsBefore !== 0 : heads(next));
    const reachesNext = !!next && (!isSection || heads(next));
    // The last is at least as long as the one before it.
    const end = next && reachesNext ? next.area.top - 1 : area.bottom + (rowsBefore ?? 0);
    const found: Stretch[] = [];
    for (let row = area.bottom + 1; row < (next?.area.top ?? Infinity); row++) {
      const stretches = this.within(row, area);
      const isOver =
        stretches.length === 0
          ? !isSection || row >= end
          : (!isSection && stretches[0].cells[0].column <= label.column) || (row > end && stretches.some(isTotal));
      if (isOver) break;
      found.push(...stretches);
    }
    return found;
  }

  /** Another block would not have most of the list's rows and end with it. */
  private beside(run: readonly Strip[]): Strip[] {
    const { label, area } = run[run.length - 1];
    const below = (this.byRow.get(area.bottom + 1) ?? []).flatMap(({ cells }) => cells.map(({ column }) => column));
    const others = run.flatMap((strip) =>
      (this.byRow.get(strip.label.row) ?? []).map((stretch) => ({ strip, stretch })),
    );
    return [...groupBy(others, ({ stretch }) => stretch.cells[0].column)].flatMap(([column, all]) =>
      2 * all.length > run.length && (!below.includes(column) || below.includes(label.column))
        ? all.flatMap(({ strip, stretch }) => this.following(strip, [stretch]))
        : [],
    );
  }
}

export function followersOf(stretches: readonly Stretch[], strips: readonly Strip[]): Strip[] {
  const followers = new Followers(stretches, strips);
  const lists = groupBy(
    strips.filter(({ runs }) => runs === 'across'),
    ({ label }) => label.column,
  );
  return [...lists.values()].flatMap((list) =>
    list.some(({ label }) => label.value !== list[0].label.value) ? followers.of(list) : [],
  );
}
