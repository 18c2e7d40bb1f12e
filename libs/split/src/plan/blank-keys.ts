import { ask, type SplitOptions, text, type Text } from '#contract';
import type { TableMap } from '#table';
import { mayBeDitto, repeatsAbove } from '../survey/ditto.js';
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

function filledDown(table: TableMap, key: KeyColumn, options: SplitOptions): KeyColumn {
  const repeats = key.texts.map((value) => repeatsAbove(value, options));
  if (!repeats.includes(true)) return key;
  const filled = new KeyColumn(key.source);
  const ids = key.texts.map((value, id) => (repeats[id] ? BLANK_KEY : filled.idOf(value)));
  let label = BLANK_KEY;
  eachRow(table, key, (row, id) => filled.ids.set(row, (label = repeats[id] ? label : ids[id])));
  return filled;
}

/** The question, where some of the column's cells may stand for the value above them. */
function doubtAbout(table: TableMap, key: KeyColumn): Text | undefined {
  const word = key.texts.find(mayBeDitto);
  if (word) return text('ask_ditto_keys', { column: key.name, word });
  const first = firstUnlabelled(table, key);
  return first && text('ask_blank_keys', { column: key.name, ...first });
}

/** The survey with its dittos filled from above, and its blank keys if that is wanted. Asks where it may be. */
export function withBlanksSettled(survey: Survey, options: SplitOptions): Survey {
  const keys = survey.keys.map((key) => filledDown(survey, key, options));
  for (const key of options.blank_keys ? [] : keys) {
    const prompt = doubtAbout(survey, key);
    if (!prompt) continue;
    ask({
      option: 'blank_keys',
      prompt,
      choices: [
        { value: 'fill', label: text('choice_fill_keys') },
        { value: 'keep', label: text('choice_keep_blank') },
      ],
    });
  }
  return { ...survey, keys };
}
