import { child, childrenOf, descendants, type XmlElement } from '#workbook';
import { type FileLink, linkOfKind, type Links } from '../../source/links.js';
import { edit, listOf, remove, withAttributes } from '../../source/xml-edit.js';
import type { PackageFile } from '../part-package.js';
import type { Part } from '../part.js';
import type { SourceBook } from '../source-book.js';
import { RichValues } from './rich-values.js';

const RICH_VALUE = 'XLRICHVALUE';

/** One `vm`: its block, the block of future metadata that this points to, and the rich value that that points to. */
interface ValueRecord {
  block: XmlElement;
  future: XmlElement;
  richValue: number;
}

/**
 * What cells point to by `cm` and `vm`. The first marks dynamic arrays, and stays as it is. The second leads to a rich
 * value, such as a picture in a cell, so a part gets only the ones that its cells use.
 */
export class Metadata {
  private readonly records: (ValueRecord | undefined)[];

  private constructor(
    private readonly source: SourceBook,
    private readonly file?: { link: FileLink; xml: XmlElement },
    private readonly richValues?: RichValues,
  ) {
    const types = childrenOf(child(file?.xml, 'metadataTypes'));
    const richType = types.findIndex(({ attributes }) => attributes.name === RICH_VALUE) + 1;
    const futures = childrenOf(childrenOf(file?.xml, 'futureMetadata').find(holdsRichValues), 'bk');
    this.records = childrenOf(child(file?.xml, 'valueMetadata'), 'bk').map((block) => {
      const { t, v } = child(block, 'rc')?.attributes ?? {};
      const future = Number(t) === richType ? futures.at(Number(v)) : undefined;
      const richValue = Number(descendants(future, 'rvb').at(0)?.attributes.i);
      return future && richValues?.canCarry(richValue) ? { block, future, richValue } : undefined;
    });
  }

  static async read(links: Links, source: SourceBook): Promise<Metadata> {
    const link = linkOfKind(links, 'sheetMetadata');
    if (!link) return new Metadata(source);
    const xml = await source.workbook.package.xml(link.path);
    return new Metadata(source, { link, xml }, await RichValues.read(source.workbook.package, links));
  }

  keeps(vm: number): boolean {
    const isKept = this.records[vm - 1] !== undefined;
    if (!isKept) this.source.omissions.note('data_types_left_out');
    return isKept;
  }

  attach(part: Part, owner: PackageFile): void {
    if (!this.file) return;
    const used = part.results.valueMetadata.flatMap((vm) => this.records[vm - 1] ?? []);
    if (used.length === 0 && !child(this.file.xml, 'cellMetadata')) return;
    const blocks = used.map(({ block }, v) => edit(block, { rc: (found) => withAttributes(found, { v }) }));
    const futures = used.map(({ future }, i) => edit(future, { rvb: (found) => withAttributes(found, { i }) }));
    const xml = edit(this.file.xml, {
      valueMetadata: (list) => listOf(list, blocks),
      futureMetadata: (list) => (holdsRichValues(list) ? listOf(list, futures) : list),
      metadataStrings: remove,
      mdxMetadata: remove,
    });
    owner.add('xl/metadata.xml', this.file.link).write(xml);
    const richValues = used.map(({ richValue }) => richValue);
    if (used.length > 0) this.richValues?.attach(richValues, owner);
  }
}

const holdsRichValues = (list: XmlElement): boolean => list.attributes.name === RICH_VALUE;
