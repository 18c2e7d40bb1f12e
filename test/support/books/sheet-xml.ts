// Written without the product's own code, so that a mistake there cannot hide itself.

export type Plain = string | number | boolean | Date | null | undefined;
/** `formula` is without its `=`; `format` is a number format; `error` is such as `#N/A`. */
export type Value = Plain | { value?: Plain; formula?: string; format?: string; error?: string };

const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const TYPES = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const FIRST_CUSTOM_FORMAT = 164;

export const SHEET_START = `${DECLARATION}<worksheet xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheetData>`;

const escaped = (text: string): string => text.replace(/[&<>"\r]/g, (character) => `&#${character.charCodeAt(0)};`);

const letters = (index: number): string =>
  (index < 26 ? '' : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

function indexIn(known: Map<string, number>, item: string): number {
  if (!known.has(item)) known.set(item, known.size);
  return known.get(item)!;
}

export function sheetEnd(merges: string[] = []): string {
  const listed = merges.map((ref) => `<mergeCell ref="${ref}"/>`).join('');
  return `</sheetData>${listed && `<mergeCells>${listed}</mergeCells>`}</worksheet>`;
}

/** Writes rows as Excel does, and then the parts that hold what they used. */
export class BookXml {
  private readonly strings = new Map<string, number>();
  private readonly formats = new Map([['General', 0]]);

  row(number: number, values: Value[]): string {
    const cells = values.map((value, at) => this.cell(letters(at) + number, value)).join('');
    return cells && `<row r="${number}">${cells}</row>`;
  }

  /** Every part but the sheets, which are `xl/worksheets/sheet1.xml` and so on. */
  otherParts(sheets: { name: string; hidden?: boolean }[]): Record<string, string> {
    const related = [
      ...sheets.map((_, at) => ['worksheet', `worksheets/sheet${at + 1}.xml`]),
      ['styles', 'styles.xml'],
      ['sharedStrings', 'sharedStrings.xml'],
    ];
    const relationships = (targets: string[][]): string =>
      `<Relationships xmlns="${PACKAGE}/relationships">${targets
        .map(([kind, target], at) => `<Relationship Id="rId${at + 1}" Type="${RELATIONS}/${kind}" Target="${target}"/>`)
        .join('')}</Relationships>`;
    const overrides = [['sheet.main', 'workbook.xml'], ...related].map(
      ([kind, part]) => `<Override PartName="/xl/${part}" ContentType="${TYPES}.${kind}+xml"/>`,
    );
    const listed = sheets.map(
      ({ name, hidden }, at) =>
        `<sheet name="${escaped(name)}" sheetId="${at + 1}"${hidden ? ' state="hidden"' : ''} r:id="rId${at + 1}"/>`,
    );
    const strings = [...this.strings.keys()].map(
      (text) => `<si><t${text === text.trim() ? '' : ' xml:space="preserve"'}>${escaped(text)}</t></si>`,
    );
    const parts = {
      '[Content_Types].xml': `<Types xmlns="${PACKAGE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${overrides.join('')}</Types>`,
      '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
      'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><workbookPr/><sheets>${listed.join('')}</sheets></workbook>`,
      'xl/_rels/workbook.xml.rels': relationships(related),
      'xl/styles.xml': this.styles(),
      'xl/sharedStrings.xml': `<sst xmlns="${MAIN}">${strings.join('')}</sst>`,
    };
    return Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, DECLARATION + xml]));
  }

  private cell(ref: string, given: Value): string {
    if (given === null || given === undefined) return '';
    const cell = typeof given === 'object' && !(given instanceof Date) ? given : { value: given };
    const { value, formula, error, format = value instanceof Date ? 'yyyy-mm-dd' : undefined } = cell;
    const style = format ? ` s="${indexIn(this.formats, format)}"` : '';
    const written = (type: string, stored?: string | number): string =>
      `<c r="${ref}"${style}${type && ` t="${type}"`}>${formula ? `<f>${escaped(formula)}</f>` : ''}${stored === undefined ? '' : `<v>${stored}</v>`}</c>`;

    if (error) return written('e', error);
    if (value instanceof Date) return written('', value.getTime() / 86_400_000 + 25_569);
    if (typeof value === 'boolean') return written('b', Number(value));
    if (typeof value !== 'string') return written('', value ?? undefined);
    return formula ? written('str', escaped(value)) : written('s', indexIn(this.strings, value));
  }

  private styles(): string {
    const formats = [...this.formats.keys()];
    const idOf = (at: number): number => at && FIRST_CUSTOM_FORMAT + at;
    const custom = formats.map((code, at) => `<numFmt numFmtId="${idOf(at)}" formatCode="${escaped(code)}"/>`).slice(1);
    const styles = formats.map((_, at) => `<xf numFmtId="${idOf(at)}" fontId="0" fillId="0" borderId="0" xfId="0"/>`);
    return [
      `<styleSheet xmlns="${MAIN}">`,
      custom.length > 0 ? `<numFmts>${custom.join('')}</numFmts>` : '',
      '<fonts><font><sz val="11"/><name val="Calibri"/></font></fonts>',
      '<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
      '<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>',
      `<cellXfs>${styles.join('')}</cellXfs></styleSheet>`,
    ].join('');
  }
}
