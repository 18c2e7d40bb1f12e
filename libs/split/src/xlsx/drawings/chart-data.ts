import {
  child,
  childrenOf,
  element,
  encodeCellText,
  localName,
  prefixOf,
  textOf,
  type Token,
  tokenize,
  type XmlElement,
} from '#workbook';
import { present, withChildren, withText } from '../../source/xml-edit.js';
import { referenceList, type ReferenceToken } from '../formula-scope.js';
import type { PackedSheet } from '../part.js';
import type { SourceBook } from '../source-book.js';
import { canBeCached, cellCountOf, requestCells, type Shown, shownCells } from './shown-cells.js';

/** One range of a chart, such as a series' values, with the copy of its cells that the chart keeps. */
export class ChartData {
  private readonly tokens: Token[];
  readonly references?: ReferenceToken[];
  /** Its cells can be read one by one. */
  private readonly isPlain: boolean;

  /** `prefix` is that of the chart's own elements, which an extension's cache uses too. */
  constructor(
    private readonly xml: XmlElement,
    private readonly prefix: string,
    source: SourceBook,
  ) {
    this.tokens = tokenize(textOf(child(xml, 'f')));
    this.references = referenceList(this.tokens);
    this.isPlain = this.references?.every(canBeCached) ?? false;
    if (this.isPlain) for (const reference of this.references ?? []) requestCells(reference, '', source);
  }

  /** Undefined if the part has none of its cells. */
  rewrite(sheet: PackedSheet): XmlElement | undefined {
    const formula = this.formulaIn(sheet);
    if (!formula) return undefined;
    const cache = childrenOf(this.xml).find(({ name }) => /^(?:num|str|dlblRange)Cache$/.test(localName(name)));
    const children = [
      withText(child(this.xml, 'f') ?? element(`${prefixOf(this.xml)}f`), formula),
      cache && this.isPlain ? this.refilled(cache, sheet) : undefined,
    ];
    return withChildren(this.xml, present(children));
  }

  /** The source's number of each point that the part has, or undefined where that cannot be known. */
  pointsIn(sheet: PackedSheet): number[] | undefined {
    return this.isPlain ? this.cellsIn(sheet).map(({ was }) => was) : undefined;
  }

  private formulaIn({ formulas }: PackedSheet): string | undefined {
    if (!this.references) return formulas.map(this.tokens);
    const kept = formulas.mapEach(this.references);
    return kept.length > 1 ? `(${kept.join(',')})` : kept.at(0);
  }

  private cellsIn(sheet: PackedSheet): { was: number; cell?: Shown }[] {
    let before = 0;
    return (this.references ?? []).flatMap((reference) => {
      const cells = shownCells(reference, sheet).map(({ was, cell }) => ({ was: before + was, cell }));
      before += cellCountOf(reference);
      return cells;
    });
  }

  private refilled(cache: XmlElement, sheet: PackedSheet): XmlElement {
    const { prefix } = this;
    const cells = this.cellsIn(sheet);
    const holdsNumbers = localName(cache.name) === 'numCache';
    const points = cells.flatMap(({ cell }, at) => {
      const value = holdsNumbers ? cell?.number : cell?.text;
      if (value === undefined) return [];
      return element(`${prefix}pt`, { idx: String(at) }, [element(`${prefix}v`, {}, [encodeCellText(String(value))])]);
    });
    const count = element(`${prefix}ptCount`, { val: String(cells.length) });
    return withChildren(cache, [...childrenOf(cache, 'formatCode'), count, ...points]);
  }
}
