import { ask, type SplitOptions, text } from '#contract';
import type { TableMap } from '#table';
import { BLANK_KEY, KeyColumn } from '../survey/key-column.js';
import type { Survey } from '../survey/survey.js';

/** Visits the data rows, and the bands that have a label in this column. */
function eachRow(table: TableMap, { ids }: KeyColumn, visit: (row: number, id: number) => void): void {
  for (const { role, top, bottom } of table.runs()) {
    for (let row = top; (role === 'data' || role === 'band') && row <= bottom; row++) {
      if (role === 'data' || ids.at(row) !== BLANK_KEY) visit(row, ids.at(row));
    }
  }
}

/** Where labels seem written once for their group: the first row that leaves its label out, and that label. */
function firstUnlabelled(table: TableMap, key: KeyColumn): { row: number; key: string } | undefined {
  let [labels, followed, blanks, previous] = [0, 0, 0, BLANK_KEY];
  let first: { row: number; key: string } | undefined;
  const distinct = new Uint8Array(key.texts.length);
  eachRow(table, key, (row, id) => {
    if (id !== BLANK_KEY) distinct[id] = Math.min(1, ++labels);
    else if (labels > 0) blanks++;
    if (id === BLANK_KEY && previous !== BLANK_KEY) {
      followed++;
      first ??= { row, key: key.texts[previous] };
    }
    previous = id;
  });
  // Many groups of one row leave few labels with blanks below them, but then no label comes twice.
  const isEachOnce = distinct.reduce((sum, used) => sum + used, 0) === labels && 2 * blanks >= labels;
  return blanks > 1 && (2 * followed > labels || isEachOnce) ? first : undefined;
}

function filledDown(table: TableMap, key: KeyColumn): KeyColumn {
  const filled = new KeyColumn(key.source);
  for (const value of key.texts) filled.idOf(value);
  let label = BLANK_KEY;
  eachRow(table, key, (row, id) => filled.ids.set(row, (label = id || label)));
  return filled;
}

/** The survey with its blank keys filled from above, if that is wanted. Asks where it may be. */
export function withBlanksSettled(survey: Survey, { blank_keys }: SplitOptions): Survey {
  if (blank_keys === 'fill') return { ...survey, keys: survey.keys.map((key) => filledDown(survey, key)) };
  for (const key of blank_keys ? [] : survey.keys) {
    const first = firstUnlabelled(survey, key);
    if (!first) continue;
    ask({
      option: 'blank_keys',
      prompt: text('ask_blank_keys', { column: key.name, ...first }),
      choices: [
        { value: 'fill', label: text('choice_fill_keys') },
        { value: 'keep', label: text('choice_keep_blank') },
      ],
    });
  }
  return survey;
}
