/** Features that are drawn on the sheet or in its cells. */
import { crc32, deflateSync } from 'node:zlib';
import {
  amountOf,
  type Draft,
  DraftFile,
  type Feature,
  MAIN,
  MICROSOFT,
  OFFICE,
  type Sale,
  sum,
  TYPES,
} from './draft.js';

export const DRAWINGML = 'http://schemas.openxmlformats.org/drawingml/2006';
const DRAWING = `xmlns:xdr="${DRAWINGML}/spreadsheetDrawing" xmlns:a="${DRAWINGML}/main" xmlns:r="${OFFICE}"`;
const RICH = `${MICROSOFT}/spreadsheetml/2017/richdata`;
const BOX =
  '<a:xfrm><a:off x="0" y="0"/><a:ext cx="180000" cy="180000"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>';

/** A picture of one pixel, with its owner's marker in a comment. */
export function png(name: string, owner: string): DraftFile {
  const chunk = (type: string, data: Buffer): Buffer => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  const colour = crc32(owner);
  const content = Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.from('00000001000000010802000000', 'hex')),
    chunk('tEXt', Buffer.from(`Comment\0${owner}`)),
    chunk('IDAT', deflateSync(Buffer.from([0, colour, colour >> 8, colour >> 16]))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
  return new DraftFile(`xl/media/${name}_${owner}.png`, 'image/png', content);
}

export function drawingOf(draft: Draft): DraftFile {
  const create = (): DraftFile => {
    const file = new DraftFile('xl/drawings/drawing1.xml', `${TYPES}.drawing+xml`);
    draft.sheet.add('drawing', `<drawing r:id="${draft.sheet.link('drawing', file)}"/>`);
    return file;
  };
  return draft.sharedFile('drawing', create, (file) => `<xdr:wsDr ${DRAWING}>${file.joined('anchors')}</xdr:wsDr>`);
}

type Corner = [row: number, column: number, rowOffset?: number];

export function draw(draft: Draft, from: Corner, to: Corner, xml: string): void {
  const corner = (name: string, [row, column, offset = 0]: Corner): string =>
    `<xdr:${name}><xdr:col>${column - 1}</xdr:col><xdr:colOff>0</xdr:colOff><xdr:row>${row - 1}</xdr:row><xdr:rowOff>${offset}</xdr:rowOff></xdr:${name}>`;
  const anchor = `<xdr:twoCellAnchor>${corner('from', from)}${corner('to', to)}${xml}<xdr:clientData/></xdr:twoCellAnchor>`;
  drawingOf(draft).add('anchors', anchor);
}

const picture = (id: number, name: string, link: string): string =>
  `<xdr:pic><xdr:nvPicPr><xdr:cNvPr id="${id}" name="${name}"/><xdr:cNvPicPr/></xdr:nvPicPr><xdr:blipFill><a:blip r:embed="${link}"/><a:stretch><a:fillRect/></a:stretch></xdr:blipFill><xdr:spPr>${BOX}</xdr:spPr></xdr:pic>`;

export const textBox = (id: number, text: string, cell = ''): string =>
  `<xdr:sp textlink="${cell}"><xdr:nvSpPr><xdr:cNvPr id="${id}" name="Text"/><xdr:cNvSpPr txBox="1"/></xdr:nvSpPr><xdr:spPr>${BOX}</xdr:spPr><xdr:txBody><a:bodyPr/><a:p><a:r><a:t>${text}</a:t></a:r></a:p></xdr:txBody></xdr:sp>`;

export const frame = (id: number, uri: string, xml: string): string =>
  `<xdr:graphicFrame><xdr:nvGraphicFramePr><xdr:cNvPr id="${id}" name="Frame"/><xdr:cNvGraphicFramePr/></xdr:nvGraphicFramePr><xdr:xfrm><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xdr:xfrm><a:graphic><a:graphicData uri="${uri}">${xml}</a:graphicData></a:graphic></xdr:graphicFrame>`;

/** A logo, and a photo for each sale. Every other photo was dropped a little above its row. */
export const pictures: Feature = (draft) => {
  const [drawing, logo] = [drawingOf(draft), png('logo', 'all')];
  draw(draft, [1, 6], [1, 7, 180_000], picture(1, 'Logo', drawing.link('image', logo)));
  for (const { id, row, marker } of draft.sales) {
    const photo = picture(1000 + id, marker, drawing.link('image', png('photo', marker)));
    if (id % 2 === 0) draw(draft, [row, 6], [row, 7, 180_000], photo);
    else draw(draft, [row - 1, 6, 180_000], [row, 7, 169_500], photo);
  }
};

