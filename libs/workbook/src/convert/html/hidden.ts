import { MAX_COLUMNS } from '../../limits.js';
import type { LooseAttributes } from '../xml2003/loose-xml.js';

const NOT_DISPLAYED = /display\s*:\s*none|visibility\s*:\s*(hidden|collapse)/i;

/** Notes what a web page hides, as its tags go by. */
export class HiddenInPage {
  /** A page that hides all its rows has a script to show them. */
  showsRows = false;
  private readonly classes = new Set<string>();
  /** By column: whether a `<col>` hides it. */
  private readonly listed = new Uint8Array(MAX_COLUMNS + 1);
  /** By column: its hidden cells, less those that show. */
  private readonly votes: number[] = [];
  private nextColumn = 0;
  private hiddenFromDepth = Infinity;

  /** Rules for printing or for small screens, which stand in a block of their own, are passed over. */
  addStyles(styles: string): void {
    let depth = 0;
    let selectors = '';
    for (const [, before, brace] of styles.matchAll(/([^{}]*)([{}]|$)/g)) {
      if (brace === '{' && ++depth === 1) selectors = before;
      if (brace !== '}' || --depth > 0 || !NOT_DISPLAYED.test(before)) continue;
      for (const [, name] of selectors.matchAll(/\.([\w-]+)\s*(?=,|$)/g)) this.classes.add(name);
    }
  }

  open(name: string, attributes: LooseAttributes, depth: number): void {
    const { hidden, style = '', class: classes = '', width, span } = attributes;
    const isHidden =
      hidden !== undefined || NOT_DISPLAYED.test(style) || classes.split(/\s+/).some((one) => this.classes.has(one));
    if (isHidden) this.hiddenFromDepth = Math.min(this.hiddenFromDepth, depth);
    if (name === 'table') this.nextColumn = 0;
    if (name !== 'col') return;
    const start = this.nextColumn;
    this.nextColumn += Math.max(1, parseInt(span ?? '') || 1);
    if (this.hiddenFromDepth >= depth - 1 && (this.isInHidden || width === '0'))
      this.listed.fill(1, start + 1, this.nextColumn + 1);
  }

  close(depth: number): void {
    if (depth <= this.hiddenFromDepth) this.hiddenFromDepth = Infinity;
  }

  /** Whether the row whose tag has just opened is hidden. */
  addRow(): boolean {
    this.showsRows ||= !this.isInHidden;
    return this.isInHidden;
  }

  /** The cell whose tag has just opened. One in a hidden row says nothing of its column. */
  addCell(column: number, depth: number): void {
    if (this.hiddenFromDepth >= depth) this.votes[column] = (this.votes[column] ?? 0) + (this.isInHidden ? 1 : -1);
  }

  /** Known once the whole page has gone by. */
  hidesColumn(column: number): boolean {
    return this.listed[column] > 0 || this.votes[column] > 0;
  }

  private get isInHidden(): boolean {
    return this.hiddenFromDepth < Infinity;
  }
}
