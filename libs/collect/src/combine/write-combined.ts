import { writeFile } from 'node:fs/promises';
import { type JobContext, render, text } from '#contract';
import { type Area, BlockFile, formatArea, type Input, type ListFrame, ListWriter, sheetQualifier } from '#workbook';
import { naming } from './about-file.js';
import { FileCopy, type Route } from './copy-file.js';
import { type ColumnLook, type Looks, widthFor } from './looks.js';
import type { CombinedColumn } from './plan-columns.js';
import type { SurveyedFile } from './survey-file.js';

const FROZEN_HEADER =
  '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';

export interface Combination {
  files: readonly SurveyedFile[];
  columns: readonly CombinedColumn[];
  looks: Looks;
  open: (file: SurveyedFile) => Promise<Input>;
}

interface LaidColumn extends CombinedColumn {
  look: ColumnLook;
  width: number;
  hidden: boolean;
}

/** The planned columns, and last the one for each row's file. */
function layOut({ files, columns, looks }: Combination, { language }: JobContext): LaidColumn[] {
  const last = files[0].columns.at(-1)?.column ?? 0;
  const laid = columns.map((column): LaidColumn => {
    const look = looks.ofColumn(column.sources.get(files[0])?.column, last);
    const sources = [...column.sources.values()];
    const width = look.width ?? widthFor([column.title, ...sources[0].sample]);
    // What its sender could not see stays out of sight, so that a later split leaves it out.
    return { ...column, look, width, hidden: sources.every(({ hidden }) => hidden) };
  });
  const wished = render(text('source_file_title'), language);
  let title = wished;
  for (let copy = 2; columns.some((column) => column.title === title); copy++) title = `${wished} ${copy}`;
  const width = widthFor([title, ...files.map(({ file }) => file.name)]);
  return [...laid, { title, sources: new Map(), look: looks.ofColumn(undefined, last), width, hidden: false }];
}

function frameFor(
  laid: readonly LaidColumn[],
  rows: number,
  hasHeader: boolean,
  looks: Looks,
  name: string,
  merges: readonly Area[],
): ListFrame {
  const merged = merges.map((area) => `<mergeCell ref="${formatArea(area)}"/>`).join('');
  const cols = laid.map(
    ({ width, hidden }, at) =>
      `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"${hidden ? ' hidden="1"' : ''}/>`,
  );
  const ref = formatArea({ top: 1, left: 1, bottom: rows + Number(hasHeader), right: laid.length });
  const filter = {
    name: '_xlnm._FilterDatabase',
    formula: sheetQualifier(name) + ref.replace(/[A-Z]+|\d+/g, '$$$&'),
    sheet: 0,
    hidden: true,
  };
  return {
    outline: { sheets: [{ name }], names: hasHeader ? [filter] : [] },
    head: `<dimension ref="${ref}"/>${hasHeader ? FROZEN_HEADER : ''}<sheetFormatPr defaultRowHeight="${looks.rowHeight}"/><cols>${cols.join('')}</cols>`,
    tail: (hasHeader ? `<autoFilter ref="${ref}"/>` : '') + (merged && `<mergeCells>${merged}</mergeCells>`),
    styles: looks.toXml(),
    theme: looks.theme,
  };
}

/** Gives how many rows of each file it wrote. */
export async function writeCombined(
  combination: Combination,
  path: string,
  context: JobContext,
): Promise<Map<SurveyedFile, number>> {
  const { files, looks, open } = combination;
  const laid = layOut(combination, context);
  const total = files.reduce((sum, { rows }) => sum + rows, 0);
  const phase = text('combine_writing', { rows: total, files: files.length });
  const hasHeader = files.some((file) => file.hasHeader);
  const written = new Map<SurveyedFile, number>();
  const blocks = new BlockFile(`${path}.blocks`);
  try {
    const writer = new ListWriter(blocks);
    if (hasHeader) writer.beginRow();
    for (const [at, { title, look }] of hasHeader ? laid.entries() : [])
      writer.value(at + 1, look.header, title || null);

    let done = 0;
    const merges: Area[] = [];
    for (const file of files) {
      const routes = laid.map(({ sources, look }, at): Route => {
        const from = sources.get(file);
        const readsTyped = !!from?.isTyped && ![...sources.values()].some(({ holdsCodes }) => holdsCodes);
        return { to: at + 1, from, look, readsTyped };
      });
      const onRows = (copied: number): void => {
        context.signal.throwIfAborted();
        context.progress({ step: 'combining', phase, unit: 'rows', done: done + copied, total });
      };
      const isModel = file === files[0] && looks.areTheFirstFiles;
      const copy = new FileCopy(file, {
        writer,
        looks,
        isModel,
        rowAbove: done + Number(hasHeader),
        merges,
        onRows,
        warn: context.warn,
        source: routes[laid.length - 1],
        routes: routes.slice(0, -1),
      });
      const rows = await naming(file.file.name, async () => {
        const input = await open(file);
        const sheet = input.sheets.find(({ name }) => name === file.sheet) ?? input.sheets[0];
        return copy.run(sheet).finally(() => input.close());
      });
      written.set(file, rows);
      done += rows;
    }
    const name = render(text('combined_name'), context.language);
    await writeFile(path, await writer.chunks(frameFor(laid, done, hasHeader, looks, name, merges)));
    return written;
  } finally {
    blocks.close();
  }
}
