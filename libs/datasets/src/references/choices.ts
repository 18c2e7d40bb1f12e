import type { Language, Sql } from '#contract';
import { readDistinct } from '../records/read-records.js';
import { type Actor, mayRead } from '../records/rights.js';
import { requireDataset } from '../schema/catalog.js';
import { type Definition, type Field, titleOf } from '../schema/definition.js';

const MOST_CHOICES = 500;

/** What a field refers to, as far as the reader of a template may know. */
export interface Referred {
  title: string;
  /** Only of a short dataset. */
  choices?: string[];
  /** The reference leads to the same dataset, so a file may also name its own rows. */
  isOpen: boolean;
}

export async function referredBy(
  sql: Sql,
  dataset: Definition,
  reader: Actor,
  language: Language,
): Promise<Map<Field, Referred>> {
  const referred = new Map<Field, Referred>();
  for (const { fields, dataset: name, targets } of dataset.references) {
    const isReadable = await mayRead(sql, reader, name);
    const title = isReadable ? titleOf(await requireDataset(sql, name), language) : name;
    const tuples = isReadable ? await readDistinct(sql, { name }, targets, MOST_CHOICES + 1) : [];
    const isShort = tuples.length > 0 && tuples.length <= MOST_CHOICES;
    for (const [at, field] of fields.entries()) {
      const choices = isShort ? [...new Set(tuples.map((tuple) => tuple[at]))] : undefined;
      referred.set(field, { title, choices, isOpen: name === dataset.name });
    }
  }
  return referred;
}
