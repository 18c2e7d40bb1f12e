/** A small payroll, and its split with addresses, passwords or a list of recipients. */
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import officeCrypto from 'officecrypto-tool';
import { render } from '#contract';
import { splitJob } from '../split.js';
import { entriesOf, questionOf, withUpload, workbook, xlsx } from './split.js';

export const HEADER = ['No', 'Name', 'Mail', 'Code', 'Pay'];
export const ANN = ['E1', 'Ann', 'ann@example.test', 'tulip-77', 4101];
export const BO = ['E2', 'Bo', 'bo@example.test', 'otter-31', 5202];
export const STAFF = [HEADER, ANN, BO];
export const MAILED = { column: 'No', email_column: 'Mail' };
export const PROTECTED = { ...MAILED, password_column: 'Code' };
export const SECRETS = /tulip-77|otter-31/;

export const csv = (rows) => rows.map((row) => row.join(',')).join('\n');
export const book = (sheets) => workbook(Object.entries(sheets).map(([name, rows]) => ({ name, rows })));
const contentOf = async (table) => (Array.isArray(table) ? xlsx(table) : table);

export const run = async (table, options, list?) =>
  withUpload(await contentOf(table), 'pay.xlsx', async (context) => {
    if (list) {
      const path = join(context.workFolder, 'list');
      await writeFile(path, await contentOf(list));
      context.extraInputs = [{ role: 'recipients', name: 'people.xlsx', path }];
    }
    const outcome = await splitJob.run(options, context);
    const files = entriesOf(await readFile(outcome.file.path));
    const warnings = Object.fromEntries(context.warnings.map((warning) => [warning.code, render(warning, 'en')]));
    const people = outcome.parts.map(({ key, recipient }) => [key.join(), recipient?.email]);
    return { outcome, files, warnings, people, steps: context.steps };
  });
export const asked = (...given) => questionOf(run(...given));
export const faultsOf = async (...given) => (await asked(...given)).unclear.map(({ key, fault }) => `${key} ${fault}`);
export const unlocked = (file, password) => officeCrypto.decrypt(Buffer.from(file), { password });
