import type { Sql } from '#contract';
import { readDistinct } from '../records/read-records.js';
import { columnsOf, parametersOf, tableOf, valuesSql } from '../records/table.js';
import type { FieldReference } from '../schema/definition.js';
import type { Value } from '../values/fault.js';
import { fold } from '../values/text.js';

const SUGGESTED = 3;
/** A short dataset is compared whole. In a longer one, only the values that sort next to the wrong one are. */
const COMPARED = { whole: 2000, neighbours: 25, characters: 40 };

/** The letters to add, drop, change or swap to get from one text to the other. */
export function editDistance(one: string, other: string): number {
  let [older, last] = [[] as number[], Array.from({ length: other.length + 1 }, (_, at) => at)];
  for (let i = 1; i <= one.length; i++) {
    const row = [i];
    for (let j = 1; j <= other.length; j++) {
      row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + Number(one[i - 1] !== other[j - 1]));
      if (i > 1 && j > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1])
        row[j] = Math.min(row[j], older[j - 2] + 1);
    }
    [older, last] = [last, row];
  }
  return last[other.length];
}

interface Candidate {
  shown: string;
  plain: string;
}

function candidateOf(parts: Value[]): Candidate {
  const shown = parts.join(' + ');
  // A spreadsheet drops a code's leading zeros.
  return {
    shown,
    plain: fold(shown)
      .replace(/^0+(?=.)/, '')
      .slice(0, COMPARED.characters),
  };
}

/** Finds the stored values that a wrong one was most likely meant to be. */
export class NearestValues {
  private whole?: Candidate[];

  constructor(private readonly reference: FieldReference) {}

  async to(sql: Sql, wrong: Value[]): Promise<string[]> {
    const { dataset: name, targets } = this.reference;
    this.whole ??= (await readDistinct(sql, { name }, targets, COMPARED.whole + 1)).map(candidateOf);
    const candidates = this.whole.length > COMPARED.whole ? await this.neighboursOf(sql, wrong) : this.whole;
    const { plain } = candidateOf(wrong);
    const farthest = Math.max(1, Math.ceil(plain.length / 2));
    return candidates
      .filter((candidate) => Math.abs(candidate.plain.length - plain.length) <= farthest)
      .map((candidate) => ({ ...candidate, distance: editDistance(plain, candidate.plain) }))
      .filter(({ distance }) => distance <= farthest)
      .sort((a, b) => a.distance - b.distance)
      .slice(0, SUGGESTED)
      .map(({ shown }) => shown);
  }

  private async neighboursOf(sql: Sql, wrong: Value[]): Promise<Candidate[]> {
    const { dataset: name, targets } = this.reference;
    const side = (sign: string, order: string): string =>
      `(SELECT ${valuesSql(targets)} AS parts FROM ${tableOf({ name })} record
        WHERE (${columnsOf(targets)}) ${sign} (${parametersOf(targets)})
        ORDER BY ${targets.map((target) => `${columnsOf([target])} ${order}`).join(', ')} LIMIT ${COMPARED.neighbours})`;
    const rows = await sql.query<{ parts: Value[] }>(`${side('<', 'DESC')} UNION ALL ${side('>', 'ASC')}`, wrong);
    return rows.map(({ parts }) => candidateOf(parts));
  }
}
