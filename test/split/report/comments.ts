/** Features that need the old VML drawing. */
import { type Draft, DraftFile, type Feature, MAIN, MICROSOFT, TYPES } from './draft.js';
import { png } from './drawings.js';

const VML =
  'xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office" xmlns:x="urn:schemas-microsoft-com:office:excel"';
const THREADS = `${MICROSOFT}/spreadsheetml/2018/threadedcomments`;

const guid = (kind: number, id: number): string => `{0000000${kind}-0000-4000-8000-${String(id).padStart(12, '0')}}`;

export function vmlOf(draft: Draft, place: 'legacyDrawing' | 'legacyDrawingHF'): DraftFile {
  const create = (): DraftFile => {
    const file = new DraftFile(`xl/drawings/${place}.vml`, `${TYPES}.vmlDrawing`);
    draft.sheet.add(place, `<${place} r:id="${draft.sheet.link('vmlDrawing', file)}"/>`);
    return file;
  };
  const setup = '<o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data="1"/></o:shapelayout>';
  return draft.sharedFile(place, create, (file) => `<xml ${VML}>${setup}${file.joined('buttons shapes')}</xml>`);
}

export const shape = (id: number, type: string, row: number, data: string, text = ''): string =>
  `<v:shape id="_x0000_s${id}" style="position:absolute"><v:textbox><div>${text}</div></v:textbox><x:ClientData ObjectType="${type}"><x:Anchor>16, 15, ${row - 1}, 2, 18, 15, ${row + 1}, 4</x:Anchor>${data}</x:ClientData></v:shape>`;

/** Each sale has a note by its own author. Every other note stands in for a thread. */
export const comments: Feature = (draft) => {
  const { sheet, book, sales } = draft;
  const notes = sales.map(({ id, row, marker }, at) => {
    const box = shape(1100 + id, 'Note', row - 1, `<x:Row>${row - 1}</x:Row><x:Column>2</x:Column>`);
    vmlOf(draft, 'legacyDrawing').add('shapes', box);
    return `<comment ref="C${row}" authorId="${at}"><text><r><t xml:space="preserve">Ask ${marker} </t></r></text></comment>`;
  });
  const authors = sales.map(({ id, marker }) => `<author>${id % 2 ? `tc=${guid(1, id)}` : marker}</author>`);
  const xml = `<comments xmlns="${MAIN}"><authors>${authors.join('')}</authors><commentList>${notes.join('')}</commentList></comments>`;
  sheet.link('comments', new DraftFile('xl/comments1.xml', `${TYPES}.spreadsheetml.comments+xml`, xml));

  const discussed = sales.filter(({ id }) => id % 2);
  if (discussed.length === 0) return;
  const threads = discussed.map(({ id, row, marker }) => {
    const mention = `<mention mentionpersonId="${guid(4, id)}" mentionId="${guid(5, id)}" startIndex="0" length="3"/>`;
    const start = `<threadedComment ref="C${row}" personId="${guid(3, id)}"`;
    return `${start} id="${guid(1, id)}"><text>${marker}?</text></threadedComment>${start} id="${guid(2, id)}" parentId="${guid(1, id)}"><text>@me</text><mentions>${mention}</mentions></threadedComment>`;
  });
  const persons = discussed.flatMap(({ id, marker }) =>
    [3, 4].map((kind) => `<person displayName="${marker}" id="${guid(kind, id)}"/>`),
  );
  const file = (path: string, type: string, root: string, items: string[]): DraftFile =>
    new DraftFile(
      `xl/${path}.xml`,
      `application/vnd.ms-excel.${type}+xml`,
      `<${root} xmlns="${THREADS}">${items.join('')}</${root}>`,
    );
  sheet.link(
    `${MICROSOFT}/2017/10/relationships/threadedComment`,
    file('threads', 'threadedcomments', 'ThreadedComments', threads),
  );
  book.link(`${MICROSOFT}/2017/10/relationships/person`, file('persons', 'person', 'personList', persons));
};

/** A button for the whole sheet, beside the data, and a check box for each sale. */
export const controls: Feature = (draft) => {
  const vml = vmlOf(draft, 'legacyDrawing');
  vml.add('buttons', shape(1025, 'Button', 4, '<x:FmlaMacro>[0]!Send</x:FmlaMacro>', 'Send<br/>now'));
  for (const { id, row, marker } of draft.sales) {
    vml.add('shapes', shape(1500 + id, 'Checkbox', row, `<x:FmlaLink>$P$${row}</x:FmlaLink>`, marker));
  }
};

export const headerPicture: Feature = (draft) => {
  const vml = vmlOf(draft, 'legacyDrawingHF');
  const image = `<v:imagedata o:relid="${vml.link('image', png('header', 'all'))}"/>`;
  vml.add('shapes', `<v:shape id="LH" style="position:absolute;width:24pt;height:24pt">${image}</v:shape>`);
};
