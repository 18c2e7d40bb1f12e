import type { XlsxSheet } from '#workbook';

/** Reports the bytes of several sheets that are read one after the other. */
export function passOver(
  sheets: readonly XlsxSheet[],
  report: (done: number, total: number) => void,
): (nth: number) => (read: number) => void {
  const sizes = sheets.map(({ workbook, entry }) => workbook.package.entry(entry.path).size);
  const sum = (some: number[]): number => some.reduce((all, size) => all + size, 0);
  report(0, sum(sizes));
  return (nth) => (read) => report(sum(sizes.slice(0, nth)) + read, sum(sizes));
}
