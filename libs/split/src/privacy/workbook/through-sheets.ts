/** A title or total may read a sheet that no part gets. What it reads there is written into its formula. */
import { cellArea, encloses, type Token, tokenize, type Workbook } from '#workbook';
import type { FramedSheet } from '../../plan/frame.js';
import type { NameBook, Read } from '../../source/formulas/reads.js';
import { SheetFormulas } from '../../source/formulas/sheet-formulas.js';
import { scanRows } from '../../source/scan-rows.js';
import { type SourceCell, sourceRowAt } from '../../source/source-row.js';

const MOST_CELLS_LOADED = 20_000;
const LAST_ROW_READ = 5_000;
const MOST_STEPS = 100;

interface Loaded {
  cells: SourceCell[];
  /** The rows after it are not known. */
  bottom: number;
}

interface Trace {
  steps: number;
  /** It took more from a dropped sheet than words, and formulas over the sheets that travel. */
  borrowsFigures: boolean;
}

export class DroppedSheets {
  private readonly loaded = new Map<string, Loaded | undefined>();

  constructor(
    private readonly reading: { workbook: Workbook; signal: AbortSignal },
    private readonly inParts: ReadonlySet<string>,
    private readonly names: NameBook,
  ) {}

  /** The sheet with what its frame reads written in. A formula that cannot be followed stays as it is. */
  async writtenInto<Sheet extends FramedSheet>(sheet: Sheet): Promise<Sheet> {
    const { frame, id } = sheet;
    const replaced = new Map<SourceCell, SourceCell>();
    for (const cell of frame.cells) {
      if (!cell.formula?.tokens || cell.formula.fills) continue;
      const trace: Trace = { steps: 0, borrowsFigures: false };
      const tokens = await this.followed(cell.formula.tokens, id, cell.row, trace);
      if (tokens && trace.steps > 0)
        replaced.set(cell, { ...cell, formula: { tokens, borrows: trace.borrowsFigures ? 'figures' : 'words' } });
    }
    return replaced.size > 0 ? { ...sheet, frame: frame.with(replaced) } : sheet;
  }

  private async followed(
    tokens: readonly Token[],
    sheet: string,
    row: number,
    trace: Trace,
  ): Promise<Token[] | undefined> {
    const all: Token[] = [];
    // What a pivot table shows is not in the cell that names it.
    if (tokens.some((token) => token.kind === 'function' && token.name === 'GETPIVOTDATA')) return undefined;
    for (const token of tokens) {
      const read = token.kind === 'function' ? undefined : this.names.areaOf(token, sheet, row);
      if (!read || this.inParts.has(read.sheet)) all.push(token);
      else {
        const meaning = ++trace.steps > MOST_STEPS ? undefined : await this.meaningOf(read, trace);
        if (!meaning || tokens.some(({ text }) => text === ':')) return undefined;
        all.push(...meaning);
      }
    }
    return all;
  }

  private async meaningOf({ sheet, area }: Read, trace: Trace): Promise<Token[] | undefined> {
    if (!this.loaded.has(sheet)) this.loaded.set(sheet, await this.load(sheet));
    const loaded = this.loaded.get(sheet);
    if (!loaded || area.bottom > loaded.bottom) return undefined;
    const cells = loaded.cells.filter(({ row, column }) => encloses(area, cellArea(row, column)));
    const only = area.top === area.bottom && area.left === area.right ? cells.at(0) : undefined;
    if (only?.formula) {
      const { tokens, fills } = only.formula;
      if (!tokens || fills || this.names.readsOf(tokens, sheet, only.row)?.byPosition !== false) return undefined;
      const inner = await this.followed(tokens, sheet, only.row, trace);
      return inner && [...tokenize('('), ...inner, ...tokenize(')')];
    }
    if (cells.some(({ formula, shown }) => formula ?? shown?.wasFormula)) return undefined;
    if (typeof only?.value === 'string' && only.value.length <= 255)
      return tokenize(`"${only.value.replaceAll('"', '""')}"`);
    // Such a formula only ever becomes its stored value.
    trace.borrowsFigures = true;
    return tokenize('0');
  }

  private async load(id: string): Promise<Loaded | undefined> {
    const { workbook } = this.reading;
    const entry = workbook.sheets.find(
      ({ name, kind, path }) => name.toLowerCase() === id && kind === 'worksheet' && path,
    );
    if (!entry) return undefined;
    const formulas = new SheetFormulas();
    const loaded: Loaded = { cells: [], bottom: Infinity };
    await scanRows(this.reading, entry.path, LAST_ROW_READ, (scanner) => {
      if (loaded.cells.length <= MOST_CELLS_LOADED)
        loaded.cells.push(...sourceRowAt(scanner, workbook, formulas).cells);
      if (loaded.cells.length > MOST_CELLS_LOADED || scanner.row > LAST_ROW_READ / 2)
        loaded.bottom = Math.min(loaded.bottom, scanner.row);
    });
    return loaded;
  }
}
