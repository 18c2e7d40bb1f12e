import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { damaged } from '../errors.js';
import { parseXml } from '../xml/parse.js';
import { childrenOf, type XmlElement } from '../xml/tree.js';
import type { Zip, ZipEntry } from './zip.js';

export const CONTENT_TYPES_PATH = '[Content_Types].xml';

export interface Relationship {
  id: string;
  type: string;
  /** The type's last word, such as `worksheet`, which Strict and ordinary workbooks share. */
  kind: string;
  /** As written. */
  target: string;
  external: boolean;
  /** The entry that the target names, unless it is external or missing. */
  path: string | undefined;
}

/** Where an entry's relationships are kept. The package's own belong to the path `''`. */
export const relationshipsPathOf = (path: string): string =>
  posix.join(posix.dirname(path), '_rels', `${posix.basename(path)}.rels`);

/** Paths are equal whatever their letter case, slashes and percent-encoding. */
const lookupKey = (name: string): string => unescape(name).replaceAll('\\', '/').replace(/^\/+/, '').toLowerCase();

/** A zip seen as an Open Packaging Conventions package: named entries, with types and relationships. */
export class Package {
  private readonly byName: Map<string, ZipEntry>;
  private readonly typeByPath = new Map<string, string>();
  private readonly typeByExtension = new Map<string, string>();

  private constructor(private readonly zip: Zip) {
    this.byName = new Map(zip.entries.map((entry) => [lookupKey(entry.name), entry]));
  }

  static async of(zip: Zip): Promise<Package> {
    const opened = new Package(zip);
    const types = opened.find(CONTENT_TYPES_PATH) && (await opened.xml(CONTENT_TYPES_PATH));
    for (const { attributes } of childrenOf(types)) {
      const { PartName, Extension, ContentType } = attributes;
      if (PartName) opened.typeByPath.set(lookupKey(PartName), ContentType);
      else if (Extension) opened.typeByExtension.set(Extension.toLowerCase(), ContentType);
    }
    return opened;
  }

  get entries(): ZipEntry[] {
    return [...this.byName.values()];
  }

  find(path: string): ZipEntry | undefined {
    return this.byName.get(lookupKey(path));
  }

  /** Like `find`, for an entry without which the workbook is damaged. */
  entry(path: string): ZipEntry {
    const entry = this.find(path);
    if (!entry) throw damaged(path);
    return entry;
  }

  contentType(path: string): string | undefined {
    const key = lookupKey(path);
    return this.typeByPath.get(key) ?? this.typeByExtension.get(key.slice(key.lastIndexOf('.') + 1));
  }

  /** Still compressed, as `entry(path)` describes. */
  async raw(path: string): Promise<Buffer> {
    return this.zip.raw(this.entry(path));
  }

  async read(path: string): Promise<Buffer> {
    return this.zip.read(this.entry(path));
  }

  stream(path: string): AsyncGenerator<Buffer> {
    return this.zip.stream(this.entry(path));
  }

  /** A new tree on each call. */
  async xml(path: string): Promise<XmlElement> {
    return parseXml(await this.read(path), path);
  }

  async relationships(path: string): Promise<Relationship[]> {
    const listing = relationshipsPathOf(path);
    if (!this.find(listing)) return [];
    return childrenOf(await this.xml(listing), 'Relationship').map(({ attributes }) => {
      const { Id: id = '', Type: type = '', Target: target = '', TargetMode } = attributes;
      const external = TargetMode === 'External';
      const resolved = posix.resolve('/', posix.dirname(path), target.replaceAll('\\', '/'));
      return {
        id,
        type,
        kind: posix.basename(type),
        target,
        external,
        path: external ? undefined : this.find(resolved)?.name,
      };
    });
  }

  close(): Promise<void> {
    return this.zip.close();
  }
}
