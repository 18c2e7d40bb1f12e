/** What a split learns on its first pass over a table, in any format. */
import { type JobContext, JobError, type SplitOptions, text } from '#contract';
import { type Ending, type Reading, type TableMap, totalLabelOf } from '#table';
import { keyOf, type Sheet } from '#workbook';
import { allContacts, type Contacts, mapContacts } from './contacts.js';
import { KeyColumn } from './key-column.js';
import type { KeyedTable } from './keyed-table.js';
import { personalIdsOf } from './personal-ids.js';
import { mentions, plainSpelling } from './wording.js';

/** Merging similar keys, or finding the table's end, may still bring this many times the limit down to it. */
export const KEYS_PER_PART = 4;
const MOST_KEYS_SEARCHED = 2000;

export interface ColumnsNoted {
  /** The columns to split by. None with `rows_per_file`. */
  readonly keys: readonly KeyColumn[];
  /** The columns that names and folders use, by placeholder. */
  readonly placeholders: ReadonlyMap<string, KeyColumn>;
  /** Where the key is a person's name: the columns that may tell two of one name apart. */
  readonly personalIds: readonly KeyColumn[];
  readonly contacts: Contacts<KeyColumn>;
  readonly withheld: KeyedTable['withheld'];
}

export type Survey = TableMap & ColumnsNoted;

export const rowReadingOf = ({ surroundings }: SplitOptions): Reading => ({ takesStrays: surroundings === 'data' });

export const tooManyParts = (limit: number, options: SplitOptions): JobError =>
  new JobError('limit_exceeded', text(options.rows_per_file ? 'limit_parts_by_size' : 'limit_parts', { limit }));

/** The columns whose values a survey notes for each row. */
export class KeyColumns {
  /** Each once. One that has too many values to be of use leaves this list, and is no longer filled. */
  all: readonly KeyColumn[];
  private readonly wanted: ColumnsNoted;

  constructor(
    { table, columns, placeholders, contacts, withheld }: KeyedTable<Sheet>,
    private readonly options: SplitOptions,
    private readonly limits: JobContext['limits'],
  ) {
    const ids = personalIdsOf(table, columns);
    const sources = [...columns, ...placeholders.values(), ...ids, ...allContacts(contacts)];
    const byColumn = new Map(sources.map((source) => [source.column, new KeyColumn(source)]));
    const valuesOf = (source: KeyColumn['source']): KeyColumn => byColumn.get(source.column) ?? new KeyColumn(source);
    this.all = [...byColumn.values()];
    this.wanted = {
      keys: columns.map(valuesOf),
      placeholders: new Map([...placeholders].map(([name, source]) => [name, valuesOf(source)])),
      personalIds: ids.map(valuesOf),
      contacts: mapContacts(contacts, valuesOf),
      withheld,
    };
  }

  get gathered(): ColumnsNoted {
    const { personalIds, contacts } = this.wanted;
    const isFilled = (column: KeyColumn): boolean => this.all.includes(column);
    const name = contacts.name && isFilled(contacts.name) ? contacts.name : undefined;
    return {
      ...this.wanted,
      personalIds: personalIds.filter(isFilled),
      contacts: { ...contacts, name, fields: contacts.fields.filter(isFilled) },
    };
  }

  /** Call it now and then, so that a column of a million values is given up early. */
  checkSize(): void {
    const { keys, placeholders, contacts } = this.wanted;
    const isTooLarge = ({ texts }: KeyColumn): boolean => texts.length > KEYS_PER_PART * this.limits.parts + 1000;
    if (keys.some(isTooLarge)) throw tooManyParts(this.limits.parts, this.options);
    for (const [placeholder, column] of placeholders) {
      if (isTooLarge(column)) throw new JobError('invalid_option', text('placeholder_too_many', { placeholder }));
    }
    const crowded = [contacts.email, contacts.password].find((column) => column && isTooLarge(column));
    if (crowded) throw new JobError('invalid_option', text('contacts_too_many', { column: crowded.name }));
    this.all = this.all.filter((column) => !isTooLarge(column));
  }

  /** Tells a cell that is one of the keys, or gives a figure for one, as `North: 120` does. */
  readonly groupTest: NonNullable<Ending['groupTest']> = (body, isData) => {
    let known: Set<string> | undefined;
    const keysInUse = (): string[] =>
      this.wanted.keys.flatMap(({ texts, ids }) => {
        const isUsed = new Uint8Array(texts.length);
        for (let row = body.top; row <= body.bottom; row++) if (isData(row)) isUsed[ids.at(row)] = 1;
        // Numbers and dates would match too much by chance.
        return texts.filter((key, id) => isUsed[id] && /\p{L}/u.test(key));
      });
    return ({ row, text: shown }) => {
      const keys = (known ??= new Set(keysInUse().map(plainSpelling)));
      const spelling = plainSpelling(keyOf(shown));
      const isOwn = (key: string): boolean =>
        isData(row) && this.wanted.keys.some((column) => plainSpelling(column.textAt(row)) === key);
      if (keys.has(spelling.replace(/\s*:$/, '')) || keys.has(totalLabelOf(spelling)?.group ?? ''))
        return !isOwn(spelling);
      const mayGiveFigure = !isData(row) && /\d/.test(spelling) && keys.size <= MOST_KEYS_SEARCHED;
      return mayGiveFigure && [...keys].some((key) => mentions(spelling, key));
    };
  };
}
