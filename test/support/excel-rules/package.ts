import { posix } from 'node:path';
import { SaxesParser } from 'saxes';

/** An element. Its name has no prefix, and its attributes keep theirs. */
export interface Tag {
  name: string;
  attributes: Partial<Record<string, string>>;
  children: Tag[];
  text: string;
}

export const childrenOf = (tag: Tag | undefined, name: string): Tag[] =>
  tag?.children.filter((child) => child.name === name) ?? [];

/** At any depth. */
export function findAll(tag: Tag | undefined, name: string | RegExp, found: Tag[] = []): Tag[] {
  for (const child of tag?.children ?? []) {
    if (typeof name === 'string' ? child.name === name : name.test(child.name)) found.push(child);
    findAll(child, name, found);
  }
  return found;
}

export const decoded = (text = ''): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

/** Of a string's runs, without its phonetic guide. */
export const textOf = (item: Tag | undefined): string =>
  decoded([item, ...childrenOf(item, 'r')].flatMap((run) => childrenOf(run, 't').map(({ text }) => text)).join(''));

export function repeatedIn(items: string[]): string[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size === seen.add(item.toLowerCase()).size);
}

const RELATIONSHIPS = /\/relationships$/;

/** A workbook's files, and the faults found in them so far. */
export class Package {
  readonly faults: string[] = [];
  private readonly trees = new Map<string, Tag | undefined>();

  constructor(private readonly files: Map<string, Buffer>) {}

  /** Undefined if it is missing or ill-formed. `takeRow` gets a sheet's rows, which then stay out of the tree. */
  xml(path: string, takeRow?: (row: Tag) => void): Tag | undefined {
    if (!this.trees.has(path)) this.trees.set(path, this.files.has(path) ? this.parse(path, takeRow) : undefined);
    return this.trees.get(path);
  }

  linksOf(path: string): { id: string; kind: string; target?: string }[] {
    const listing = this.xml(posix.join(posix.dirname(path), '_rels', `${posix.basename(path)}.rels`));
    return childrenOf(listing, 'Relationship').map(
      ({ attributes: { Id = '', Type = '', Target = '', TargetMode } }) => ({
        id: Id,
        kind: posix.basename(Type),
        target:
          TargetMode || Target.startsWith('#') ? undefined : posix.resolve('/', posix.dirname(path), Target).slice(1),
      }),
    );
  }

  linked(path: string, kind: string): Tag[] {
    return this.linksOf(path).flatMap((link) =>
      link.kind === kind && link.target ? (this.xml(link.target) ?? []) : [],
    );
  }

  /** Every document, by its path. */
  documents(): [string, Tag][] {
    return [...this.files.keys()].flatMap((path): [string, Tag][] => {
      const tree = /\.(xml|rels|vml)$/i.test(path) && this.xml(path);
      return tree ? [[path, tree]] : [];
    });
  }

  checkLinksAndTypes(): void {
    const types = this.xml('[Content_Types].xml');
    const extensions = childrenOf(types, 'Default').map(({ attributes }) => attributes.Extension?.toLowerCase());
    const overridden = childrenOf(types, 'Override').map(({ attributes }) => attributes.PartName ?? '');
    for (const path of repeatedIn(overridden)) this.faults.push(`${path}: has two content types`);

    for (const path of ['', ...this.files.keys()]) {
      const isTyped = overridden.includes(`/${path}`) || extensions.includes(path.replace(/.*\./, '').toLowerCase());
      if (!isTyped && !['', '[Content_Types].xml'].includes(path)) this.faults.push(`${path}: has no content type`);
      const links = this.linksOf(path);
      for (const id of repeatedIn(links.map((link) => link.id))) this.faults.push(`${path}: two links are ${id}`);
      for (const { target } of links) {
        if (target && !this.files.has(target)) this.faults.push(`${path}: links to the missing ${target}`);
      }
    }
  }

  private parse(path: string, takeRow?: (row: Tag) => void): Tag | undefined {
    const ids = new Set(path.endsWith('.rels') ? [] : this.linksOf(path).map(({ id }) => id));
    const parser = new SaxesParser({ xmlns: true });
    const open: Tag[] = [{ name: '', attributes: {}, children: [], text: '' }];
    parser.on('opentag', ({ local, attributes }) => {
      const tag: Tag = { name: local, attributes: {}, children: [], text: '' };
      for (const { name, local, uri, value } of Object.values(attributes)) {
        tag.attributes[name] = value;
        if (uri && value && RELATIONSHIPS.test(uri) && !ids.has(value))
          this.faults.push(`${path}: has no link ${value}`);
        if (local !== 'Ignorable') continue;
        for (const prefix of value.split(' ').filter(Boolean)) {
          if (!parser.resolve(prefix)) this.faults.push(`${path}: the ignorable prefix ${prefix} is not declared`);
        }
      }
      open.push(tag);
    });
    parser.on('text', (text) => (open[open.length - 1].text += text));
    parser.on('closetag', () => {
      const [tag] = open.splice(-1);
      const parent = open[open.length - 1];
      if (takeRow && parent.name === 'sheetData') takeRow(tag);
      else parent.children.push(tag);
    });
    try {
      parser.write(String(this.files.get(path))).close();
      return open[0].children[0];
    } catch (error) {
      this.faults.push(`${path}: is not well-formed: ${(error as Error).message}`);
      return undefined;
    }
  }
}
