import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import ExcelJS from 'exceljs';
import { formatCellRef } from '../index.js';
import { rowsOfUpload, withInput } from './read.js';

export const openedInExcelJs = (book) => new ExcelJS.Workbook().xlsx.load(book);

export const convertedBytes = (file) =>
  withInput(file, (_, { workFolder }) => readFile(join(workFolder, 'converted.xlsx')));

/** The first sheet of the converted workbook, as another library reads it. */
export const convertedSheet = async (file) => (await openedInExcelJs(await convertedBytes(file))).worksheets[0];

export const valuesOf = async (file, options = {}) =>
  (await rowsOfUpload(file, options)).map(({ cells }) => cells.map((cell) => cell?.value));

/** By cell: its formula, or `lost`. */
export const formulasOf = async (file) =>
  Object.fromEntries(
    (await rowsOfUpload(file)).flatMap(({ number, cells }) =>
      cells.flatMap((cell, at) =>
        cell?.formula || cell?.wasFormula ? [[formatCellRef(number, at + 1), cell.formula ?? 'lost']] : [],
      ),
    ),
  );

export const pivotsOf = (file) => withInput(file, async ({ sheets }) => (await sheets[0].layout()).pivots);

/** The code of the message with which the file is refused, and its parameters. */
export const refusalOf = (file) =>
  rowsOfUpload(file).then(
    () => 'none',
    ({ text, stack }) => (text ? { code: text.code, ...text.params } : stack),
  );
