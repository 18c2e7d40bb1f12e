/** The question `sheet_roles`, asked only where a formula that waits for input would become its value. */
import { ask, type RoleOffer, type SplitOptions, text } from '#contract';
import { findHeader } from '#table';
import { formatCellRef, shownText, type XlsxSheet } from '#workbook';
import { NameIndex } from '../source/defined-names.js';
import { exactLookupsIn } from '../source/formulas/lookups.js';
import { NameBook } from '../source/formulas/reads.js';
import type { Value } from '../source/formulas/values.js';
import { areOwnEntries, entriesListed, FEWEST_PERSONAL_VALUES } from '../survey/own-entries.js';
import { isTooLargeToRecompute, offerRoles, sheetsNamedIn, topRecordsOf, topRowsOf } from '../survey/sheet-ties.js';
import type { WorkbookSurvey } from '../survey/survey-workbook.js';
import { plainSpelling } from '../survey/wording.js';
import { readColumn } from './lookups.js';
import type { Plan } from './plan.js';
import { KeyLabels } from './summaries/key-labels.js';
import { waitingFormulas } from './waiting.js';

/** Whether the table looks up values on a sheet that no two parts share, such as staff numbers. */
async function listsRows(
  sheet: XlsxSheet,
  { split: [table] }: WorkbookSurvey,
  plan: Plan,
  names: NameBook,
): Promise<boolean> {
  const lookups = table.log.formulaUses.flatMap(({ tokens, top }) => exactLookupsIn(tokens, table.id, top, names));
  const here = lookups.filter(({ searched }) => searched.sheet === sheet.name.toLowerCase());
  for (const column of new Set(here.map((lookup) => lookup.column))) {
    const [owners, shared] = [new Map<Value, number>(), new Set<Value>()];
    await readColumn(table, column, table.table.body, (value, row) => {
      const part = plan.partOf(0, row);
      if (part >= 0 && (owners.get(value) ?? part) !== part) shared.add(value);
      else if (part >= 0) owners.set(value, part);
    });
    if (owners.size >= FEWEST_PERSONAL_VALUES && 10 * shared.size < owners.size) return true;
  }
  return false;
}

/** Now that the keys are known: a sheet that holds the parts' own rows is not proposed for everyone. */
async function withKeysInMind(
  offer: RoleOffer,
  survey: WorkbookSurvey,
  plan: Plan,
  names: NameBook,
): Promise<RoleOffer> {
  const sheet = survey.input.sheets.find(({ name }) => name === offer.sheet);
  const [{ table }] = survey.split;
  if (!sheet || offer.role !== 'keep' || table.keys.length === 0) return offer;
  const labels = new KeyLabels(plan.parts);
  const top = await topRowsOf(sheet);
  const texts = top.flatMap(({ cells }) => cells.map(shownText));
  const keys = [...new Set(texts.filter((shown) => /\p{L}/u.test(shown) && labels.find(shown)))];
  const isKeyTitle = (title: string): boolean =>
    table.keys.some(({ source }) => plainSpelling(source.title) === plainSpelling(title));
  const header = await findHeader(sheet, {}, isKeyTitle);
  const hasColumn =
    !!header &&
    table.keys.every(
      ({ source }) =>
        source.title !== '' && header.columns.some(({ title }) => plainSpelling(title) === plainSpelling(source.title)),
    );
  if (hasColumn && header.columns.every(({ column }) => header.left <= column && column <= header.right))
    return { ...offer, role: 'split', reason: text('role_for_column', { column: table.keys[0].name }) };
  if (hasColumn || keys.length > 1) return { ...offer, role: 'recompute', reason: text('role_for_keys') };
  if (await listsRows(sheet, survey, plan, names)) return { ...offer, role: 'drop', reason: text('role_for_rows') };
  const records = await topRecordsOf(table);
  const parts = records.map(({ number }) => plan.partOf(0, number));
  if (!areOwnEntries(entriesListed(top, records), parts)) return offer;
  return isTooLargeToRecompute(sheet)
    ? { ...offer, role: 'drop', reason: text('role_for_rows') }
    : { ...offer, role: 'recompute', reason: text('role_for_keys') };
}

export async function askForRoles(survey: WorkbookSurvey, plan: Plan, options: SplitOptions): Promise<void> {
  const { input, workbook, split } = survey;
  const [table] = split;
  const uses = table.log.formulaUses;
  if ((options.sheet_roles ?? options.other_sheets) !== undefined || input.sheets.length < 2 || uses.length === 0)
    return;
  const index = await NameIndex.read(workbook);
  const names = new NameBook(index.all, index.allTables);
  for (const { tokens, top, column } of waitingFormulas(table, names, options)) {
    const ids = sheetsNamedIn(tokens, table.name, index).filter((id) => id !== table.id);
    const read = input.sheets.find(({ name }) => ids.includes(name.toLowerCase()));
    // No role keeps a formula live whose inputs cannot be told.
    if (!read || !names.readsOf(tokens, table.id, top)) continue;
    const offers: RoleOffer[] = [];
    for (const offer of await offerRoles(input, table, { formulas: uses }))
      offers.push(await withKeysInMind(offer, survey, plan, names));
    const cell = `${table.name}!${formatCellRef(top, column)}`;
    ask({
      option: 'sheet_roles',
      prompt: text('ask_sheet_roles', { cell, sheet: read.name }),
      choices: [],
      roles: offers,
    });
  }
}
