import { escapeAttribute, escapeText } from './escapes.js';

/** Plain data. Names keep their prefixes, and namespace declarations are ordinary attributes. */
export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlNode[];
}
export type XmlNode = XmlElement | string;

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

export const element = (
  name: string,
  attributes: Record<string, string> = {},
  children: XmlNode[] = [],
): XmlElement => ({ name, attributes, children });

/** `row` for `x:row`. Producers choose their own prefixes, so every search here goes by local names. */
export const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** `x:` for `x:row`: what a new child of this element needs in front of its name. */
export const prefixOf = ({ name }: XmlElement): string => name.slice(0, name.indexOf(':') + 1);

export function isElement(node: XmlNode, local?: string): node is XmlElement {
  return typeof node !== 'string' && (local === undefined || node.name === local || localName(node.name) === local);
}

export function childrenOf(parent: XmlElement | undefined, local?: string): XmlElement[] {
  return parent?.children.filter((node) => isElement(node, local)) ?? [];
}

/** The first element down a path of local names. */
export function child(parent: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return path.reduce((found, local) => found?.children.find((node) => isElement(node, local)), parent);
}

/** In document order. */
export function descendants(root: XmlElement | undefined, local?: string): XmlElement[] {
  const found: XmlElement[] = [];
  const visit = (node: XmlNode): void => {
    if (isElement(node, local)) found.push(node);
    if (typeof node !== 'string') node.children.forEach(visit);
  };
  root?.children.forEach(visit);
  return found;
}

/** Finds `r:id` by `id`, where there is no plain `id`. */
export function attribute(owner: XmlElement | undefined, local: string): string | undefined {
  if (!owner) return undefined;
  if (Object.hasOwn(owner.attributes, local)) return owner.attributes[local];
  const name = Object.keys(owner.attributes).find((key) => localName(key) === local && !key.startsWith('xmlns:'));
  return name && owner.attributes[name];
}

export const isTrue = (value: string | undefined): boolean => value === '1' || value === 'true';

export function textOf(node: XmlNode | undefined): string {
  return typeof node === 'object' ? node.children.map(textOf).join('') : (node ?? '');
}

export function cloneXml({ name, attributes, children }: XmlElement): XmlElement {
  return {
    name,
    attributes: { ...attributes },
    children: children.map((node) => (typeof node === 'string' ? node : cloneXml(node))),
  };
}

/** Without a declaration: a whole entry is `XML_DECLARATION + serializeXml(root)`. */
export function serializeXml(node: XmlNode): string {
  if (typeof node === 'string') return escapeText(node);
  let xml = `<${node.name}`;
  for (const name in node.attributes) xml += ` ${name}="${escapeAttribute(node.attributes[name])}"`;
  if (node.children.length === 0) return `${xml}/>`;
  xml += '>';
  for (const inner of node.children) xml += serializeXml(inner);
  return `${xml}</${node.name}>`;
}
