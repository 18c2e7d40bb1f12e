/**
 * A record comes no later than those that name it, and goes no earlier. So a task that stops midway leaves no name
 * without its record.
 */
import { idOf } from '../records/read-records.js';
import { type Definition, selfReferences } from '../schema/definition.js';
import type { Prospects } from './guard.js';
import type { Newcomer } from './prospects.js';
import { tupleReader } from './tuples.js';

const BATCH_ROWS = 2000;

/** By row: the rows that must not come after it. */
type Needs = Map<number, number[]>;

/** The rows and all that they need, each after its own needs, except in a circle. */
function inOrderOfNeed(rows: Iterable<number>, needs: Needs): number[] {
  const ordered: number[] = [];
  const met = new Set<number>();
  // A chain may be as long as the file, which is too deep for recursion.
  const stack = Array.from(rows, (row) => ({ row, isReady: false })).reverse();
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { row, isReady } = next;
    if (isReady) ordered.push(row);
    else if (!met.has(row)) {
      met.add(row);
      stack.push({ row, isReady: true });
      for (const need of needs.get(row) ?? []) stack.push({ row: need, isReady: false });
    }
  }
  return ordered;
}

/** A batch ends only where no row so far needs a later one, so that a circle stays whole. */
function batchesOf(ordered: number[], needs: Needs, size: number): number[][] {
  const places = new Map(ordered.map((row, place) => [row, place]));
  const batches: number[][] = [];
  let [start, reach] = [0, 0];
  for (const [place, row] of ordered.entries()) {
    for (const need of needs.get(row) ?? []) reach = Math.max(reach, places.get(need)!);
    const isFull = place + 1 - start >= size || place + 1 === ordered.length;
    if (isFull && reach <= place) batches.push(ordered.slice(start, (start = place + 1)));
  }
  return batches;
}

/** The rows that an earlier row names, and those that they name in turn, in the batches in which to write them first. */
export async function rowsToWriteFirst<Row extends Newcomer>(
  prospects: Prospects,
  batches: () => AsyncIterable<Row[]>,
  size = BATCH_ROWS,
): Promise<Row[][]> {
  const coming = [...prospects.values()].flatMap((found) => [...found.values()].filter(({ getsIn }) => getsIn));
  const namedEarly = coming.filter(({ row, namedBy }) => namedBy[0] < row).map(({ row }) => row);
  if (namedEarly.length === 0) return [];

  const needs: Needs = new Map(coming.map(({ row }) => [row, []]));
  for (const { row, namedBy } of coming) for (const naming of namedBy) needs.get(naming)?.push(row);
  const ordered = inOrderOfNeed(namedEarly, needs);
  const held = new Map<number, Row | undefined>(ordered.map((row) => [row, undefined]));
  for await (const rows of batches()) for (const one of rows) if (held.has(one.row)) held.set(one.row, one);
  return batchesOf(ordered, needs, size).map((rows) => rows.map((row) => held.get(row)!));
}

/** The rows of those records that name one of their dataset, in the batches in which to remove them first. */
export async function rowsToRemoveFirst(
  dataset: Definition,
  leaving: AsyncIterable<Newcomer[]>,
  size = BATCH_ROWS,
): Promise<number[][]> {
  const ways = selfReferences(dataset).map(({ fields, targets }) => ({
    named: tupleReader(dataset, fields),
    own: tupleReader(dataset, targets),
    namers: new Map<string, number[]>(),
  }));
  const naming: { row: number; ids: string[] }[] = [];
  for await (const records of leaving) {
    for (const { row, values } of records) {
      if (!ways.some(({ named }) => named(values))) continue;
      naming.push({ row, ids: ways.map(({ own }) => idOf(own(values) ?? [])) });
      for (const { named, namers } of ways) {
        const tuple = named(values);
        if (tuple && !namers.get(idOf(tuple))?.push(row)) namers.set(idOf(tuple), [row]);
      }
    }
  }
  const needs: Needs = new Map(
    naming.map(({ row, ids }) => [row, ways.flatMap(({ namers }, at) => namers.get(ids[at]) ?? [])]),
  );
  // Most are named by nobody, and go in the file's order, which is how their undo data is kept.
  const rows = [...needs.keys()].sort(
    (one, other) => Math.sign(needs.get(one)!.length) - Math.sign(needs.get(other)!.length),
  );
  return batchesOf(inOrderOfNeed(rows, needs), needs, size);
}

/** Once its row has had its turn, a record is no longer coming: it is stored, or it is not. */
export function settleProspects(dataset: Definition, prospects: Prospects, rows: Newcomer[]): void {
  for (const [{ targets }, found] of prospects) {
    const own = tupleReader(dataset, targets);
    for (const { row, values } of rows) {
      const prospect = found.get(idOf(own(values) ?? []));
      if (prospect?.row === row) prospect.getsIn = false;
    }
  }
}