export function pictureGroup(draft: Draft, sales: Sale[]): string {
  const photos = sales.map(({ id, marker }) =>
    picture(id, marker, drawingOf(draft).link('image', png('photo', marker))),
  );
  return `<xdr:grpSp><xdr:nvGrpSpPr><xdr:cNvPr id="99" name="Group"/><xdr:cNvGrpSpPr/></xdr:nvGrpSpPr><xdr:grpSpPr/>${photos.join('')}</xdr:grpSp>`;
}

export const textBoxes: Feature = (draft) => {
  const { sales, last } = draft;
  for (const { id, row, marker } of sales) draw(draft, [row, 15], [row + 1, 17], textBox(2000 + id, marker));
  draw(draft, [last + 5, 1], [last + 7, 3], textBox(2, 'Signed'));
};

/** A text box above the table that repeats the total under it. */
export const totalBadge: Feature = (draft) =>
  draw(draft, [1, 7], [2, 9], textBox(3, String(sum(draft.sales.map(amountOf))), `$E$${draft.last + 1}`));

export function cached(kind: 'num' | 'str', range: string, values: unknown[]): string {
  const points = values.map((value, at) => `<c:pt idx="${at}"><c:v>${String(value)}</c:v></c:pt>`).join('');
  return `<c:${kind}Ref><c:f>${range}</c:f><c:${kind}Cache><c:ptCount val="${values.length}"/>${points}</c:${kind}Cache></c:${kind}Ref>`;
}

export const series = (id: number, content: string): string =>
  `<c:ser><c:idx val="${id}"/><c:order val="${id}"/>${content}</c:ser>`;

export function chartXml(allSeries: string, source = '', extensions = ''): string {
  const axis = (kind: string, own: number, side: string): string =>
    `<c:${kind}Ax><c:axId val="${own}"/><c:scaling/><c:delete val="0"/><c:axPos val="${side}"/><c:crossAx val="${3 - own}"/></c:${kind}Ax>`;
  const bars = `<c:barChart><c:barDir val="col"/><c:grouping val="clustered"/>${allSeries}<c:axId val="1"/><c:axId val="2"/>${extensions}</c:barChart>`;
  return `<c:chartSpace xmlns:c="${DRAWINGML}/chart" xmlns:a="${DRAWINGML}/main">${source}<c:chart><c:plotArea>${bars}${axis('cat', 1, 'b')}${axis('val', 2, 'l')}</c:plotArea></c:chart></c:chartSpace>`;
}

export function drawChart(draft: Draft, id: number, at: Corner, allSeries: string, extensions = ''): void {
  const xml = chartXml(allSeries, '', extensions);
  const link = drawingOf(draft).link(
    'chart',
    new DraftFile(`xl/charts/chart${id}.xml`, `${TYPES}.drawingml.chart+xml`, xml),
  );
  const reference = `<c:chart xmlns:c="${DRAWINGML}/chart" r:id="${link}"/>`;
  draw(draft, at, [at[0] + 14, at[1] + 6], frame(id, `${DRAWINGML}/chart`, reference));
}

/** One beside the data with a label on some points, and one below it with a series for each sale. */
export const charts: Feature = (draft) => {
  const { sales, last } = draft;
  const labels = sales
    .filter(({ id }) => id % 2 === 0)
    .map(
      ({ row, marker }) =>
        `<c:dLbl><c:idx val="${row - 3}"/><c:tx><c:rich><a:bodyPr/><a:p><a:r><a:t>${marker}</a:t></a:r></a:p></c:rich></c:tx></c:dLbl>`,
    );
  const amounts = [
    `<c:tx>${cached('str', 'Sales!$E$2', ['Amount'])}</c:tx><c:dLbls>${labels.join('')}<c:showVal val="1"/></c:dLbls>`,
    `<c:cat>${cached(
      'str',
      `Sales!$B$3:$B$${last}`,
      sales.map(({ marker }) => marker),
    )}</c:cat>`,
    `<c:val>${cached('num', `Sales!$E$3:$E$${last}`, sales.map(amountOf))}</c:val>`,
  ];
  drawChart(draft, 4, [4, 8], series(0, amounts.join('')));
  const each = sales.map(({ id, row, marker, quantity, price }) =>
    series(
      id,
      `<c:tx><c:v>${marker}</c:v></c:tx><c:val>${cached('num', `Sales!$C$${row}:$D$${row}`, [quantity, price])}</c:val>`,
    ),
  );
  drawChart(draft, 5, [last + 8, 1], each.join(''));
};

