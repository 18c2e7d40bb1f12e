import { childrenOf, type Package, textOf, type XmlElement } from '#workbook';
import { canCarryAll, type FileLink, linkOfKind, type Links, readLinks } from '../../source/links.js';
import { listOf, Renumbering, withAttributes, withChildren, withText } from '../../source/xml-edit.js';
import type { PackageFile } from '../part-package.js';

interface ListFile {
  link: FileLink;
  xml: XmlElement;
  items: XmlElement[];
  links: Links;
}

/** The keys whose value is a place in another file's list: of pictures in the package, or of those from `IMAGE()`. */
const PICTURE_LISTS = [
  { key: '_rvRel:LocalImageIdentifier', kind: 'richValueRel', path: 'xl/richData/richValueRel.xml' },
  { key: 'WebImageIdentifier', kind: 'rdRichValueWebImage', path: 'xl/richData/rdRichValueWebImage.xml' },
];
const CARRIED_TYPES = new Set(['_localImage', '_webimage', '_error']);

async function readList(source: Package, links: Links, kind: string): Promise<ListFile | undefined> {
  const link = linkOfKind(links, kind);
  if (!link) return undefined;
  const xml = await source.xml(link.path);
  return { link, xml, items: childrenOf(xml), links: await readLinks(source, link.path) };
}

function writeList(owner: PackageFile, path: string, file: ListFile | undefined, places: number[]): void {
  const items = places.flatMap((place) => file?.items[place] ?? []);
  const xml = file && listOf(file.xml, items);
  if (xml) owner.add(path, file.link).write(xml, file.links);
}

/** Excel's pictures in cells and its newer errors. Other rich values, such as stocks, refer to each other and stay out. */
export class RichValues {
  private constructor(
    private readonly values: ListFile,
    private readonly structures: ListFile,
    private readonly types: ListFile | undefined,
    private readonly pictures: (ListFile | undefined)[],
  ) {}

  static async read(source: Package, links: Links): Promise<RichValues | undefined> {
    const kinds = ['rdRichValue', 'rdRichValueStructure', 'rdRichValueTypes', ...PICTURE_LISTS.map(({ kind }) => kind)];
    const [values, structures, types, ...pictures] = await Promise.all(
      kinds.map((kind) => readList(source, links, kind)),
    );
    return values && structures && new RichValues(values, structures, types, pictures);
  }

  canCarry(index: number): boolean {
    const value = this.values.items[index] as XmlElement | undefined;
    if (!value || !CARRIED_TYPES.has(this.structureOf(value)?.attributes.t ?? '')) return false;
    return this.fieldsOf(value).every(({ field, list }) => {
      if (list < 0) return true;
      const file = this.pictures[list];
      const picture = file?.items.at(Number(textOf(field)));
      return file && picture && canCarryAll(picture, file.links);
    });
  }

  /** Writes these values, numbered from 0, with only the structures and pictures that they use. */
  attach(indexes: number[], owner: PackageFile): void {
    const structures = new Renumbering<number>();
    const pictures = PICTURE_LISTS.map(() => new Renumbering<number>());
    const values = indexes.map((index) => {
      const value = this.values.items[index];
      const fields = this.fieldsOf(value).map(({ field, list }) =>
        list < 0 ? field : withText(field, pictures[list].placeOf(Number(textOf(field)))),
      );
      return withChildren(withAttributes(value, { s: structures.placeOf(Number(value.attributes.s)) }), fields);
    });
    writeList(owner, 'xl/richData/rdrichvalue.xml', { ...this.values, items: values }, [...values.keys()]);
    writeList(owner, 'xl/richData/rdrichvaluestructure.xml', this.structures, structures.values);
    PICTURE_LISTS.forEach(({ path }, list) => writeList(owner, path, this.pictures[list], pictures[list].values));
    if (this.types) owner.add('xl/richData/rdRichValueTypes.xml', this.types.link).write(this.types.xml);
  }

  private structureOf(value: XmlElement): XmlElement | undefined {
    return this.structures.items[Number(value.attributes.s)];
  }

  /** A value's fields, each with the list of pictures that it points into, or -1. */
  private fieldsOf(value: XmlElement): { field: XmlElement; list: number }[] {
    const keys = childrenOf(this.structureOf(value), 'k').map(({ attributes }) => attributes.n);
    return childrenOf(value, 'v').map((field, at) => ({
      field,
      list: PICTURE_LISTS.findIndex(({ key }) => key === keys[at]),
    }));
  }
}
