export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export const median = (numbers: readonly number[]): number => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** The median of several runs in a row. */
export async function medianOf(rounds: number, measure: () => Promise<number>): Promise<number> {
  const figures: number[] = [];
  for (let round = 0; round < rounds; round++) figures.push(await measure());
  return median(figures);
}

/** As Markdown, with the first row's keys as titles. */
export function printTable(title: string, rows: readonly Record<string, string | number>[]): void {
  const titles = Object.keys(rows[0]);
  const cells = [titles, ...rows.map((row) => titles.map((name) => String(row[name])))];
  const widths = titles.map((_, at) => Math.max(3, ...cells.map((row) => row[at].length)));
  const line = (row: string[]): string => `| ${row.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`;
  const rule = widths.map((width) => '-'.repeat(width));
  console.log(['', title, '', line(titles), line(rule), ...cells.slice(1).map(line), ''].join('\n'));
}
