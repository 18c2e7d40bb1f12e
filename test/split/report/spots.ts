/** The places in which a report's author can write anything. The first sale is the first part's. */
import { column, formulaFormat, listRule, nameOf } from './cells.js';
import { shape, vmlOf } from './comments.js';
import { type Draft, DraftFile, MAIN, PACKAGE, TYPES } from './draft.js';
import { draw, textBox } from './drawings.js';

function comment(draft: Draft, ref: string, text: string): void {
  const [row, at] = [Number(ref.slice(1)) - 1, ref.charCodeAt(0) - 65];
  vmlOf(draft, 'legacyDrawing').add(
    'shapes',
    shape(1100 + row, 'Note', row, `<x:Row>${row}</x:Row><x:Column>${at}</x:Column>`),
  );
  const create = (): DraftFile => {
    const file = new DraftFile('xl/comments1.xml', `${TYPES}.spreadsheetml.comments+xml`);
    draft.sheet.link('comments', file);
    return file;
  };
  const end = (file: DraftFile): string =>
    `<comments xmlns="${MAIN}"><authors><author/></authors>${file.joined('commentList*')}</comments>`;
  draft
    .sharedFile('notes', create, end)
    .add('commentList', `<comment ref="${ref}" authorId="0"><text><t>${text}</t></text></comment>`);
}

export const SPOTS: Record<string, (draft: Draft, text: string) => void> = {
  'the title': (draft, text) => draft.set('A1', text),
  'a cell in the header’s row': (draft, text) => draft.set('I2', text),
  'a cell that touches a row': (draft, text) => draft.set('F3', text),
  'a cell apart from the table': (draft, text) => draft.set('K3', text),
  'a note': (draft, text) => draft.set(`A${draft.last + 3}`, text),
  'a text in a total’s formula': (draft, text) =>
    draft.set(`B${draft.last + 5}`, { formula: `IF(SUM(E3:E${draft.last})>0,"","${text}")`, value: '' }),
  'a text in the rows’ formula': (draft, text) => {
    for (const { row, quantity } of draft.sales)
      draft.set(`C${row}`, { formula: `IF(D${row}>0,E${row}/D${row},"${text}")`, value: quantity });
  },
  'a cell of a dropped sheet that a note reads': (draft, text) => {
    draft.addSheet('Texts', [[text]]);
    draft.set(`A${draft.last + 7}`, { formula: 'Texts!A1', value: text });
  },
  'a number format': (draft, text) => draft.set(`A${draft.last + 9}`, { value: 'x', format: `@ "${text}"` }),
  'a comment on the header': (draft, text) => comment(draft, 'C2', text),
  'a comment on a row': (draft, text) => comment(draft, 'C3', text),
  'a text box': (draft, text) => draw(draft, [1, 12], [2, 14], textBox(901, text)),
  'a shape’s alt text': (draft, text) =>
    draw(draft, [1, 15], [2, 16], textBox(902, '').replace('name="Text"', `$& descr="${text}"`)),
  'the page footer': ({ sheet }, text) =>
    sheet.add('headerFooter', `<headerFooter><oddFooter>&amp;L${text}&amp;R&amp;P</oddFooter></headerFooter>`),
  'a prompt': (draft, text) =>
    draft.sheet.add('dataValidations', `<dataValidation sqref="${column(draft, 'D')}" prompt="${text}"/>`),
  'a drop-down list': (draft, text) =>
    draft.sheet.add('dataValidations', listRule(column(draft, 'G'), `"Kyllä,${text}"`)),
  'a conditional format': (draft, text) =>
    draft.sheet.add('conditionalFormatting', formulaFormat(column(draft, 'G'), `G3="${text}"`, 1)),
  'a screen tip': ({ sheet }, text) =>
    sheet.add('hyperlinks', `<hyperlink ref="A2" location="Sales!A1" tooltip="${text}"/>`),
  'a link’s address': ({ sheet }, text) => {
    const id = sheet.link('hyperlink', `https://example.com/${encodeURIComponent(text)}`);
    sheet.add('hyperlinks', `<hyperlink ref="B2" r:id="${id}"/>`);
  },
  'a defined name': ({ book }, text) => book.add('definedNames', nameOf('Memo', `"${text}"`)),
  'the document’s title': ({ root }, text) => {
    const spaces = `xmlns:cp="${PACKAGE}/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/"`;
    const xml = `<cp:coreProperties ${spaces}><dc:title>${text}</dc:title></cp:coreProperties>`;
    const file = new DraftFile('docProps/core.xml', 'application/vnd.openxmlformats-package.core-properties+xml', xml);
    root.link(`${PACKAGE}/relationships/metadata/core-properties`, file);
  },
};
