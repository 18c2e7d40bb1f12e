import { cellArea, childrenOf, descendants, type XmlElement } from '#workbook';
import type { SheetLayout } from '../../source/layout.js';
import { canCarryAll, type FileLink, readLinks } from '../../source/links.js';
import { listOf } from '../../source/xml-edit.js';
import { AreaIndex } from '../area-index.js';
import type { Attach } from '../part.js';
import type { SourceBook } from '../source-book.js';

interface Use {
  row: number;
  column: number;
  image: XmlElement;
}

/** WPS keeps all pictures in cells in one list, and a cell calls one by name with `DISPIMG`. */
export async function prepareCellImages(link: FileLink, source: SourceBook): Promise<Attach> {
  const xml = await source.workbook.package.xml(link.path);
  const links = await readLinks(source.workbook.package, link.path);
  const carried = childrenOf(xml).filter((image) => canCarryAll(image, links));
  const images = new Map(carried.map((image) => [descendants(image, 'cNvPr').at(0)?.attributes.name ?? '', image]));

  const indexes = new Map<SheetLayout, AreaIndex<Use>>();
  for (const layout of new Set(source.parts.flat().map((sheet) => sheet.layout))) {
    const uses = layout.pictureCalls.flatMap(({ row, column, name }) => {
      const image = images.get(name);
      return image ? { row, column, image } : [];
    });
    indexes.set(layout, new AreaIndex(uses, ({ row, column }) => [cellArea(row, column)]));
  }
  return (part, owner) => {
    const uses = part.sheets.flatMap(({ layout, rows, index }) =>
      (indexes.get(layout)?.within(rows) ?? []).filter(
        ({ item }) => part.results.changed(index, item.row, item.column) !== null,
      ),
    );
    const list = listOf(xml, [...new Set(uses.map(({ item }) => item.image))]);
    if (list) owner.add('xl/cellimages.xml', link).write(list, links);
  };
}
