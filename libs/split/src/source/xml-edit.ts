import { childrenOf, isElement, localName, type XmlElement, type XmlNode } from '#workbook';

// The source's trees serve every part, so each edit here gives a new element and leaves its argument alone.

/** Sets attributes, and removes those that are given as undefined. */
export function withAttributes(source: XmlElement, changes: Record<string, string | number | undefined>): XmlElement {
  const attributes: Record<string, string> = {};
  for (const [name, value] of Object.entries({ ...source.attributes, ...changes })) {
    if (value !== undefined) attributes[name] = String(value);
  }
  return { ...source, attributes };
}

export const withChildren = (source: XmlElement, children: XmlNode[]): XmlElement => ({ ...source, children });

export const withText = (source: XmlElement, text: string | number): XmlElement => withChildren(source, [String(text)]);

/** A list with other items and a true `count`. An empty one is undefined, since the schemas forbid most empty lists. */
export function listOf(list: XmlElement, items: XmlElement[]): XmlElement | undefined {
  if (items.length === 0) return undefined;
  return withChildren('count' in list.attributes ? withAttributes(list, { count: items.length }) : list, items);
}

export type Editors = Partial<Record<string, (found: XmlElement) => XmlElement | undefined>>;

/** Replaces descendants by their local names. An editor removes its element by giving undefined. */
export function edit(root: XmlElement, editors: Editors): XmlElement {
  const children: XmlNode[] = [];
  for (const node of root.children) {
    const edited = isElement(node) ? editElement(node, editors) : node;
    if (edited !== undefined) children.push(edited);
  }
  return withChildren(root, children);
}

function editElement(found: XmlElement, editors: Editors): XmlElement | undefined {
  const name = localName(found.name);
  return Object.hasOwn(editors, name) ? editors[name]?.(found) : edit(found, editors);
}

export const remove = (): undefined => undefined;

export const keepChildren = (parent: XmlElement, isKept: (found: XmlElement) => boolean): XmlElement =>
  withChildren(parent, childrenOf(parent).filter(isKept));

export const present = <Item>(items: readonly (Item | undefined)[]): Item[] =>
  items.filter((item) => item !== undefined);

/** Like `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Gives each distinct value its place in order of first use, for a list that a part renumbers. */
export class Renumbering<Value> {
  private readonly places = new Map<Value, number>();

  placeOf(value: Value): number {
    const place = this.places.get(value) ?? this.places.size;
    this.places.set(value, place);
    return place;
  }

  get values(): Value[] {
    return [...this.places.keys()];
  }
}