export const wpsCellPictures: Feature = (draft) => {
  const file = new DraftFile('xl/cellimages.xml', 'application/vnd.wps-officedocument.cellimage+xml');
  draft.set('F2', 'Photo');
  const images = draft.sales.map(({ id, row, marker }) => {
    const call = `DISPIMG("ID_${id}",1)`;
    draft.set(`F${row}`, { formula: `_xlfn.${call}`, value: `=${call}` });
    return `<etc:cellImage>${picture(id, `ID_${id}`, file.link('image', png('wps', marker)))}</etc:cellImage>`;
  });
  file.content = `<etc:cellImages ${DRAWING} xmlns:etc="http://www.wps.cn/officeDocument/2017/etCustomData">${images.join('')}</etc:cellImages>`;
  draft.book.link('http://www.wps.cn/officeDocument/2020/cellImage', file);
};

/** With the metadata of dynamic arrays, which shares their file. */
export const excelCellPictures: Feature = (draft) => {
  const { book, sales } = draft;
  const list = (name: string, attributes: string, item: (at: number, marker: string) => string): string =>
    `<${name} ${attributes} count="${sales.length}">${sales.map(({ marker }, at) => item(at, marker)).join('')}</${name}>`;
  const future = (uri: string, xml: string): string => `<bk><extLst><ext uri="{${uri}}">${xml}</ext></extLst></bk>`;
  const metadata = [
    `<metadata xmlns="${MAIN}" xmlns:xlrd="${RICH}" xmlns:xda="${MICROSOFT}/spreadsheetml/2017/dynamicarray">`,
    '<metadataTypes count="2"><metadataType name="XLDAPR" minSupportedVersion="120000" cellMeta="1"/><metadataType name="XLRICHVALUE" minSupportedVersion="120000"/></metadataTypes>',
    `<futureMetadata name="XLDAPR" count="1">${future('bdbb8cdc-fa1e-496e-a857-3c3f30c029c3', '<xda:dynamicArrayProperties fDynamic="1"/>')}</futureMetadata>`,
    list('futureMetadata', 'name="XLRICHVALUE"', (at) =>
      future('3e2802c4-a4d2-4d8b-9148-e3be6c30e623', `<xlrd:rvb i="${at}"/>`),
    ),
    '<cellMetadata count="1"><bk><rc t="1" v="0"/></bk></cellMetadata>',
    list('valueMetadata', '', (at) => `<bk><rc t="2" v="${at}"/></bk>`),
    '</metadata>',
  ];
  book.link(
    'sheetMetadata',
    new DraftFile('xl/metadata.xml', `${TYPES}.spreadsheetml.sheetMetadata+xml`, metadata.join('')),
  );

  const add = (kind: string, year: string, xml = ''): DraftFile => {
    const file = new DraftFile(`xl/richData/${kind}.xml`, `application/vnd.ms-excel.${kind.toLowerCase()}+xml`, xml);
    book.link(`${MICROSOFT}/${year}/relationships/${kind}`, file);
    return file;
  };
  const keys = '<k n="_rvRel:LocalImageIdentifier" t="i"/><k n="CalcOrigin" t="i"/><k n="Text" t="s"/>';
  add(
    'rdRichValueStructure',
    '2017/06',
    `<rvStructures xmlns="${RICH}" count="1"><s t="_localImage">${keys}</s></rvStructures>`,
  );
  add(
    'rdRichValue',
    '2017/06',
    list('rvData', `xmlns="${RICH}"`, (at, marker) => `<rv s="0"><v>${at}</v><v>5</v><v>${marker}</v></rv>`),
  );
  const file = add('richValueRel', '2022/10');
  const pictureLinks = sales.map(({ marker }) => `<rel r:id="${file.link('image', png('cell', marker))}"/>`);
  file.content = `<richValueRels xmlns="${MICROSOFT}/spreadsheetml/2022/richvaluerel" xmlns:r="${OFFICE}">${pictureLinks.join('')}</richValueRels>`;

  draft.set('G2', 'Scan');
  sales.forEach(({ row }, at) => {
    draft.set(`G${row}`, { error: '#VALUE!' });
    draft.attributes.set(`G${row}`, ` vm="${at + 1}"`);
  });
};
