import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import ExcelJS from 'exceljs';
import { render } from '#contract';
import { splitJob } from '#split';
import { columnLetters, openAsWorkbook, openInput } from '#workbook';
import { entriesOf, withUpload } from '../../../../test/support/books/index.js';
import { combineJob } from '../combine/combine.js';
import { mergeInto } from '../merge/merge.js';
import { checkReturn } from '../returns/check-return.js';

export * from '../../../../test/support/books/index.js';

export const f = (formula, value?) => ({ formula, value });

/** A split with `fill_in`, its returns and their merge, with no system. By default it splits by `Team` and asks for `Request`. */
export async function startRound(source, { recipients, ...options } = {}, name = 'budget.xlsx') {
  const { zip, outcome } = await withUpload(source, name, async (context) => {
    if (recipients) {
      context.extraInputs = [{ role: 'recipients', name: 'list.csv', path: join(context.workFolder, 'list') }];
      await writeFile(context.extraInputs[0].path, recipients);
    }
    const outcome = await splitJob.run({ column: 'Team', fill_in: 'Request', ...options }, context);
    return { outcome, zip: await readFile(outcome.file.path) };
  });
  const [files, { forms, totals }] = [entriesOf(zip), outcome.lists];
  const nameOf = (number) => outcome.parts[number - 1].file;
  const taken = new Map();

  const handIn = (content, given = {}, fileName = 'back.xlsx') =>
    withUpload(content, fileName, async (context) => {
      const checked = await checkReturn(
        given,
        {
          nameOf,
          numberOf: async (tag) => forms.findIndex((form) => form.tag === tag) + 1 || undefined,
          async fetch(number) {
            const path = join(context.workFolder, 'sent-part');
            await writeFile(path, files[nameOf(number)]);
            return { form: forms[number - 1], file: { path, name: nameOf(number) } };
          },
          async *passwords() {},
        },
        context,
      );
      if (checked.status !== 'error') taken.set(checked.result.part, JSON.parse(JSON.stringify(checked.lists)));
      const { findings } = checked.lists;
      return {
        ...checked,
        found: findings.map(({ text, row, column }) =>
          `${column ? columnLetters(column) : ''}${row ?? ''} ${text.code}`.trim(),
        ),
        said: findings.map(({ text }) => render(text, 'en')),
      };
    });

  const merge = ({ append = false } = {}) =>
    withUpload(source, name, async (context) => {
      const opened = await openInput(options, context);
      const input = opened.format === 'csv' ? await openAsWorkbook(opened, context) : opened;
      const parts = [...taken].map(([part, { answers, added }]) => ({ part, answers, appended: append ? added : [] }));
      const path = join(context.workFolder, 'merged.xlsx');
      return mergeInto(input.workbook, parts, totals, context, async ({ changes, write }) => {
        await write(path);
        return { book: await readFile(path), changes, warnings: context.warnings.map(({ code }) => code) };
      }).finally(() => input.close());
    });

  return { files, outcome, handIn, merge };
}

export async function loaded(book) {
  const workbook = new ExcelJS.Workbook();
  await workbook.xlsx.load(book);
  return workbook;
}

/** The workbook as another program saves it after `change`, which gets its first sheet. */
export async function edited(book, change) {
  const workbook = book ? await loaded(book) : new ExcelJS.Workbook();
  workbook.clearThemes(); // Else it links to the theme that it read, even if there was none.
  await change(workbook.worksheets[0] ?? workbook.addWorksheet('Data'), workbook);
  return Buffer.from(await workbook.xlsx.writeBuffer());
}

export const filled = (part, cells) =>
  edited(part, (sheet) => {
    for (const [at, value] of Object.entries(cells)) {
      const cell = Object.assign(sheet.getCell(at), { value });
      // A spreadsheet gives a typed date its format.
      if (value instanceof Date) cell.style = { numFmt: 'yyyy-mm-dd', ...cell.style };
    }
  });

/** `files` are contents by name, or pairs where a name comes twice. */
export function combine(files, options = {}) {
  const [[name, content], ...rest] = Array.isArray(files) ? files : Object.entries(files);
  return withUpload(content, name, async (context) => {
    context.extraInputs = rest.map(([name], nth) => ({
      role: 'file',
      name,
      path: join(context.workFolder, `upload-${nth}`),
    }));
    for (const [nth, { path }] of context.extraInputs.entries()) await writeFile(path, rest[nth][1]);
    const outcome = await combineJob.run(options, context);
    return { outcome, book: await readFile(outcome.file.path), warnings: context.warnings.map(({ code }) => code) };
  });
}
