/** What every visible change of a task's row sets. */
export const TOUCH = 'version = version + 1, updated_at = clock_timestamp()';

export const fromNow = (ms: number): string => `clock_timestamp() + interval '1 millisecond' * ${ms}`;

const columnsOf = (values: object): string =>
  Object.entries(values)
    .flatMap(([column, value]) => (value === undefined ? [] : column))
    .join(', ');

/** The columns of `values`, and a query for them that reads the same object from a jsonb parameter. */
export function unpack(values: object, parameter: string): { columns: string; select: string } {
  const columns = columnsOf(values);
  return { columns, select: `SELECT ${columns} FROM jsonb_populate_record(NULL::tasks, ${parameter}::jsonb)` };
}

export const isUniqueViolation = (error: unknown): boolean => (error as { code?: string }).code === '23505';
