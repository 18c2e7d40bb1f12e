import type { FailureColumn } from '#contract';

export const isDuplicate = ({ code }: { code?: string }): boolean =>
  code === 'duplicate_in_file' || code === 'already_exists';

/** A field goes by its name on the page, whatever its header in the file. */
export const headerOf = ({ title, field }: FailureColumn): string => field?.label ?? title;
