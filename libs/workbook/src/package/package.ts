import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { damaged } from '../errors.js';
import { parseXml } from '../xml/parse.js';
import { childrenOf, type XmlElement } from '../xml/tree.js';
import type { Zip, ZipEntry } from './zip.js';

export const CONTENT_TYPES_PART = '[Content_Types].xml';

export interface Relationship {
  id: string;
  type: string;
  /** The type's last word, such as `worksheet`, which Strict and ordinary workbooks share. */
  kind: string;
  /** As written. */
  target: string;
  external: boolean;
  /** The entry that the target names, unless it is external or missing. */
  part: string | undefined;
}

/** Where a part's relationships are kept. The package's own belong to the part `''`. */
export const relationshipsPartOf = (part: string): string =>
  posix.join(posix.dirname(part), '_rels', `${posix.basename(part)}.rels`);

/** Part names are equal whatever their letter case, slashes and percent-encoding. */
const lookupKey = (name: string): string => unescape(name).replaceAll('\\', '/').replace(/^\/+/, '').toLowerCase();

/** A zip seen as an Open Packaging Conventions package: named parts, with types and relationships. */
export class Package {
  private readonly byName: Map<string, ZipEntry>;
  private readonly typeByPart = new Map<string, string>();
  private readonly typeByExtension = new Map<string, string>();

  private constructor(private readonly zip: Zip) {
    this.byName = new Map(zip.entries.map((entry) => [lookupKey(entry.name), entry]));
  }

  static async of(zip: Zip): Promise<Package> {
    const opened = new Package(zip);
    const types = opened.find(CONTENT_TYPES_PART) && (await opened.xml(CONTENT_TYPES_PART));
    for (const { attributes } of childrenOf(types)) {
      const { PartName, Extension, ContentType } = attributes;
      if (PartName) opened.typeByPart.set(lookupKey(PartName), ContentType);
      else if (Extension) opened.typeByExtension.set(Extension.toLowerCase(), ContentType);
    }
    return opened;
  }

  get entries(): ZipEntry[] {
    return [...this.byName.values()];
  }

  find(part: string): ZipEntry | undefined {
    return this.byName.get(lookupKey(part));
  }

  /** Like `find`, for a part without which the workbook is damaged. */
  entry(part: string): ZipEntry {
    const entry = this.find(part);
    if (!entry) throw damaged(part);
    return entry;
  }

  contentType(part: string): string | undefined {
    const key = lookupKey(part);
    return this.typeByPart.get(key) ?? this.typeByExtension.get(key.slice(key.lastIndexOf('.') + 1));
  }

  /** Still compressed, as `entry(part)` describes. */
  async raw(part: string): Promise<Buffer> {
    return this.zip.raw(this.entry(part));
  }

  async read(part: string): Promise<Buffer> {
    return this.zip.read(this.entry(part));
  }

  stream(part: string): AsyncGenerator<Buffer> {
    return this.zip.stream(this.entry(part));
  }

  /** A new tree on each call. */
  async xml(part: string): Promise<XmlElement> {
    return parseXml(await this.read(part), part);
  }

  async relationships(part: string): Promise<Relationship[]> {
    const listing = relationshipsPartOf(part);
    if (!this.find(listing)) return [];
    return childrenOf(await this.xml(listing), 'Relationship').map(({ attributes }) => {
      const { Id: id = '', Type: type = '', Target: target = '', TargetMode } = attributes;
      const external = TargetMode === 'External';
      const path = posix.resolve('/', posix.dirname(part), target.replaceAll('\\', '/'));
      return {
        id,
        type,
        kind: posix.basename(type),
        target,
        external,
        part: external ? undefined : this.find(path)?.name,
      };
    });
  }

  close(): Promise<void> {
    return this.zip.close();
  }
}
