import type { Body } from '../survey/body.js';
import { PerRow } from '../survey/per-row.js';

/** The data rows that have one key, over all the sheets that are split. */
export interface Group {
  key: string[];
  rows: number;
}

export interface Grouping {
  /** In the order of their first rows. */
  groups: Group[];
  /** For each sheet, each data row's group counted from 1; 0 for any other row. */
  groupOfRow: PerRow[];
}

/** Stops early, with one group too many, once there are more than `atMost`. */
export function groupByKey(bodies: readonly Body[], atMost: number): Grouping {
  const groups: Group[] = [];
  const byKey = new Map<string, number>();
  const groupOfRow = bodies.map((body) => {
    const { keys } = body.log;
    const groupOf = new PerRow();
    const byIds = new Map<number | string, number>();
    for (let row = body.first; row <= body.last && groups.length <= atMost; row++) {
      if (!body.isData(row)) continue;
      const ids = keys.length === 1 ? keys[0].ids.at(row) : keys.map((column) => column.ids.at(row)).join();
      let group = byIds.get(ids);
      if (group === undefined) {
        const key = keys.map((column) => column.textAt(row));
        group = byKey.get(JSON.stringify(key)) ?? groups.push({ key, rows: 0 });
        byKey.set(JSON.stringify(key), group);
        byIds.set(ids, group);
      }
      groups[group - 1].rows++;
      groupOf.set(row, group);
    }
    return groupOf;
  });
  return { groups, groupOfRow };
}

/** Each group's key is the numbers of its first and last data row, such as `1001-2000`. */
export function groupBySize(body: Body, size: number): Grouping {
  const groupOf = new PerRow();
  let rows = 0;
  for (let row = body.first; row <= body.last; row++) {
    if (body.isData(row)) groupOf.set(row, Math.floor(rows++ / size) + 1);
  }
  const groups = Array.from({ length: Math.ceil(rows / size) }, (_, index) => {
    const last = Math.min(rows, (index + 1) * size);
    return { key: [`${index * size + 1}-${last}`], rows: last - index * size };
  });
  return { groups, groupOfRow: [groupOf] };
}
