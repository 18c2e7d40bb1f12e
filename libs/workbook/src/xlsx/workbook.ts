import { text } from '#contract';
import type { CellSet } from '../cells/cell-set.js';
import type { Cell } from '../cells/cell.js';
import { DAYS_FROM_1900_TO_1904, serialOfIsoDate } from '../cells/dates.js';
import { builtInPattern, numberFormatOf } from '../cells/number-format.js';
import { damaged, unreadable } from '../errors.js';
import { Package, type Relationship } from '../package/package.js';
import { Zip } from '../package/zip.js';
import { decodeCellText } from '../xml/escapes.js';
import { attribute, child, childrenOf, isTrue, localName, type XmlElement } from '../xml/tree.js';
import { CellType, type RowValues } from './row-scanner.js';
import { SharedStrings } from './shared-strings.js';
import { SheetStream } from './sheet-stream.js';
import { Styles } from './styles.js';

export interface SheetEntry {
  name: string;
  /** Its place among all the workbook's sheets, from 0, as `localSheetId` counts. */
  index: number;
  /** `worksheet`, `chartsheet` and so on. */
  kind: string;
  visible: boolean;
  relationshipId: string;
  /** Empty where the package lacks it. */
  path: string;
}

const PLAIN_DATE = numberFormatOf(builtInPattern(14));
const PLAIN_DATE_TIME = numberFormatOf(builtInPattern(22));

/** An xlsx or xlsm file. */
export class Workbook {
  readonly package: Package;
  readonly sheets: SheetEntry[];
  readonly date1904: boolean;
  /** Empty until its `load` is called. */
  readonly strings: SharedStrings;
  /** By a sheet's path. */
  private readonly formerFormulas: Map<string, CellSet>;

  private constructor(
    source: Package,
    /** The name, tree and relationships of the entry that is usually `xl/workbook.xml`. */
    readonly path: string,
    readonly xml: XmlElement,
    readonly relationships: Relationship[],
    readonly styles: Styles,
    formerFormulas: CellSet[],
  ) {
    this.package = source;
    this.date1904 = isTrue(child(xml, 'workbookPr')?.attributes.date1904);
    this.strings = new SharedStrings(source, this.related('sharedStrings'));
    const byId = new Map(relationships.map((relationship) => [relationship.id, relationship]));
    this.sheets = childrenOf(child(xml, 'sheets'), 'sheet').map((sheet, index) => {
      const { name = '', state = 'visible' } = sheet.attributes;
      const relationshipId = attribute(sheet, 'id') ?? '';
      const { kind = '', path = '' } = byId.get(relationshipId) ?? {};
      return { name: decodeCellText(name), index, kind, visible: state === 'visible', relationshipId, path };
    });
    this.formerFormulas = new Map(formerFormulas.map((cells, index) => [this.sheets[index].path, cells]));
  }

  /** A converted file comes with the cells that were formulas, for each of its sheets. */
  static async open(path: string, maxExpandedBytes: number, formerFormulas?: CellSet[]): Promise<Workbook> {
    const zip = await Zip.open(path, maxExpandedBytes);
    try {
      return await Workbook.of(await Package.of(zip), formerFormulas);
    } catch (error) {
      await zip.close();
      throw error;
    }
  }

  static async of(source: Package, formerFormulas: CellSet[] = []): Promise<Workbook> {
    const path = await mainPathOf(source);
    if (!path) throw damaged('workbook.xml');
    const xml = await source.xml(path);
    if (localName(xml.name) !== 'workbook') throw unreadable(text('file_not_spreadsheet'));
    const relationships = await source.relationships(path);
    const stylesPath = pathOfKind(relationships, 'styles');
    const styles = new Styles(stylesPath ? await source.xml(stylesPath) : undefined);
    return new Workbook(source, path, xml, relationships, styles, formerFormulas);
  }

  get hasMacros(): boolean {
    return /macroEnabled/i.test(this.package.contentType(this.path) ?? '');
  }

  /** A new pass over the rows of the sheet at this path. */
  streamOf(path: string): SheetStream {
    return new SheetStream(this.package, path);
  }

  /** The path of the entry that the workbook has of this kind, such as `theme`. */
  related(kind: string): string | undefined {
    return pathOfKind(this.relationships, kind);
  }

  /** The value of one of the scanner's cells. The strings that it needs must be loaded. */
  cellAt(scanner: RowValues, cell: number): Cell | undefined {
    const value = this.valueAt(scanner, cell);
    if (value && this.formerFormulas.get(scanner.place)?.has(scanner.row, scanner.column[cell]))
      value.wasFormula = true;
    return value;
  }

  private valueAt(scanner: RowValues, cell: number): Cell | undefined {
    const style = scanner.style[cell];
    switch (scanner.type[cell]) {
      case CellType.Blank:
        return undefined;
      case CellType.SharedString:
        return textCell(this.strings.text(scanner.stringIndex[cell]), style);
      case CellType.Number: {
        const value = scanner.number(cell);
        if (!Number.isFinite(value)) break;
        const format = this.styles.numberFormat(style);
        if (!format.isDate) return { type: 'number', value, format, style };
        const isDuration = value < 1 || /\[[hms]+\]/i.test(format.pattern);
        const shift = this.date1904 && !isDuration ? DAYS_FROM_1900_TO_1904 : 0;
        return { type: 'date', value: value + shift, format, style };
      }
      case CellType.IsoDate: {
        const value = serialOfIsoDate(scanner.storedText(cell));
        if (value === undefined) break;
        const format = this.styles.numberFormat(style);
        const plain = Number.isInteger(value) ? PLAIN_DATE : PLAIN_DATE_TIME;
        return { type: 'date', value, format: format.isDate ? format : plain, style };
      }
      case CellType.Boolean:
        return { type: 'boolean', value: isTrue(scanner.storedText(cell).trim().toLowerCase()), style };
      case CellType.Error:
        return { type: 'error', value: scanner.storedText(cell), style };
    }
    return textCell(scanner.storedText(cell), style);
  }

  close(): Promise<void> {
    return this.package.close();
  }
}

const textCell = (value: string, style: number): Cell | undefined =>
  value === '' ? undefined : { type: 'text', value, style };

const pathOfKind = (relationships: Relationship[], kind: string): string | undefined =>
  relationships.find((relationship) => relationship.kind === kind && relationship.path)?.path;

export async function mainPathOf(source: Package): Promise<string | undefined> {
  return pathOfKind(await source.relationships(''), 'officeDocument') ?? source.find('xl/workbook.xml')?.name;
}
