import type { SplitOptions } from '#contract';
import type { Answer } from '../tasks/commands.js';

/** Brings the question `column` back, and forgets the answers that held only for the last choice. */
export const COLUMN_UNCHOSEN: Answer = {
  column: null,
  rows_per_file: null,
  similar_keys: null,
  blank_keys: null,
  namesakes: null,
  surroundings: null,
  hidden_columns: null,
  keep_items: null,
  preview_key: null,
  max_files: null,
  recipients_key: null,
  unclear_recipients: null,
  confirm: null,
  on_question: null,
};

const DEFAULTS = {
  other_sheets: 'drop',
  output: 'files',
  footer: 'keep',
  name_template: '{key}',
  folder_template: '',
} as const;

/** The options beside the column, as the form holds them. */
export type Choices = Required<Pick<SplitOptions, keyof typeof DEFAULTS>> & {
  rows_per_file?: number | null;
  sheet_roles?: SplitOptions['sheet_roles'];
};

export function choicesIn(options: SplitOptions): Choices {
  const { other_sheets, output, footer, name_template, folder_template } = { ...DEFAULTS, ...options };
  return {
    other_sheets,
    output,
    footer,
    name_template,
    folder_template,
    rows_per_file: options.rows_per_file ?? null,
    sheet_roles: options.sheet_roles,
  };
}

/** Those under "More" that are not at their defaults. The size of a part is told beside the column. */
export function choicesUnderMore(choices: Choices, options: SplitOptions): [string, unknown][] {
  const folded = (['output', 'name_template', 'folder_template', 'footer'] as const).filter(
    (name) => choices[name] && choices[name] !== DEFAULTS[name],
  );
  const bounds = (['first_row', 'last_row', 'encoding'] as const).filter((name) => options[name]);
  return [
    ...folded.map((name): [string, unknown] => [name, choices[name]]),
    ...bounds.map((name): [string, unknown] => [name, options[name]]),
  ];
}

/** A choice left at its default is removed, so that a task's options show what the person chose. */
export function answerOf(columns: string[], choices: Choices): Answer {
  const defaults: Answer = DEFAULTS;
  const chosen = Object.entries(choices).map(([name, value]) => [
    name,
    value && value !== defaults[name] ? value : null,
  ]);
  const column = columns.length === 1 ? columns[0] : columns;
  return { ...(Object.fromEntries(chosen) as Answer), column: choices.rows_per_file ? null : column };
}
