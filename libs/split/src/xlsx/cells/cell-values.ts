import { type Area, CellType, formatArea, type RowValues, shownText, type Workbook } from '#workbook';
import type { SheetLayout } from '../../source/layout.js';
import { scanRows } from '../../source/scan-rows.js';
import { groupBy } from '../../source/xml-edit.js';

export interface FilledCell {
  row: number;
  column: number;
  /** As the spreadsheet shows it. */
  text: string;
  /** As it is stored. */
  number?: number;
  style: number;
}

interface Request {
  sheet: string;
  area: Area;
  cells: FilledCell[];
}

/** The few cells of the source that charts and lists show. A cache in the file may be stale, so it is never trusted. */
export class CellValues {
  private readonly requests = new Map<string, Request>();
  /** By sheet, then by row and column. */
  private readonly loaded = new Map<string, Map<number, FilledCell>>();
  private texts?: Set<string>;

  constructor(
    readonly workbook: Workbook,
    readonly signal: AbortSignal,
    private readonly surveyed: readonly SheetLayout[],
  ) {}

  /** Gives the area's filled cells, row by row, once they are loaded. */
  request(sheetName: string, area: Area): () => FilledCell[] {
    const sheet = sheetName.toLowerCase();
    const key = `${sheet}!${formatArea(area)}`;
    const request = this.requests.get(key) ?? { sheet, area, cells: [] };
    this.requests.set(key, request);
    return () => request.cells;
  }

  async load(): Promise<void> {
    const bySheet = groupBy(this.requests.values(), ({ sheet }) => sheet);
    for (const { name, path, kind } of this.workbook.sheets) {
      const requests = bySheet.get(name.toLowerCase());
      if (requests && path && kind === 'worksheet')
        this.loaded.set(name.toLowerCase(), await this.read(path, requests));
    }
  }

  at(sheet: string, row: number, column: number): FilledCell | undefined {
    return this.loaded.get(sheet.toLowerCase())?.get(placeOf(row, column));
  }

  /** Whether any cell that was asked for shows this text. */
  hasText(text: string): boolean {
    this.texts ??= new Set(
      [...this.requests.values()].flatMap(({ cells }) => cells.map((cell) => cell.text.toLowerCase())),
    );
    return this.texts.has(text.toLowerCase());
  }

  private async read(path: string, requests: Request[]): Promise<Map<number, FilledCell>> {
    const found = new Map<number, FilledCell>();
    const waiting = requests.toSorted((one, other) => other.area.top - one.area.top);
    const lastRow = requests.reduce((last, { area }) => Math.max(last, area.bottom), 0);
    let open: Request[] = [];
    const visit = (scanner: RowValues): void => {
      while (waiting.length > 0 && waiting[waiting.length - 1].area.top <= scanner.row)
        open.push(...waiting.splice(-1));
      open = open.filter(({ area }) => area.bottom >= scanner.row);
      for (let at = 0; at < scanner.cellCount; at++) {
        const column = scanner.column[at];
        const wanting = open.filter(({ area }) => column >= area.left && column <= area.right);
        const cell = wanting.length > 0 ? this.cellAt(scanner, at) : undefined;
        if (!cell) continue;
        found.set(placeOf(scanner.row, column), cell);
        for (const { cells } of wanting) cells.push(cell);
      }
    };
    const layout = this.surveyed.find(({ sheet }) => sheet.path === path);
    const columns = (column: number): boolean =>
      requests.some(({ area }) => area.left <= column && column <= area.right);
    await (layout ? layout.eachRow({ bottom: lastRow, columns }, visit) : scanRows(this, path, lastRow, visit));
    return found;
  }

  private cellAt(scanner: RowValues, at: number): FilledCell | undefined {
    const cell = this.workbook.cellAt(scanner, at);
    if (!cell) return undefined;
    const stored = scanner.type[at] === CellType.Number ? scanner.number(at) : cell.value;
    const number = typeof stored === 'number' && Number.isFinite(stored) ? stored : undefined;
    return { row: scanner.row, column: scanner.column[at], text: shownText(cell), number, style: scanner.style[at] };
  }
}

const placeOf = (row: number, column: number): number => column * 2 ** 21 + row;
