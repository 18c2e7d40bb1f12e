import stringWidth from 'string-width';

/** Text from a file or a server, without the control codes that a terminal would obey. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

/** Results go to standard output. */
export const print = (line: string): void => console.log(printable(line));

/** All else goes to standard error, so that a pipe gets only results. */
export const remark = (line: string): void => console.error(printable(line));

/** Whether there is a person to ask. */
export const isInteractive = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Columns that line up, also with Chinese text. */
export function tableLines(header: string[], rows: string[][]): string[] {
  const cells = [header, ...rows].map((row) => row.map(printable));
  const widths = header.map((_, column) => cells.reduce((most, row) => Math.max(most, stringWidth(row[column])), 0));
  cells.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  const padded = (cell: string, column: number): string => cell + ' '.repeat(widths[column] - stringWidth(cell));
  return cells.map((row) => row.map(padded).join('  ').trimEnd());
}
