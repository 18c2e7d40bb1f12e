/**
 * The rules that no schema states, and whose breach makes Excel offer a repair or another reader refuse the file. They
 * come from other writers' bug reports, since Excel does not run here. None of this uses the product's code.
 */
import { Package } from './package.js';
import { checkWorkbook } from './workbook.js';
import { readZip } from './zip.js';

const isZip = (bytes: Buffer): boolean => bytes.toString('latin1', 0, 4) === 'PK\x03\x04';

/** The faults of a workbook, or of a zip and the workbooks in it. Any other file has none. */
export function faultsOf(file: Buffer): string[] {
  if (!isZip(file)) return [];
  const { files, faults } = readZip(file);
  if (!files.has('[Content_Types].xml')) {
    const workbooks = [...files].filter(([name]) => /\.xls[xm]$/i.test(name));
    return [...faults, ...workbooks.flatMap(([name, book]) => faultsOf(book).map((fault) => `${name}: ${fault}`))];
  }
  const book = new Package(files);
  checkWorkbook(book);
  book.checkLinksAndTypes();
  return [...faults, ...book.faults];
}

/** Gives the file back, or throws. The helpers through which tests get the product's files all call this. */
export function mustOpen(file: Buffer): Buffer {
  const faults = faultsOf(file);
  if (faults.length > 0) throw new Error(`Excel would not open this as it is:\n${faults.slice(0, 10).join('\n')}`);
  return file;
}
