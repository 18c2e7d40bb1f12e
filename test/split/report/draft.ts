/** A sales report as Excel would write it, to which each feature adds its own XML. It uses none of the product's code. */
import { posix } from 'node:path';
import { type Value, zipOf } from '../../support/books/index.js';
import { BookXml } from '../../support/books/sheet-xml.js';

export const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
export const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
export const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
export const MICROSOFT = 'http://schemas.microsoft.com/office';
export const TYPES = 'application/vnd.openxmlformats-officedocument';
export const SPREADSHEET = `xmlns="${MAIN}" xmlns:r="${OFFICE}"`;

export interface Sale {
  id: number;
  region: string;
  /** Found in no other sale, so it shows whose data some bytes are. */
  marker: string;
  quantity: number;
  price: number;
}

export const saleOf = (id: number, region: string): Sale => ({
  id,
  region,
  marker: `client_${id}_secret`,
  quantity: (id % 7) + 1,
  price: 70_001 + id * 13,
});
export const amountOf = (sale: Sale): number => sale.quantity * sale.price;
export const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

export const REGIONS = ['North', 'South', 'East'];
export const SALES = Array.from({ length: 12 }, (_, id) => saleOf(id, REGIONS[id % 3]));
export const HEADER = ['Region', 'Customer', 'Quantity', 'Price', 'Amount'];

/** A file of the package. XML is added to named places, and the places are joined in a given order. */
export class DraftFile {
  readonly links: { type: string; target: DraftFile | string }[] = [];
  private readonly places = new Map<string, string[]>();

  constructor(
    readonly path: string,
    readonly contentType: string,
    public content: string | Uint8Array = '',
  ) {}

  /** Gives the link's id. A string is an address outside the package. */
  link(type: string, target: DraftFile | string): string {
    return `rId${this.links.push({ type: type.includes('/') ? type : `${OFFICE}/${type}`, target })}`;
  }

  add(place: string, ...xml: string[]): void {
    this.places.set(place, [...(this.places.get(place) ?? []), ...xml]);
  }

  /** A place whose name ends in `*` is a list, which is written around what it holds. */
  joined(order: string): string {
    const written = order.split(/\s+/).map((place) => {
      const name = place.replace('*', '');
      const xml = this.places.get(name)?.join('') ?? '';
      return xml && name !== place ? `<${name}>${xml}</${name}>` : xml;
    });
    return written.join('');
  }
}

const SHEET_ORDER = `sheetPr dimension sheetViews* cols* sheetData* sheetProtection protectedRanges* scenarios* autoFilter
  sortState customSheetViews* mergeCells* conditionalFormatting dataValidations* hyperlinks* pageSetup headerFooter
  rowBreaks ignoredErrors* drawing legacyDrawing legacyDrawingHF picture oleObjects* tableParts* extLst*`;
const BOOK_ORDER = `workbookPr workbookProtection bookViews* sheets* externalReferences* definedNames* calcPr
  customWorkbookViews* pivotCaches* extLst*`;

export type Feature = (draft: Draft) => void;

/** A title in row 1, the header in row 2, and then a sale a row. */
export class Draft {
  readonly root = new DraftFile('', '');
  readonly book = new DraftFile('xl/workbook.xml', `${TYPES}.spreadsheetml.sheet.main+xml`);
  readonly sheet: DraftFile;
  readonly rows: Value[][];
  /** More attributes for a row or a cell, by its reference, such as `4` or `F4`. */
  readonly attributes = new Map<string, string>();
  readonly sales: (Sale & { row: number })[];
  readonly last: number;

  private readonly cells = new BookXml();
  private readonly sheets = new Map<DraftFile, Value[][]>();
  private readonly shared = new Map<string, DraftFile>();
  private readonly endings: (() => void)[] = [];

