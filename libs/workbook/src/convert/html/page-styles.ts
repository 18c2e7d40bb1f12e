import { type CellStyle, EDGES } from '../../write/cell-style.js';
import { borderIn, colorIn, fontNameIn, isBoldWeight, pointsOf } from '../markup/css-values.js';
import type { LooseAttributes } from '../xml2003/loose-xml.js';
import { TAG_FONTS } from '../xml2003/xml2003-styles.js';

export type Declarations = Map<string, string>;

/** How an element looks. */
export interface ElementLook {
  style: CellStyle;
  /** In points. */
  width?: number;
  height?: number;
  /** Its number format is Text. */
  isText?: boolean;
  /** Whether its table has the attribute `border`. */
  isRuled: boolean;
  /** What rules can know it by: its tag, `.class`, `tag.class` and `#id`. */
  handles: string[];
  parent?: ElementLook;
}

interface Rule {
  /** Of the nearest ancestor that the selector names. */
  within?: string;
  rank: number;
  declarations: Declarations;
}

const REMEMBERED_LOOKS = 5_000;
/** Of one tag or class. It bounds the work for each cell. */
const MOST_RULES = 50;
const MOST_CLASSES = 12;
const NEAREST_ANCESTORS = 12;
const HANDLE = /^(?:[a-z\d]*\.[\w-]+|#[\w-]+|[a-z\d]+)$/;
const FONT_TAG_SIZES = [7.5, 10, 12, 13.5, 18, 24, 36];
const HEADING_SIZES = new Map(Object.entries({ h1: 24, h2: 18, h3: 13.5, h4: 12, h5: 10, h6: 7.5 }));
const THIN = { line: 'thin' };
const LOOK_ATTRIBUTES = [
  'class',
  'style',
  'align',
  'valign',
  'bgcolor',
  'width',
  'height',
  'border',
  'color',
  'face',
  'size',
];

export function declarationsIn(css: string): Declarations {
  const declarations: Declarations = new Map();
  for (const declaration of css.split(';')) {
    const colon = declaration.indexOf(':');
    const value = declaration
      .slice(colon + 1)
      .replace('!important', '')
      .trim();
    if (colon > 0) declarations.set(declaration.slice(0, colon).trim().toLowerCase(), value);
  }
  return declarations;
}

const sizeOf = (value: string, around = 11): number | undefined =>
  /^[\d.]+(%|r?em)$/.test(value)
    ? Math.round(2 * around * (parseFloat(value) / (value.endsWith('%') ? 100 : 1))) / 2
    : pointsOf(value);

function apply(property: string, value: string, look: ElementLook): void {
  const { style } = look;
  const word = value.toLowerCase();
  const [isBorder, side] = /^border(?:-(left|right|top|bottom))?$/.exec(property) ?? [];
  if (isBorder) for (const edge of EDGES) style[edge] = !side || side === edge ? borderIn(value) : style[edge];
  else if (property === 'width' || property === 'height') look[property] = pointsOf(value);
  else if (/^(?:mso-number-format|vnd\.ms-excel\.numberformat)$/.test(property))
    look.isText = /^["']?\\?@["']?$/.test(value);
  else if (property === 'color') style.color = colorIn(value) ?? style.color;
  else if (property === 'background' || property === 'background-color') style.fill = colorIn(value) ?? style.fill;
  else if (property === 'font-family') style.font = fontNameIn(value) ?? style.font;
  else if (property === 'font-size') style.size = sizeOf(word, look.parent?.style.size) ?? style.size;
  else if (property === 'font-weight') style.bold = isBoldWeight(word);
  else if (property === 'font-style') style.italic = word !== 'normal';
  else if (property === 'text-align') style.horizontal = /^(left|center|right|justify)$/.test(word) ? word : undefined;
  else if (property === 'vertical-align')
    style.vertical = word === 'top' ? word : word === 'middle' ? 'center' : undefined;
  else if (property === 'white-space') style.wrap = word !== 'nowrap';
  else if (property === 'text-decoration') {
    style.underline = word.includes('underline') ? 'single' : undefined;
    style.strike = word.includes('line-through');
  } else if (property === 'font') {
    const [, before = '', size, families] = /^(.{0,60}?)([\d.]{1,6}p[tx])\S*\s+(.+)$/i.exec(value) ?? [];
    if (size)
      Object.assign(style, {
        size: pointsOf(size),
        font: fontNameIn(families) ?? style.font,
        bold: /bold|[6-9]00/.test(before),
      });
  }
}

/** What old pages say with attributes, as declarations. */
const presentationOf = (name: string, given: LooseAttributes): [string, string | undefined][] => [
  ['text-align', name === 'table' ? undefined : name === 'center' ? name : given.align],
  ['vertical-align', given.valign],
  ['background', given.bgcolor],
  ['width', given.width],
  ['height', given.height],
  ['color', given.color],
  ['font-family', given.face],
  [
    'font-size',
    name === 'font' && /^[1-7]$/.test(given.size ?? '') ? `${FONT_TAG_SIZES[Number(given.size) - 1]}pt` : undefined,
  ],
];

/** A page's style sheets, as far as exports use them: rules for a tag, a class or an id, perhaps within another. */
export class PageStyles {
  readonly root: ElementLook = { style: {}, isRuled: false, handles: [] };
  /** Those of `@page`. */
  printing: Declarations = new Map();
  private readonly rules = new Map<string, Rule[]>();
  /** Those that a rule names. Other ids make no difference, and each row may have its own. */
  private readonly ids = new Set<string>();
  private count = 0;
  private known = new Map<ElementLook, Map<string, ElementLook>>();
  private knownCount = 0;

  /** Rules for printing or for small screens, which stand in a block of their own, are passed over. */
  addRules(css: string): void {
    let depth = 0;
    let selectors = '';
    const plain = css.replace(/\/\*[^]*?(?:\*\/|$)|<!--|-->/g, '');
    for (const [, before, brace] of plain.matchAll(/([^{}]*)([{}]|$)/g)) {
      if (brace === '{' && ++depth === 1) selectors = before.slice(before.lastIndexOf(';') + 1);
      if (brace !== '}' || --depth > 0) continue;
      const declarations = declarationsIn(before);
      if (selectors.trim() === '@page') this.printing = declarations;
      else for (const selector of selectors.split(',')) this.addRule(selector, declarations);
    }
    this.forget();
  }

  /** Elements that are alike get the very same object. */
  lookOf(name: string, given: LooseAttributes, parent: ElementLook): ElementLook {
    const id = given.id && this.ids.has(given.id.toLowerCase()) ? given.id : '';
    let key = `${name}#${id}`;
    for (const attribute in given) if (LOOK_ATTRIBUTES.includes(attribute)) key += `\0${attribute}=${given[attribute]}`;
    let look = this.known.get(parent)?.get(key);
    if (!look) {
      if (++this.knownCount > REMEMBERED_LOOKS) this.forget();
      look = this.workOut(name, { ...given, id }, parent);
      this.known.set(parent, (this.known.get(parent) ?? new Map<string, ElementLook>()).set(key, look));
    }
    return look;
  }

  private forget(): void {
    this.known = new Map();
    this.knownCount = 0;
  }

  private addRule(selector: string, declarations: Declarations): void {
    const steps = selector
      .trim()
      .toLowerCase()
      .split(/[\s>]+/)
      .map((step) => step.replace(/^\w+#/, '#'));
    if (!steps.every((step) => HANDLE.test(step))) return;
    for (const step of steps) if (step.startsWith('#')) this.ids.add(step.slice(1));
    const weight = steps.reduce(
      (sum, step) => sum + (step.includes('#') ? 100 : step.includes('.') ? 10 : 0) + Number(/^\w/.test(step)),
      0,
    );
    const handle = steps[steps.length - 1];
    const rules = this.rules.get(handle) ?? [];
    // Of two rules of one weight, the later wins.
    if (rules.length < MOST_RULES)
      rules.push({ within: steps.at(-2), rank: weight * 2 ** 32 + this.count++, declarations });
    this.rules.set(handle, rules);
  }

  private workOut(name: string, given: LooseAttributes, parent: ElementLook): ElementLook {
    const classes =
      given.class
        ?.toLowerCase()
        .match(/[\w-]+/g)
        ?.slice(0, MOST_CLASSES) ?? [];
    const handles = [name, ...classes.flatMap((one) => [`.${one}`, `${name}.${one}`]), `#${given.id?.toLowerCase()}`];
    const isCell = name === 'td' || name === 'th';
    const isRuled = name === 'table' ? given.border !== undefined && parseInt(given.border) !== 0 : parent.isRuled;
    const edge = isCell && isRuled ? THIN : undefined;
    const style: CellStyle = {
      ...parent.style,
      left: edge,
      right: edge,
      top: edge,
      bottom: edge,
      ...TAG_FONTS.get(name),
    };
    // A table starts afresh, whatever the page around it has.
    if (name === 'table') Object.assign(style, { horizontal: undefined, fill: undefined, color: undefined });
    if (name === 'th') Object.assign(style, { bold: true, horizontal: style.horizontal ?? 'center' });
    if (HEADING_SIZES.has(name)) Object.assign(style, { bold: true, size: HEADING_SIZES.get(name) });

    const look: ElementLook = { style, isRuled, handles, parent };
    const rules = handles
      .flatMap((handle) => this.rules.get(handle) ?? [])
      .filter(({ within }) => !within || isWithin(parent, within));
    const ruled = rules.sort((one, other) => one.rank - other.rank).flatMap(({ declarations }) => [...declarations]);
    for (const [property, value] of [...presentationOf(name, given), ...ruled, ...declarationsIn(given.style ?? '')]) {
      if (value) apply(property, value, look);
    }
    if (name === 'body') style.fill = undefined;
    return look;
  }
}

function isWithin(look: ElementLook, handle: string): boolean {
  let ancestor: ElementLook | undefined = look;
  for (let step = 0; ancestor && step < NEAREST_ANCESTORS; step++, ancestor = ancestor.parent) {
    // A browser puts a `tbody` around the rows that lack one.
    if (ancestor.handles.includes(handle) || (handle === 'tbody' && ancestor.handles[0] === 'table')) return true;
  }
  return false;
}
