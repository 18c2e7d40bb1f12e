/** Who refers to a record, which then cannot go. */
import { type Sql, text, textByLanguage } from '#contract';
import type { RowError } from '../ledger/ledger.js';
import { idOf, keyOf, type Values } from '../records/read-records.js';
import { type Actor, mayRead } from '../records/rights.js';
import { tableOf, valuesSql } from '../records/table.js';
import { givenTuples, matching, tuplesAsParameters } from '../records/write-records.js';
import { listReferring } from '../schema/catalog.js';
import { type Definition, type FieldReference, labelsOf, titleOf } from '../schema/definition.js';
import type { Value } from '../values/fault.js';
import { tupleReader } from './tuples.js';

const KEYS_QUOTED = 3;

/** A reference as the dataset that it leads to sees it. */
export interface IncomingReference {
  from: Definition;
  reference: FieldReference;
  /** Whether a message may quote the keys of the records that refer. */
  isReadable: boolean;
}

export interface Referrers {
  records: number;
  /** All of them where they are in the same dataset, and else one. */
  keys: Value[][];
}

export async function referencesTo(sql: Sql, { name }: Definition, actor: Actor): Promise<IncomingReference[]> {
  const links: IncomingReference[] = [];
  for (const from of await listReferring(sql, name)) {
    const isReadable = await mayRead(sql, actor, from.name);
    for (const reference of from.references)
      if (reference.dataset === name) links.push({ from, reference, isReadable });
  }
  return links;
}

/** For each tuple, the records that name it. */
export async function referrersOf(
  sql: Sql,
  { from, reference: { fields, dataset } }: IncomingReference,
  tuples: (Value[] | undefined)[],
): Promise<(Referrers | undefined)[]> {
  const referrers = new Array<Referrers | undefined>(tuples.length);
  if (!tuples.some(Boolean)) return referrers;
  const key = valuesSql(from.key);
  const rows = await sql.query<Referrers & { place: number }>(
    `SELECT given.place::integer, count(*)::integer AS records,
            ${from.name === dataset ? `json_agg(${key})` : `json_build_array(min(${key}::text)::json)`} AS keys
     FROM ${givenTuples(fields)} JOIN ${tableOf(from)} record ON ${matching(fields)} GROUP BY given.place`,
    tuplesAsParameters(
      fields,
      tuples.map((tuple) => tuple ?? fields.map(() => null)),
    ),
  );
  for (const { place, ...found } of rows) referrers[place - 1] = found;
  return referrers;
}

export function referredTo({ from, reference, isReadable }: IncomingReference, { records, keys }: Referrers): RowError {
  const words = textByLanguage((language) =>
    text('record_referred_to', {
      dataset: titleOf(from, language),
      field: labelsOf(reference.fields, language).join(' + '),
      records,
      keys: isReadable ? keys.slice(0, KEYS_QUOTED).map((key) => key.join(' + ')) : [],
    }),
  );
  return { field: null, code: 'referred_to', text: words };
}

/**
 * Of records that are to go together, those that must stay, by the ids of their keys. A record that goes too holds
 * none back, unless it must stay itself. `goesLater` names more records of the dataset that hold none back.
 */
export async function stillReferredTo(
  sql: Sql,
  dataset: Definition,
  actor: Actor,
  leaving: () => AsyncIterable<Values[]> | Iterable<Values[]>,
  goesLater: (id: string) => boolean = () => false,
): Promise<Map<string, RowError>> {
  const staying = new Map<string, RowError>();
  const links = await referencesTo(sql, dataset, actor);
  if (links.length === 0) return staying;

  const going = new Set<string>();
  const named: { id: string; link: IncomingReference; keys: Value[][] }[] = [];
  for await (const records of leaving()) {
    const ids = records.map((values) => idOf(keyOf(dataset, values)));
    for (const id of ids) going.add(id);
    for (const link of links) {
      const found = await referrersOf(sql, link, records.map(tupleReader(dataset, link.reference.targets)));
      for (const [at, referrers] of found.entries()) {
        if (!referrers) continue;
        if (link.from.name === dataset.name) named.push({ id: ids[at], link, keys: referrers.keys });
        else staying.set(ids[at], referredTo(link, referrers));
      }
    }
  }

  const heldBy = new Map<string, { id: string; link: IncomingReference; key: Value[] }[]>();
  for (const { id, link, keys } of named) {
    const outside = keys.filter((key) => !going.has(idOf(key)) && !goesLater(idOf(key)));
    if (outside.length > 0) staying.set(id, referredTo(link, { records: outside.length, keys: outside }));
    else for (const key of keys) heldBy.set(idOf(key), [...(heldBy.get(idOf(key)) ?? []), { id, link, key }]);
  }
  // A map's iterator also gives what is added on the way.
  for (const holder of staying.keys()) {
    for (const { id, link, key } of heldBy.get(holder) ?? []) {
      if (!staying.has(id)) staying.set(id, referredTo(link, { records: 1, keys: [key] }));
    }
  }
  return staying;
}
