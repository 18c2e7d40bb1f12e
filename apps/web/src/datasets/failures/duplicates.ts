export const isDuplicate = ({ code }: { code?: string }): boolean =>
  code === 'duplicate_in_file' || code === 'already_exists';
