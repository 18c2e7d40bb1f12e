import { posix } from 'node:path';
import {
  CONTENT_TYPES_PATH,
  element,
  relationshipsPathOf,
  serializeXml,
  XML_DECLARATION,
  type XmlElement,
} from '#workbook';
import { canCarry, COPIED_KINDS, isAddress, type Link, linkIdsIn, type Links } from '../source/links.js';

/** An entry of a part's zip: new text, or an entry of the source to copy while it is still compressed. */
export type PackageEntry =
  { path: string; text: string } | { path: string; pieces: Iterable<string> } | { path: string; copyOf: string };

type FileKind = Pick<Link, 'type' | 'contentType'> & { id?: string };

const PACKAGE_SCHEMAS = 'http://schemas.openxmlformats.org/package/2006';
const DEFAULT_TYPES = [
  element('Default', { Extension: 'rels', ContentType: 'application/vnd.openxmlformats-package.relationships+xml' }),
  element('Default', { Extension: 'xml', ContentType: 'application/xml' }),
];

/** The package of one part. A file gets in only by a link from another, so nothing dangles and nothing is orphaned. */
export class PartPackage {
  private readonly entries: PackageEntry[] = [];
  private readonly files: PackageFile[] = [];
  private readonly types: XmlElement[] = [];
  private readonly uses = new Map<string, number>();
  private readonly copies = new Map<string, PackageFile>();
  readonly root = new PackageFile(this, '');

  /** A `#` in the path becomes the next free number. */
  create(pattern: string, contentType: string): PackageFile {
    const number = (this.uses.get(pattern) ?? 0) + 1;
    this.uses.set(pattern, number);
    const path = pattern.includes('#') || number === 1 ? pattern : pattern.replace('.', '#.');
    const file = new PackageFile(this, path.replace('#', String(number)));
    this.files.push(file);
    this.types.push(element('Override', { PartName: `/${file.path}`, ContentType: contentType }));
    return file;
  }

  /** However often a file is linked to, it is copied once. */
  copy({ path = '', kind, contentType, inner }: Link): PackageFile {
    let file = this.copies.get(path);
    if (!file) {
      const extension = /\.\w+$/.exec(path)?.[0].toLowerCase() ?? '.bin';
      file = this.create(`${COPIED_KINDS[kind]}${extension}`, contentType);
      this.copies.set(path, file);
      this.entries.push({ path: file.path, copyOf: path });
      for (const link of inner) file.carry(link);
    }
    return file;
  }

  write(path: string, root: XmlElement): void {
    this.entries.push({ path, text: XML_DECLARATION + serializeXml(root) });
  }

  writePieces(path: string, pieces: Iterable<string>): void {
    this.entries.push({ path, pieces });
  }

  finish(): PackageEntry[] {
    const content = this.entries.splice(0);
    const types = [...DEFAULT_TYPES, ...this.types];
    this.write(CONTENT_TYPES_PATH, element('Types', { xmlns: `${PACKAGE_SCHEMAS}/content-types` }, types));
    for (const { path, links } of [this.root, ...this.files].filter((file) => file.links.size > 0)) {
      const listing = element('Relationships', { xmlns: `${PACKAGE_SCHEMAS}/relationships` }, [...links.values()]);
      this.write(relationshipsPathOf(path), listing);
    }
    return [...this.entries, ...content];
  }
}

/** One file of a part. Its links keep the ids that they had in the source, so the XML that uses them needs no change. */
export class PackageFile {
  readonly links = new Map<string, XmlElement>();

  constructor(
    private readonly files: PartPackage,
    readonly path: string,
  ) {}

  /** Links to a new file of the same kind as one of the source. */
  add(pattern: string, { id = `link${this.links.size + 1}`, type, contentType }: FileKind): PackageFile {
    const file = this.files.create(pattern, contentType);
    this.linkTo(file, id, type);
    return file;
  }

  carry(link: Link): void {
    const { id, type, target, external } = link;
    if (!isAddress(link)) return this.linkTo(this.files.copy(link), id, type);
    const attributes = { Id: id, Type: type, Target: target, ...(external && { TargetMode: 'External' }) };
    this.links.set(id, element('Relationship', attributes));
  }

  /** Carries the pictures, addresses and the like that an element uses. */
  carryUsed(root: XmlElement, links: Links): void {
    for (const id of linkIdsIn(root)) {
      const link = links.get(id);
      if (link && canCarry(link) && !this.links.has(id)) this.carry(link);
    }
  }

  write(root: XmlElement, links?: Links): void {
    if (links) this.carryUsed(root, links);
    this.files.write(this.path, root);
  }

  /** For a file that may be too large to be one text. */
  writePieces(pieces: Iterable<string>): void {
    this.files.writePieces(this.path, pieces);
  }

  linkTo(file: PackageFile, id: string, type: string): void {
    const target = posix.relative(`/${posix.dirname(this.path)}`, `/${file.path}`);
    this.links.set(id, element('Relationship', { Id: id, Type: type, Target: target }));
  }
}
