/** A chart keeps a copy of its cells, which is all that a preview shows. So the copy follows the answers. */
import { ErrorValue, NameBook, definedNames, type Read, type Value, valueAt } from '#split';
import {
  type Area,
  child,
  childrenOf,
  element,
  encodeCellText,
  localName,
  prefixOf,
  showNumber,
  textOf,
  tokenize,
  type Workbook,
  type WorkbookEdit,
  type XmlElement,
} from '#workbook';
import { type NewResults, storedValueOf } from './recalculation.js';
import type { SurveyedOriginal } from './sheet-survey.js';

/** A longer range loses its copy. Spreadsheets read the cells anyway. */
const MOST_POINTS = 100_000;
const CACHE = /^(?:num|str|multiLvlStr|dlblRange)Cache$/;

interface Point {
  text: string;
  number?: number;
}

/** One range of a chart, such as a series' values. */
interface ChartRange {
  xml: XmlElement;
  cache: XmlElement;
  reads: readonly Read[];
  /** It is one row or column, so its cells are its points. */
  isPlain: boolean;
}

/** One sheet as the merge leaves it. */
interface MergedSheet {
  source: SurveyedOriginal;
  /** By row, then by column. Undefined is a result that only a spreadsheet can tell. */
  changes: Map<number, Map<number, Value | undefined>>;
}

const sizeOf = ({ top, left, bottom, right }: Area): number => (bottom - top + 1) * (right - left + 1);

async function chartPathsOf(workbook: Workbook): Promise<Set<string>> {
  const related = async (owners: readonly string[], wanted: string): Promise<string[]> => {
    const all = await Promise.all(owners.map((owner) => workbook.package.relationships(owner)));
    return all.flat().flatMap(({ kind, path }) => (kind === wanted && path ? path : []));
  };
  const sheets = workbook.sheets.flatMap(({ path }) => path || []);
  return new Set(await related(await related(sheets, 'drawing'), 'chart'));
}

/** Those whose cells can be told. The copy of another workbook's cells is all that there is of them. */
function rangesIn(xml: XmlElement, names: NameBook): ChartRange[] {
  const cache = childrenOf(xml).find(({ name }) => CACHE.test(localName(name)));
  if (!cache) return childrenOf(xml).flatMap((inner) => rangesIn(inner, names));
  // `[0]!` is how a chart spells a name of its own workbook.
  const tokens = tokenize(textOf(child(xml, 'f')).replace(/^\[0\]!/, ''));
  const reads = names.readsOf(tokens, '', 0)?.areas ?? [];
  const area = tokens.length === 1 ? names.areaOf(tokens[0], '', 0)?.area : undefined;
  const isLine = !!area && (area.top === area.bottom || area.left === area.right) && sizeOf(area) <= MOST_POINTS;
  return [{ xml, cache, reads, isPlain: isLine && localName(cache.name) !== 'multiLvlStrCache' }];
}

function mergedSheetOf(source: SurveyedOriginal, results: NewResults): MergedSheet {
  const changes: MergedSheet['changes'] = new Map();
  const put = (row: number, column: number, value: Value | undefined): void =>
    void changes.set(row, (changes.get(row) ?? new Map<number, Value | undefined>()).set(column, value));
  for (const [row, own] of results.get(source.id) ?? []) for (const { column, value } of own) put(row, column, value);
  for (const own of source.patches.values())
    for (const patch of own) put(patch.row, patch.column, storedValueOf(patch, source.sheet.workbook));
  return { source, changes };
}

function isOutdated({ cache, reads, isPlain }: ChartRange, sheets: ReadonlyMap<string, MergedSheet>): boolean {
  return reads.some(({ sheet, area }) => {
    const { changes } = sheets.get(sheet) ?? {};
    if (!changes?.size) return false;
    // Appended rows have made it longer.
    if (isPlain && Number(child(cache, 'ptCount')?.attributes.val) !== sizeOf(area)) return true;
    for (const [row, columns] of changes) {
      if (row < area.top || row > area.bottom) continue;
      for (const column of columns.keys()) if (area.left <= column && column <= area.right) return true;
    }
    return false;
  });
}

/** For each area: its points, by their place in it. */
async function pointsOf({ source: { sheet }, changes }: MergedSheet, areas: readonly Area[]): Promise<Point[][]> {
  const { workbook } = sheet;
  const points = areas.map((): Point[] => []);
  await sheet.scan((scanner) => {
    const { row } = scanner;
    const changed = changes.get(row);
    for (const [nth, { top, left, bottom, right }] of areas.entries()) {
      for (let column = left; top <= row && row <= bottom && column <= right; column++) {
        const at = scanner.find(column);
        const value = changed?.has(column) ? changed.get(column) : at < 0 ? null : valueAt(scanner, at, workbook);
        if (value === null || value === undefined || value instanceof ErrorValue) continue;
        const format = workbook.styles.numberFormat(at < 0 ? 0 : scanner.style[at]);
        points[nth][row - top + column - left] =
          typeof value === 'number' ? { number: value, text: showNumber(value, format) } : { text: String(value) };
      }
    }
  });
  return points;
}

function refill({ cache, reads: [{ area }] }: ChartRange, points: readonly Point[], prefix: string): void {
  const holdsNumbers = localName(cache.name) === 'numCache';
  const filled = points.flatMap((point, at) => {
    const value = holdsNumbers ? point.number : point.text;
    if (value === undefined) return [];
    return element(`${prefix}pt`, { idx: String(at) }, [element(`${prefix}v`, {}, [encodeCellText(String(value))])]);
  });
  const count = element(`${prefix}ptCount`, { val: String(sizeOf(area)) });
  cache.children = [...childrenOf(cache, 'formatCode'), count, ...filled];
}

export async function renewChartCaches(
  edit: WorkbookEdit,
  sources: readonly SurveyedOriginal[],
  results: NewResults,
): Promise<void> {
  const { workbook } = edit;
  const paths = await chartPathsOf(workbook);
  if (paths.size === 0) return;
  const tables = sources.flatMap(({ layout }) => layout.tables);
  // A name that grows by OFFSET may read any cell of its sheet.
  const names = new NameBook(definedNames(workbook), tables, { whole: new Set(sources.map(({ id }) => id)) });
  const sheets = new Map(sources.map((source) => [source.id, mergedSheetOf(source, results)]));
  const outdatedIn = (chart: XmlElement): ChartRange[] =>
    rangesIn(chart, names).filter((range) => isOutdated(range, sheets));

  const plain: { range: ChartRange; prefix: string }[] = [];
  for (const path of paths) {
    // A tree that is taken for editing is written anew, and other charts stay byte for byte.
    if (outdatedIn(await workbook.package.xml(path)).length === 0) continue;
    const chart = await edit.tree(path);
    for (const range of outdatedIn(chart)) {
      if (range.isPlain) plain.push({ range, prefix: prefixOf(chart) });
      else range.xml.children = range.xml.children.filter((node) => node !== range.cache);
    }
  }
  for (const [id, sheet] of sheets) {
    const own = plain.filter(({ range }) => range.reads[0].sheet === id);
    if (own.length === 0) continue;
    const areas = own.map(({ range }) => range.reads[0].area);
    for (const [nth, points] of (await pointsOf(sheet, areas)).entries())
      refill(own[nth].range, points, own[nth].prefix);
  }
}
