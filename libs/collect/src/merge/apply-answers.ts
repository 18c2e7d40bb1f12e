/** Writes the answers and the new figures, and has the rest worked out when the workbook opens. */
import { type JobContext, text } from '#contract';
import { child, element, formatCellRef, isElement, localName, prefixOf, type WorkbookEdit } from '#workbook';
import { passOver } from './pass-over.js';
import type { NewResult, NewResults } from './recalculation.js';
import type { Patch, SurveyedOriginal } from './sheet-survey.js';
import { styleChangeOf, writeSheet } from './write-sheet.js';

const BEFORE_CALCULATION = /^(sheets|functionGroups|externalReferences|definedNames)$/;

export async function applyAnswers(
  edit: WorkbookEdit,
  sheets: readonly SurveyedOriginal[],
  results: NewResults,
  cells: number,
  context: JobContext,
): Promise<void> {
  const { workbook } = edit;
  const patches = sheets.flatMap((sheet) => [...sheet.patches.values()].flat());
  const styles = patches.some(styleChangeOf) ? await edit.styles() : undefined;
  const changed = sheets.filter(({ id, patches: own }) => own.size > 0 || results.get(id)?.size);
  const reporter = passOver(
    changed.map(({ sheet }) => sheet),
    (done, total) => {
      context.signal.throwIfAborted();
      context.progress({ step: 'writing', phase: text('merge_writing', { cells }), unit: 'bytes', done, total });
    },
  );
  for (const [nth, sheet] of changed.entries())
    await writeSheet(sheet, { edit, styles, results: results.get(sheet.id), onProgress: reporter(nth) });

  const replaced = firstCell(
    sheets,
    ({ patches: own }) => own,
    ({ replacesFormula }: Patch) => !!replacesFormula,
  );
  if (replaced) {
    context.warn(text('merge_formulas_replaced', { cell: replaced }));
    await edit.removeRelated('calcChain');
  }
  const pending = firstCell(
    sheets,
    ({ id }) => results.get(id),
    ({ value }: NewResult) => value === undefined,
  );
  if (pending) {
    context.warn(text('merge_figures_pending', { cell: pending }));
    await calculateOnLoad(edit);
  }
  for (const { kind, path } of workbook.relationships) {
    const cache = kind === 'pivotCacheDefinition' && path ? await edit.tree(path) : undefined;
    if (cache && child(cache, 'cacheSource')?.attributes.type === 'worksheet') cache.attributes.refreshOnLoad = '1';
  }
}

function firstCell<Item extends { column: number }>(
  sheets: readonly SurveyedOriginal[],
  rowsOf: (sheet: SurveyedOriginal) => ReadonlyMap<number, readonly Item[]> | undefined,
  isWanted: (item: Item) => boolean,
): string | undefined {
  for (const sheet of sheets) {
    for (const [row, items] of rowsOf(sheet) ?? []) {
      const found = items.find(isWanted);
      if (found) return `${sheet.sheet.name}!${formatCellRef(row, found.column)}`;
    }
  }
  return undefined;
}

async function calculateOnLoad(edit: WorkbookEdit): Promise<void> {
  const book = await edit.tree(edit.workbook.path);
  let settings = child(book, 'calcPr');
  if (!settings) {
    const after = book.children.findLastIndex(
      (node) => isElement(node) && BEFORE_CALCULATION.test(localName(node.name)),
    );
    book.children.splice(after + 1, 0, (settings = element(`${prefixOf(book)}calcPr`)));
  }
  settings.attributes.fullCalcOnLoad = '1';
}