  constructor(sales: Sale[]) {
    this.sales = sales.map((sale, at) => ({ ...sale, row: at + 3 }));
    this.last = sales.length + 2;
    const lines = sales.map((sale) => [sale.region, sale.marker, sale.quantity, sale.price, amountOf(sale)]);
    this.rows = [['Quarterly sales'], [...HEADER], ...lines];
    this.root.link('officeDocument', this.book);
    this.book.add('bookViews', '<workbookView/>');
    this.book.add('calcPr', '<calcPr calcId="191029"/>');
    this.sheet = this.addSheet('Sales', this.rows);
  }

  addSheet(name: string, rows: Value[][]): DraftFile {
    const number = this.sheets.size + 1;
    const file = new DraftFile(`xl/worksheets/sheet${number}.xml`, `${TYPES}.spreadsheetml.worksheet+xml`);
    this.book.add('sheets', `<sheet name="${name}" sheetId="${number}" r:id="${this.book.link('worksheet', file)}"/>`);
    this.sheets.set(file, rows);
    return file;
  }

  set(ref: string, value: Value): void {
    const row = Number(ref.slice(1));
    while (this.rows.length < row) this.rows.push([]);
    this.rows[row - 1][ref.charCodeAt(0) - 65] = value;
  }

  /** A file that several features add to. `create` runs once, and `end` when all of them have. */
  sharedFile(name: string, create: () => DraftFile, end: (file: DraftFile) => string): DraftFile {
    const file = this.shared.get(name) ?? create();
    if (!this.shared.has(name)) this.endings.push(() => (file.content = end(file)));
    this.shared.set(name, file);
    return file;
  }

  bytes(): Buffer {
    for (const end of this.endings) end();
    for (const [file, rows] of this.sheets) {
      const xml = rows.map((values, at) => this.cells.row(at + 1, values)).join('');
      const more = (tag: string, ref: string): string =>
        file === this.sheet ? tag + (this.attributes.get(ref) ?? '') : tag;
      file.add('sheetData', xml.replace(/<(?:row|c) r="(\w+)"/g, more));
      file.content = `<worksheet ${SPREADSHEET}>${file.joined(SHEET_ORDER)}</worksheet>`;
    }
    const { 'xl/styles.xml': styles, 'xl/sharedStrings.xml': strings } = this.cells.otherParts([]);
    const red = '<dxfs><dxf><fill><patternFill><bgColor rgb="FFFFC7CE"/></patternFill></fill></dxf></dxfs>';
    for (const [kind, xml] of Object.entries({
      styles: styles.replace('</cellXfs>', `$&${red}`),
      sharedStrings: strings,
    })) {
      this.book.link(kind, new DraftFile(`xl/${kind}.xml`, `${TYPES}.spreadsheetml.${kind}+xml`, xml));
    }
    this.book.content = `<workbook ${SPREADSHEET}>${this.book.joined(BOOK_ORDER)}</workbook>`;
    return packageOf(this.root);
  }
}

function packageOf(root: DraftFile): Buffer {
  const entries: Record<string, string | Uint8Array> = {};
  const types = [`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>`];
  const files = new Set([root]);
  for (const { path, contentType, content, links } of files) {
    if (path) entries[path] = content;
    if (path) types.push(`<Override PartName="/${path}" ContentType="${contentType}"/>`);
    const listed = links.map(({ type, target }, at) => {
      if (typeof target !== 'string') files.add(target);
      const where = typeof target === 'string' ? `"${target}" TargetMode="External"` : `"/${target.path}"`;
      return `<Relationship Id="rId${at + 1}" Type="${type}" Target=${where}/>`;
    });
    const listing = posix.join(posix.dirname(path), '_rels', `${posix.basename(path)}.rels`);
    if (listed.length > 0)
      entries[listing] = `<Relationships xmlns="${PACKAGE}/relationships">${listed.join('')}</Relationships>`;
  }
  return zipOf({
    '[Content_Types].xml': `<Types xmlns="${PACKAGE}/content-types">${types.join('')}</Types>`,
    ...entries,
  });
}

export function report(features: Feature[], sales = SALES): Buffer {
  const draft = new Draft(sales);
  for (const feature of features) feature(draft);
  return draft.bytes();
}
