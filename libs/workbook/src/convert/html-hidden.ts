import type { Hidden, IndexRange } from './ods.js';

type Attributes = Record<string, string | undefined>;

const NOT_DISPLAYED = /display\s*:\s*none|visibility\s*:\s*(hidden|collapse)/i;

/** Notes what a web page hides, as its tags go by. */
export class HiddenInPage {
  private readonly classes = new Set<string>();
  private readonly rows: IndexRange[] = [];
  private readonly columns: IndexRange[] = [];
  /** By column: its hidden cells, less those that show. */
  private readonly votes: number[] = [];
  private showsRows = false;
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

  open(name: string, attributes: Attributes, depth: number): void {
    const { hidden, style = '', class: classes = '', width, span } = attributes;
    const isHidden =
      hidden !== undefined || NOT_DISPLAYED.test(style) || classes.split(/\s+/).some((one) => this.classes.has(one));
    if (isHidden) this.hiddenFromDepth = Math.min(this.hiddenFromDepth, depth);
    if (name === 'table') this.nextColumn = 0;
    if (name !== 'col') return;
    const start = this.nextColumn;
    this.nextColumn += Math.max(1, parseInt(span ?? '') || 1);
    if (this.hiddenFromDepth >= depth - 1 && (this.isInHidden || width === '0'))
      this.columns.push([start, this.nextColumn]);
  }

  close(depth: number): void {
    if (depth <= this.hiddenFromDepth) this.hiddenFromDepth = Infinity;
  }

  /** The row whose tag has just opened. */
  addRow(row: number): void {
    if (this.isInHidden) this.rows.push([row - 1, row]);
    else this.showsRows = true;
  }

  /** The cell whose tag has just opened. One in a hidden row says nothing of its column. */
  addCell(column: number, depth: number): void {
    if (this.hiddenFromDepth >= depth) this.votes[column] = (this.votes[column] ?? 0) + (this.isInHidden ? 1 : -1);
  }

  /** A page that hides all its rows has a script to show them. */
  result(): Hidden {
    const byCells = this.votes.flatMap((votes, column): IndexRange[] => (votes > 0 ? [[column - 1, column]] : []));
    return { sheet: false, rows: this.showsRows ? this.rows : [], columns: [...this.columns, ...byCells] };
  }

  private get isInHidden(): boolean {
    return this.hiddenFromDepth < Infinity;
  }
}
