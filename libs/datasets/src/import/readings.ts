/** How each column's dates and numbers are read: settled by its cells or asked about, and then said. */
import { ask, type ImportOptions, type Question, type Text, text } from '#contract';
import type { ColumnReader } from './row-checker.js';

const WAYS = { date_order: ['dmy', 'mdy'], decimal_mark: ['point', 'comma'] } as const;
const CONVENTIONS = ['date_order', 'decimal_mark'] as const;
const LONGEST_QUOTE = 60;

type Way = (typeof WAYS)[keyof typeof WAYS][number] | NonNullable<ImportOptions['calendar' | 'converted_dates']>;

const choicesOf = (ways: readonly Way[]): Question['choices'] =>
  ways.map((value) => ({ value, label: text(`import_way_${value}`) }));

/** True if dates must be read again, swapped. One column shows what happened to the whole file. */
function settleConversion(columns: ColumnReader[], { converted_dates }: ImportOptions): boolean {
  const suspects = columns.filter(({ conversion }) => conversion?.mayBeSwapped);
  const shown = suspects.find(({ conversion }) => conversion?.isHalfConverted)?.conversion;
  if (shown && !converted_dates) {
    const prompt = text('import_ask_converted_dates', { columns: suspects.map(({ title }) => title), ...shown.sample });
    ask({ option: 'converted_dates', prompt, choices: choicesOf(['swap', 'keep']) });
  }
  if (converted_dates !== 'swap') return false;
  for (const column of suspects) column.swapsDates = true;
  return suspects.length > 0;
}

/** Asks about a column that leaves it open how to read it. True if the file must be read again. */
export function settleReadings(columns: ColumnReader[], options: ImportOptions): boolean {
  let readOnAGuess = settleConversion(columns, options);
  for (const { title: column, reader } of columns) {
    const { doubt } = reader.calendar;
    if (doubt) {
      const prompt = text('import_ask_calendar', { column, cells: [doubt.typed] });
      ask({ option: 'calendar', prompt, choices: choicesOf(doubt.choices) });
    }
    for (const option of CONVENTIONS) {
      const cells = reader[option].dilemma;
      if (cells)
        ask({ option, prompt: text(`import_ask_${option}`, { column, cells }), choices: choicesOf(WAYS[option]) });
      if (reader[option].settle()) readOnAGuess = true;
    }
    if (reader.rounding.misjudged) readOnAGuess = true;
  }
  return readOnAGuess;
}

/** One sentence for each reading that made a difference. */
export function readingsUsed(columns: ColumnReader[]): Text[] {
  const used = columns.flatMap(({ title, reader }) =>
    [reader.date_order.example, reader.decimal_mark.example, reader.calendar.example].flatMap((example) =>
      example ? { value: '', ...example, title } : [],
    ),
  );
  const firsts = used.filter(({ way }, at) => used.findIndex((other) => other.way === way) === at);
  const said = firsts.map(({ way, typed, value }) => {
    const titles = used.filter((other) => other.way === way).map(({ title }) => title);
    const example = { typed: typed.slice(0, LONGEST_QUOTE), value: value.slice(0, LONGEST_QUOTE) };
    return text(`import_read_${way}`, { columns: titles, ...example });
  });

  const swapped = columns.filter(({ swapsDates }) => swapsDates).map(({ title }) => title);
  if (swapped.length > 0) said.push(text('import_read_swapped', { columns: swapped }));
  const mixed = columns.find(({ reader }) => reader.currencies.size > 1);
  if (mixed) said.push(text('import_read_currencies', { column: mixed.title, cells: [...mixed.reader.currencies] }));
  return said;
}
