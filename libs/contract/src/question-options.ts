/** Every option that a job can ask for. Each has its place in `docs/guide`, and a test holds that. */
export const QUESTION_OPTIONS = [
  // Reading any file
  'password',
  'sheet',
  'encoding',
  'has_header',
  'rows_in_cells',
  'last_row',
  'confirm',
  // A split
  'column',
  'similar_keys',
  'blank_keys',
  'namesakes',
  'surroundings',
  'hidden_columns',
  'sheet_roles',
  'max_files',
  'new_columns',
  // Its recipients
  'email_column',
  'password_column',
  'name_column',
  'group_column',
  'recipients',
  'recipients_key',
  'recipients_sheet',
  'recipients_encoding',
  'unclear_recipients',
  // A combine
  'similar_columns',
  'duplicates',
  'per_file',
  // An import
  'mapping',
  'date_order',
  'converted_dates',
  'calendar',
  'decimal_mark',
] as const;

export type QuestionOption = (typeof QUESTION_OPTIONS)[number];
