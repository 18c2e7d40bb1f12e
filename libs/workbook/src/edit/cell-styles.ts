import { child, childrenOf, cloneXml, element, isElement, localName, prefixOf, type XmlElement } from '../xml/tree.js';

export interface StyleChange {
  /** `AARRGGBB`. */
  fill?: string;
  /** A number format. */
  pattern?: string;
  /** It can be typed into on a protected sheet. */
  unlocked?: boolean;
  /** Its text stays text when the cell is edited, even if it begins with `=`. */
  quoted?: boolean;
}

const LISTS_IN_ORDER = ['numFmts', 'fonts', 'fills', 'borders', 'cellStyleXfs', 'cellXfs'];
const LAST_BUILT_IN_PATTERN = 163;

/** Adds variants of a workbook's cell styles. Those that it has keep their numbers. */
export class CellStyles {
  private readonly variants = new Map<StyleChange, number[]>();
  private readonly fills = new Map<string, string>();
  private readonly patterns = new Map<string, string>();
  private readonly styles: XmlElement[];

  /** Changes `root`, which is the tree of `styles.xml`. */
  constructor(private readonly root: XmlElement) {
    this.styles = childrenOf(this.list('cellXfs'));
    if (this.styles.length === 0) this.addStyle(this.make('xf', { numFmtId: '0', fontId: '0' }));
  }

  /** The number of a style that differs from `style` by `change`. Pass the very same object for the same change. */
  variantOf(style: number, change: StyleChange): number {
    let known = this.variants.get(change);
    if (!known) this.variants.set(change, (known = []));
    return (known[style] ??= this.addStyle(this.changed(this.styles[style] ?? this.styles[0], change)));
  }

  private changed(style: XmlElement, { fill, pattern, unlocked, quoted }: StyleChange): XmlElement {
    const copy = cloneXml(style);
    const set = (attributes: Record<string, string>): unknown => Object.assign(copy.attributes, attributes);
    if (fill) set({ fillId: this.fillId(fill), applyFill: '1' });
    if (pattern) set({ numFmtId: this.patternId(pattern), applyNumberFormat: '1' });
    if (quoted) set({ quotePrefix: '1' });
    if (unlocked) {
      set({ applyProtection: '1' });
      const protection = this.make('protection', { ...child(copy, 'protection')?.attributes, locked: '0' });
      copy.children = [...childrenOf(copy, 'alignment'), protection, ...childrenOf(copy, 'extLst')];
    }
    return copy;
  }

  private fillId(rgb: string): string {
    const add = (patternType: string, ...colours: XmlElement[]): number =>
      this.append('fills', this.make('fill', {}, [this.make('patternFill', { patternType }, colours)]));
    // Excel takes the first two fills to be these, whatever the file says.
    for (const type of ['none', 'gray125'].slice(childrenOf(this.list('fills')).length)) add(type);
    const id = this.fills.get(rgb) ?? String(add('solid', this.make('fgColor', { rgb })));
    this.fills.set(rgb, id);
    return id;
  }

  private patternId(formatCode: string): string {
    let numFmtId = this.patterns.get(formatCode);
    if (numFmtId) return numFmtId;
    const taken = childrenOf(this.list('numFmts')).map(({ attributes }) => Number(attributes.numFmtId) || 0);
    numFmtId = String(taken.reduce((last, id) => Math.max(last, id), LAST_BUILT_IN_PATTERN) + 1);
    this.append('numFmts', this.make('numFmt', { numFmtId, formatCode }));
    this.patterns.set(formatCode, numFmtId);
    return numFmtId;
  }

  private addStyle(style: XmlElement): number {
    const list = this.list('cellXfs');
    list.children.push(style);
    list.attributes.count = String(this.styles.push(style));
    return this.styles.length - 1;
  }

  private append(name: string, item: XmlElement): number {
    const list = this.list(name);
    list.children.push(item);
    const count = childrenOf(list).length;
    list.attributes.count = String(count);
    return count - 1;
  }

  private list(name: string): XmlElement {
    const found = child(this.root, name);
    if (found) return found;
    const earlier = LISTS_IN_ORDER.slice(0, LISTS_IN_ORDER.indexOf(name));
    const { children } = this.root;
    const list = this.make(name);
    children.splice(
      children.findLastIndex((node) => isElement(node) && earlier.includes(localName(node.name))) + 1,
      0,
      list,
    );
    return list;
  }

  private make(name: string, attributes?: Record<string, string>, children?: XmlElement[]): XmlElement {
    return element(prefixOf(this.root) + name, attributes, children);
  }
}
