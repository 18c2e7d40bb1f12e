import { descendants, type Package, type Relationship, type XmlElement } from '#workbook';

/** A relationship of the source, with what it takes to repeat it in a part. */
export interface Link extends Relationship {
  contentType: string;
  /** What its target links to in turn, for a kind that is copied. */
  inner: Link[];
}

/** The links of one file of the source, by id. */
export type Links = ReadonlyMap<string, Link>;

/**
 * The kinds of file that are known to hold no row's data, or only that of the thing that links to them, and
 * the path of each in a part. These are copied as they are, and no others.
 */
export const COPIED_KINDS: Partial<Record<string, string>> = {
  styles: 'xl/styles',
  theme: 'xl/theme/theme#',
  themeOverride: 'xl/theme/themeOverride#',
  FeaturePropertyBag: 'xl/featurePropertyBag/featurePropertyBag',
  image: 'xl/media/image#',
  hdphoto: 'xl/media/hdphoto#',
  printerSettings: 'xl/printerSettings/printerSettings#',
  chartStyle: 'xl/charts/style#',
  chartColorStyle: 'xl/charts/colors#',
  vbaProject: 'xl/vbaProject',
  vbaProjectSignature: 'xl/vbaProjectSignature',
  vbaProjectSignatureAgile: 'xl/vbaProjectSignatureAgile',
  vbaProjectSignatureV3: 'xl/vbaProjectSignatureV3',
  extensibility: 'customUI/customUI#',
  'core-properties': 'docProps/core',
  classificationlabels: 'docMetadata/LabelInfo',
};

const isCopied = (link: Relationship): boolean => link.path !== undefined && Object.hasOwn(COPIED_KINDS, link.kind);

/** An address, such as a web page's or a linked picture's, which has no file in the package. */
export const isAddress = (link: Relationship): boolean =>
  link.kind === 'hyperlink' || (link.kind === 'image' && link.external);

export const canCarry = (link: Link | undefined): boolean => !!link && (isAddress(link) || isCopied(link));

export async function readLinks(source: Package, path: string, isInner = false): Promise<Links> {
  const links = new Map<string, Link>();
  for (const relationship of await source.relationships(path)) {
    const { id, path: target = '' } = relationship;
    const inner = isCopied(relationship) && !isInner ? await readLinks(source, target, true) : undefined;
    links.set(id, {
      ...relationship,
      contentType: source.contentType(target) ?? 'application/octet-stream',
      inner: [...(inner?.values() ?? [])].filter(canCarry),
    });
  }
  return links;
}

/** A link whose target is in the package. */
export type FileLink = Link & { path: string };

export const hasFile = (link: Link | undefined): link is FileLink => link?.path !== undefined;

export const linkOfKind = (links: Links, kind: string): FileLink | undefined =>
  [...links.values()].filter(hasFile).find((link) => link.kind === kind);

const LINK_ATTRIBUTE = /^(?!xmlns:)[^:]+:(?:id|embed|link|relid|pict)$/;

/** The ids of the links that an element and its descendants use. */
export function linkIdsIn(root: XmlElement): string[] {
  return [root, ...descendants(root)].flatMap(({ attributes }) =>
    Object.keys(attributes).flatMap((name) => (LINK_ATTRIBUTE.test(name) && attributes[name]) || []),
  );
}

/** Whether all that an element links to can go with it into a part. */
export const canCarryAll = (root: XmlElement, links: Links): boolean =>
  linkIdsIn(root).every((id) => canCarry(links.get(id)));
