import type { Sql } from '#contract';
import { idOf, type Values } from '../records/read-records.js';
import { type Definition, selfReferences } from '../schema/definition.js';
import type { Value } from '../values/fault.js';
import type { Prospect, Prospects } from './guard.js';
import { tupleReader, unknownAmong } from './tuples.js';

const FORESEEN_AT_ONCE = 2000;

export interface Newcomer {
  row: number;
  values: Values;
}

/**
 * Which of the rows that other rows name will get in, so that a row may name one that stands later. A row gets in if
 * `passes` says so, and so does each row that it names. Rows that name each other get in together.
 */
export async function prospectsOf<Row extends Newcomer>(
  sql: Sql,
  dataset: Definition,
  batches: () => AsyncIterable<Row[]>,
  passes: (rows: Row[]) => Promise<boolean[]>,
): Promise<Prospects> {
  const ways = selfReferences(dataset).map((reference) => ({
    reference,
    named: tupleReader(dataset, reference.fields),
    own: tupleReader(dataset, reference.targets),
    /** What rows name and no stored record has, each with the rows that name it. */
    wanted: new Map<string, number[]>(),
    found: new Map<string, Prospect>(),
  }));
  if (ways.length === 0) return new Map();

  const stored = ways.map(() => new Set<string>());
  for await (const rows of batches()) {
    for (const [at, { reference, named, wanted }] of ways.entries()) {
      const tuples = rows.map(({ values }) => named(values));
      const isNew = (tuple?: Value[]): tuple is Value[] =>
        !!tuple && !wanted.has(idOf(tuple)) && !stored[at].has(idOf(tuple));
      const fresh = tuples.filter(isNew);
      const unknown = await unknownAmong(sql, reference, fresh);
      for (const id of fresh.map(idOf)) {
        if (unknown.has(id)) wanted.set(id, []);
        else stored[at].add(id);
      }
      for (const [place, tuple] of tuples.entries()) if (tuple) wanted.get(idOf(tuple))?.push(rows[place].row);
    }
  }
  if (ways.every(({ wanted }) => wanted.size === 0)) return new Map();

  /** By row: what it would provide. */
  const offers = new Map<number, { way: (typeof ways)[number]; id: string }[]>();
  const failing = new Set<number>();
  let waiting: Row[] = [];
  const foresee = async (): Promise<void> => {
    for (const [at, isFine] of (await passes(waiting)).entries()) if (!isFine) failing.add(waiting[at].row);
    waiting = [];
  };
  for await (const rows of batches()) {
    for (const one of rows) {
      for (const way of ways) {
        const id = idOf(way.own(one.values) ?? []);
        // Of two rows with one value, the later fails as a duplicate.
        if (!way.wanted.has(id) || way.found.has(id)) continue;
        way.found.set(id, { row: one.row, getsIn: true, namedBy: way.wanted.get(id)! });
        offers.set(one.row, [...(offers.get(one.row) ?? []), { way, id }]);
      }
      if (offers.has(one.row)) waiting.push(one);
    }
    if (waiting.length >= FORESEEN_AT_ONCE) await foresee();
  }
  await foresee();

  for (const { wanted, found } of ways) {
    for (const [id, rows] of wanted) if (!found.has(id)) for (const row of rows) failing.add(row);
  }
  // A set's iterator also gives what is added on the way.
  for (const row of failing) {
    for (const { way, id } of offers.get(row) ?? []) {
      const prospect = way.found.get(id)!;
      prospect.getsIn = false;
      for (const naming of prospect.namedBy) failing.add(naming);
    }
  }
  return new Map(ways.map(({ reference, found }) => [reference, found]));
}
