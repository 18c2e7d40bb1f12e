import { type Sql, type Text, text, textByLanguage } from '#contract';
import type { RowError } from '../ledger/ledger.js';
import { idOf, keyOf, type Values } from '../records/read-records.js';
import { type Actor, mayRead } from '../records/rights.js';
import { requireDataset } from '../schema/catalog.js';
import { type Definition, type FieldReference, titleOf } from '../schema/definition.js';
import type { Value } from '../values/fault.js';
import { NearestValues } from './nearest.js';
import { referencesTo, referredTo, referrersOf } from './referrers.js';
import { type TupleReader, tupleReader, unknownAmong } from './tuples.js';

/** Past this many different wrong values, a file has the wrong column rather than typos. */
const MOST_SUGGESTIONS = 200;

/** What is to become of a record's values. */
export interface Write {
  before?: Values;
  after: Values;
}

/** A row that has values which other rows name, and no stored record has. */
export interface Prospect {
  row: number;
  /** It is yet to get in, and will. */
  getsIn: boolean;
  namedBy: number[];
}

/** For each reference to the dataset itself, by the id of its values. */
export type Prospects = Map<FieldReference, Map<string, Prospect>>;

type Blame = (at: number, error: RowError) => void;

const differing = (read: TupleReader, one?: Values, other?: Values): Value[] | undefined => {
  const tuple = read(one);
  return tuple && (!other || idOf(tuple) !== idOf(read(other) ?? [])) ? tuple : undefined;
};

/** Words for a value that names no record. */
class Complaints {
  private readonly made = new Map<string, Text>();
  private readonly nearest: NearestValues;
  /** Null where the importer may not read it. */
  private target?: Definition | null;

  constructor(
    private readonly reference: FieldReference,
    private readonly actor: Actor,
  ) {
    this.nearest = new NearestValues(reference);
  }

  async about(sql: Sql, wrong: Value[]): Promise<Text> {
    const { dataset } = this.reference;
    if (this.target === undefined)
      this.target = (await mayRead(sql, this.actor, dataset)) ? await requireDataset(sql, dataset) : null;
    const { target } = this;
    const known = this.made.get(idOf(wrong));
    if (known) return known;
    const suggests = target !== null && this.made.size < MOST_SUGGESTIONS;
    const nearest = suggests ? await this.nearest.to(sql, wrong) : [];
    const words = textByLanguage((language) =>
      text('row_unknown_reference', { dataset: target ? titleOf(target, language) : dataset, nearest }),
    );
    if (suggests) this.made.set(idOf(wrong), words);
    return words;
  }
}

/** Keeps writes from naming a record that is not there, and from changing a value that other records name. */
export class ReferenceGuard {
  private readonly complaints: Map<FieldReference, Complaints>;

  /** Without `prospects`, a reference to the dataset itself is let through. */
  constructor(
    private readonly dataset: Definition,
    private readonly actor: Actor,
    private readonly prospects?: Prospects,
  ) {
    const checked = dataset.references.filter((reference) => prospects ?? reference.dataset !== dataset.name);
    this.complaints = new Map(checked.map((reference) => [reference, new Complaints(reference, actor)]));
  }

  /** The errors of the writes that have any, by their places. */
  async errorsOf(sql: Sql, writes: Write[]): Promise<Map<number, RowError[]>> {
    const errors = new Map<number, RowError[]>();
    const blame: Blame = (at, error) => errors.set(at, [...(errors.get(at) ?? []), error]);
    for (const reference of this.complaints.keys()) await this.checkNamed(sql, reference, writes, blame);
    await this.checkChanged(sql, writes, blame);
    return errors;
  }

  private async checkNamed(sql: Sql, reference: FieldReference, writes: Write[], blame: Blame): Promise<void> {
    const { dataset } = this;
    const read = tupleReader(dataset, reference.fields);
    const readOwn = reference.dataset === dataset.name ? tupleReader(dataset, reference.targets) : undefined;
    const prospects = this.prospects?.get(reference);
    const named = writes.map(({ before, after }) => {
      const tuple = differing(read, after, before);
      const isComing =
        tuple && readOwn && (prospects?.get(idOf(tuple))?.getsIn || idOf(tuple) === idOf(readOwn(after) ?? []));
      return isComing ? undefined : tuple;
    });
    const unknown = await unknownAmong(
      sql,
      reference,
      named.filter((tuple) => tuple !== undefined),
    );
    if (unknown.size === 0) return;
    for (const [at, tuple] of named.entries()) {
      if (!tuple || !unknown.has(idOf(tuple))) continue;
      const row = prospects?.get(idOf(tuple))?.row;
      const words = row
        ? text('row_refers_to_failed', { row })
        : await this.complaints.get(reference)!.about(sql, tuple);
      blame(at, { field: reference.fields[0].name, code: 'unknown_reference', text: words });
    }
  }

  /** A key never changes, so this concerns only references to a unique field. */
  private async checkChanged(sql: Sql, writes: Write[], blame: Blame): Promise<void> {
    const { dataset } = this;
    const unique = dataset.fields.flatMap(({ constraints }, position) => (constraints.unique ? position : []));
    if (!writes.some(({ before, after }) => before && unique.some((at) => before[at] !== after[at]))) return;

    for (const link of await referencesTo(sql, dataset, this.actor)) {
      const { fields, targets } = link.reference;
      const read = tupleReader(dataset, targets);
      const lost = writes.map(({ before, after }) => differing(read, before, after));
      const stored = await referrersOf(sql, link, lost);
      const namedHere = new Map<string, Value[]>();
      if (link.from.name === dataset.name) {
        const readNamed = tupleReader(dataset, fields);
        for (const { after } of writes) namedHere.set(idOf(readNamed(after) ?? []), keyOf(dataset, after));
      }
      for (const [at, tuple] of lost.entries()) {
        const key = tuple && namedHere.get(idOf(tuple));
        const referrers = stored[at] ?? (key && { records: 1, keys: [key] });
        if (referrers) blame(at, { ...referredTo(link, referrers), field: targets[0].name });
      }
    }
  }
}
