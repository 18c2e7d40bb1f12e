import type { DataValidation, Style, Workbook, Worksheet } from 'exceljs';
import { type Language, render, type StringFormat, type Text, text } from '#contract';
import { type CellStyle, columnLetters, encodeCellText, sheetQualifier } from '#workbook';
import type { Referred } from '../references/choices.js';
import { type Definition, describeDataset, describeField, type Field } from '../schema/definition.js';
import { choicesFault } from '../values/constraints.js';
import { sheetName, STYLE_OF_TYPE, STYLES, widthFor, widthOf } from './styles.js';

/** exceljs has this, but does not declare it. */
type Validated = Worksheet & { dataValidations: { add: (range: string, rule: object) => void } };

const GUIDE_WIDTHS = [36, 14, 90, 26];
const LINE_POINTS = 16;
const LONGEST_PROMPT = 255;
/** Not whole columns: some libraries that scripts fill a template with expand a rule's range cell by cell. */
const GUIDED_ROWS = 10_000;

const PROSE: Partial<Style> = { alignment: { wrapText: true, vertical: 'top' }, numFmt: '@' };

const excelStyle = ({ pattern, bold, color, fill }: CellStyle): Partial<Style> => ({
  ...(pattern && { numFmt: pattern }),
  ...((bold ?? color) && {
    font: { name: 'Calibri', size: 11, bold, ...(typeof color === 'string' && { color: { argb: color } }) },
  }),
  ...(typeof fill === 'string' && { fill: { type: 'pattern', pattern: 'solid', fgColor: { argb: fill } } }),
});

const FORMAT_RULES: Record<StringFormat, Text> = {
  email: text('cell_not_email'),
  'cn-mobile': text('cell_not_mobile'),
  gb11643: text('cell_not_resident_id'),
  gb32100: text('cell_not_credit_code'),
};

function choicesOf({ type, constraints, trueValues, falseValues }: Field, language: Language): string[] | undefined {
  if (type !== 'boolean') return constraints.enum?.map(String);
  const [yes, no] = language === 'zh' ? ['是', '否'] : ['yes', 'no'];
  return [trueValues?.at(0) ?? yes, falseValues?.at(0) ?? no];
}

/** What to write in a field, in the words that a row which breaks the rule would get. */
function explain(field: Field, { key }: Definition, language: Language, referred?: Referred): string {
  const { type, format, constraints } = field;
  const { pattern, minLength, maxLength, minimum, maximum, unique } = constraints;
  const choices = choicesOf(field, language);
  const kind = type === 'string' || type === 'boolean' ? format && FORMAT_RULES[format] : text(`cell_not_${type}`);
  const rules = [
    describeField(field, language).description || undefined,
    choices ? choicesFault(choices).text : kind,
    pattern === undefined ? undefined : text('cell_wrong_pattern', { pattern }),
    minLength === undefined ? undefined : text('book_shortest', { least: minLength }),
    maxLength === undefined ? undefined : text('book_longest', { most: maxLength }),
    minimum === undefined ? undefined : text('cell_below', { least: String(minimum) }),
    maximum === undefined ? undefined : text('cell_above', { most: String(maximum) }),
    referred && text('book_reference', { dataset: referred.title }),
    key.includes(field) ? text('book_key', { titles: key.map(({ title }) => title) }) : undefined,
    unique ? text('book_unique') : undefined,
  ].filter((rule) => rule !== undefined);
  const sentences = rules.length > 0 ? rules : [text('book_text')];
  return sentences.map((rule) => render(rule, language)).join(language === 'zh' ? '' : ' ');
}

const needOf = ({ constraints }: Field, language: Language): string =>
  render(text(constraints.required ? 'book_required' : 'book_optional'), language);

/** The choices go on a hidden sheet, since a list inside the rule may have no comma and only 255 characters. */
function dropDown(book: Workbook, choices: string[], letter: string): Partial<DataValidation> {
  const lists = book.getWorksheet('_choices') ?? book.addWorksheet('_choices', { state: 'hidden' });
  lists.getColumn(letter).values = choices.map(encodeCellText);
  const cells = `${sheetQualifier(lists.name)}$${letter}$1:$${letter}$${choices.length}`;
  return { type: 'list', formulae: [cells], showErrorMessage: true };
}

function addGuide(book: Workbook, dataset: Definition, language: Language, referred: Map<Field, Referred>): void {
  const guide = book.addWorksheet(render(text('book_guide'), language));
  guide.columns = GUIDE_WIDTHS.map((width) => ({ width, style: PROSE }));
  guide
    .addRow(render(text('book_guide_header'), language).split('|'))
    .eachCell((cell) => (cell.style = excelStyle(STYLES.header)));
  for (const field of dataset.fields) {
    const { title, label } = describeField(field, language);
    const heading = label === title ? title : `${title} (${label})`;
    const cells = [
      heading,
      needOf(field, language),
      explain(field, dataset, language, referred.get(field)),
      String(field.example ?? ''),
    ];
    const lines = Math.max(...cells.map((cell, at) => Math.ceil(widthOf(cell) / (GUIDE_WIDTHS[at] - 4))));
    guide.addRow(cells.map(encodeCellText)).height = Math.min(lines, 20) * LINE_POINTS + 4;
  }
}

/** An empty workbook to fill in, with a second sheet that explains each column. */
export async function buildTemplate(
  dataset: Definition,
  language: Language,
  referred: Map<Field, Referred>,
): Promise<Buffer> {
  // Nothing else needs exceljs. Its main module would also load its streaming, and a hundred packages for that.
  const book = new (await import('exceljs/lib/doc/workbook.js')).default();
  book.creator = book.lastModifiedBy = 'Sheetmill';
  const name = sheetName(describeDataset(dataset, language).title);
  const isTaken = ['_choices', render(text('book_guide'), language).toLowerCase()].includes(name.toLowerCase());
  const sheet = book.addWorksheet(isTaken ? 'Data' : name, { views: [{ state: 'frozen', ySplit: 1 }] }) as Validated;
  addGuide(book, dataset, language, referred);

  for (const [index, field] of dataset.fields.entries()) {
    const { title, type, constraints } = field;
    const letter = columnLetters(index + 1);
    const isIdentifier = type === 'integer' && (constraints.unique || dataset.key.includes(field));
    const style = isIdentifier ? STYLES.text : type === 'integer' ? STYLES.plain : STYLE_OF_TYPE[type];
    Object.assign(sheet.getColumn(letter), { width: widthFor(title, field), style: excelStyle(style) });
    Object.assign(sheet.getCell(`${letter}1`), {
      value: encodeCellText(constraints.required ? `${title}*` : title),
      style: excelStyle(constraints.required ? STYLES.markedHeader : STYLES.header),
    });
    const target = referred.get(field);
    const choices = choicesOf(field, language) ?? target?.choices;
    sheet.dataValidations.add(`${letter}2:${letter}${GUIDED_ROWS + 1}`, {
      ...(choices ? dropDown(book, choices, letter) : { type: 'any' }),
      ...(target?.isOpen && { showErrorMessage: false }),
      allowBlank: true,
      showInputMessage: true,
      promptTitle: needOf(field, language),
      prompt: encodeCellText(explain(field, dataset, language, target).slice(0, LONGEST_PROMPT).toWellFormed()),
    });
  }
  return Buffer.from(await book.xlsx.writeBuffer());
}
