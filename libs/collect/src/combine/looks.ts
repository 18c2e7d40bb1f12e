/** The first file's looks, for every row of the result. */
import type { TableMap } from '#table';
import {
  CellStyles,
  child,
  descendants,
  GENERAL,
  isElement,
  type NumberFormat,
  parseXml,
  serializeXml,
  shownText,
  type StyleChange,
  StyleTable,
  type Workbook,
  XlsxSheet,
  XML_DECLARATION,
  type XmlElement,
} from '#workbook';

const WIDTHS = { least: 10, most: 50 };
/** It only groups digits and rounds, and so tells nothing of what the number is. */
const PLAIN_PATTERN = /^(General|(#,##)?0(\.0+)?_? ?)$/;
const STRICT = /http:\/\/purl\.oclc\.org\/ooxml\/(spreadsheetml|drawingml)\/main/g;

export interface ColumnLook {
  header: number;
  style: number;
  format: NumberFormat;
  width: number | undefined;
  /** It has borders or a fill, which an empty cell must show too. */
  isDrawn: boolean;
}

const transitional = (xml: string): string => xml.replace(STRICT, 'http://schemas.openxmlformats.org/$1/2006/main');

/** Chinese characters are twice as wide. */
export const widthFor = (texts: readonly string[]): number =>
  Math.min(WIDTHS.most, Math.max(WIDTHS.least, ...texts.map((text) => text.replace(/[^\0-\u2e7f]/g, '..').length + 3)));

function commonest(styles: readonly number[]): number | undefined {
  const counts = new Map<number, number>();
  for (const style of styles) counts.set(style, (counts.get(style) ?? 0) + 1);
  return [...counts].sort(([, few], [, many]) => many - few).at(0)?.[0];
}

async function themeOf(workbook: Workbook): Promise<string | undefined> {
  const [source, path] = [workbook.package, workbook.related('theme')];
  const isWhole = path && (await source.relationships(path)).length === 0;
  return isWhole ? transitional(XML_DECLARATION + serializeXml(await source.xml(path))) : undefined;
}

export class Looks {
  private readonly styles: CellStyles;
  private readonly changes = new Map<string, StyleChange>();

  private constructor(
    private readonly root: XmlElement,
    /** By the first file's column. */
    private readonly columns: ReadonlyMap<number, ColumnLook>,
    /** Whether the numbers of the first file's own styles hold in the result. */
    readonly areTheFirstFiles: boolean,
    readonly theme: string | undefined,
    readonly rowHeight: number,
  ) {
    // Extensions point at entries that do not come along.
    for (const owner of [root, ...descendants(root, 'xf')])
      owner.children = owner.children.filter((node) => !isElement(node, 'extLst'));
    this.styles = new CellStyles(root);
  }

  static async of(map: TableMap): Promise<Looks> {
    const { sheet, sample, headerTop, headerRow } = map;
    const workbook = sheet instanceof XlsxSheet && sheet.workbook.styles.xml ? sheet.workbook : undefined;
    const plain = new StyleTable();
    const bold = plain.numberOf({ bold: true });
    const root = workbook?.styles.xml ?? parseXml(plain.toXml(), 'styles.xml');
    const { widthOf } = await sheet.layout();
    const header = sample.filter(({ number }) => headerTop <= number && number <= headerRow);
    const records = sample.filter(({ number }) => map.roleOf(number) === 'data');

    const looks = map.columns.map(({ column, title }): [number, ColumnLook] => {
      const cells = records.flatMap((row) => row.cells[column - 1] ?? []);
      const style = (workbook && commonest(cells.map((cell) => cell.style ?? 0))) ?? 0;
      const { borderId = 0, fillId = 0 } = workbook?.styles.cellStyle(style)?.attributes ?? {};
      const look = {
        header: workbook
          ? (header.findLast(({ cells: titles }) => titles[column - 1])?.cells[column - 1]?.style ?? 0)
          : bold,
        style,
        format: workbook?.styles.numberFormat(style) ?? GENERAL,
        width: widthOf(column) ?? widthFor([title, ...cells.map(shownText)]),
        isDrawn: Number(borderId) + Number(fillId) > 0,
      };
      return [column, look];
    });

    const head = sheet instanceof XlsxSheet ? await sheet.headTree() : undefined;
    const height = Number(child(head, 'sheetFormatPr')?.attributes.defaultRowHeight) || 15;
    const theme = workbook && (await themeOf(workbook));
    return new Looks(root, new Map(looks), !!workbook, theme, height);
  }

  /** A column that the first file lacks looks like its last one, but for the number format. */
  ofColumn(column: number | undefined, last: number): ColumnLook {
    const own = this.columns.get(column ?? 0);
    if (own) return own;
    const like = this.columns.get(last) ?? { header: 0, style: 0, format: GENERAL, isDrawn: false };
    const style = like.format === GENERAL ? like.style : this.showing(like.style, GENERAL.pattern);
    return { ...like, style, format: GENERAL, width: undefined };
  }

  /** The style for a number or a date in this column. It keeps its own format where that says what it is, as `€` or `%` does. */
  styleFor({ style, format: usual }: ColumnLook, own: NumberFormat): number {
    const hasClock = ({ pattern }: NumberFormat): boolean => /h/i.test(pattern);
    const hasDay = ({ pattern }: NumberFormat): boolean => /d/i.test(pattern);
    const isDuration = ({ pattern }: NumberFormat): boolean => /\[[hms]+\]/i.test(pattern);
    const fits = own.isDate
      ? usual.isDate &&
        isDuration(usual) === isDuration(own) &&
        (hasClock(usual) || !hasClock(own)) &&
        (hasDay(usual) || !hasDay(own))
      : !usual.isDate &&
        !usual.pattern.includes('%') &&
        PLAIN_PATTERN.test(own.pattern) &&
        (usual !== GENERAL || own === GENERAL);
    return fits || own.pattern === usual.pattern ? style : this.showing(style, own.pattern);
  }

  toXml(): string {
    return transitional(XML_DECLARATION + serializeXml(this.root));
  }

  private showing(style: number, pattern: string): number {
    const change = this.changes.get(pattern) ?? { pattern };
    this.changes.set(pattern, change);
    return this.styles.variantOf(style, change);
  }
}
