import { ErrorValue, folded, NOT_AVAILABLE, Unknown, type Value } from '../source/formulas/values.js';

export const MOST_CELLS_READ = 1 << 23;

/** The cells of a range, or an array that a formula made. A whole column lists only the rows that are in use. */
export class Grid {
  private places?: Map<Value, number[]>;

  constructor(
    /** Row by row. */
    readonly values: readonly Value[],
    readonly width = 1,
    readonly height = values.length / width,
    /** What each cell after those listed holds. */
    readonly rest: Value = null,
    /** Where a range begins in the part. An array has no place. */
    readonly corner?: { row: number; column: number },
  ) {}

  get size(): number {
    return this.width * this.height;
  }

  get listedRows(): number {
    return this.values.length / this.width;
  }

  at(place: number): Value {
    return place < this.values.length ? this.values[place] : this.rest;
  }

  /** Rows and columns count from 0. */
  cut(top: number, left: number, height: number, width: number): Grid {
    if (height === this.height && width === this.width) return this;
    const values: Value[] = [];
    for (let row = top; row < Math.min(top + height, this.listedRows); row++) {
      for (let column = left; column < left + width; column++) values.push(this.values[row * this.width + column]);
    }
    const corner = this.corner && { row: this.corner.row + top, column: this.corner.column + left };
    return new Grid(values, width, height, this.rest, corner);
  }

  /** Where the listed cells equal a value, whatever its letter case. A summary asks this of one column many times. */
  placesOf(value: Value): readonly number[] {
    if (!this.places) {
      const places = (this.places = new Map<Value, number[]>());
      const byValue = new Map<Value, number[]>();
      this.values.forEach((each, at) => {
        let same = byValue.get(each);
        if (!same) {
          const key = folded(each);
          places.set(key, (same = places.get(key) ?? []));
          byValue.set(each, same);
        }
        same.push(at);
      });
    }
    return this.places.get(folded(value)) ?? [];
  }
}

/** Undefined is an argument that was left out. */
export type Operand = Value | Grid | undefined;

export const isMany = (operand: Operand): operand is Grid & { readonly isMany: true } =>
  operand instanceof Grid && operand.size > 1;

export function single(operand: Operand): Value {
  if (isMany(operand)) throw new Unknown();
  return operand instanceof Grid ? operand.at(0) : (operand ?? null);
}

export function gridOf(operand: Operand): Grid {
  if (operand instanceof ErrorValue) throw operand;
  return operand instanceof Grid ? operand : new Grid([operand ?? null]);
}

export function caught<Result>(work: () => Result): Result | ErrorValue {
  try {
    return work();
  } catch (error) {
    if (error instanceof ErrorValue) return error;
    throw error;
  }
}

/** Works something out for each cell of the operands that `spreads` picks. A single row or column is repeated. */
export function cellByCell(
  operands: readonly Operand[],
  spreads: (at: number) => boolean,
  work: (operands: Operand[]) => Operand,
): Grid {
  const grids = operands.map((operand, at) => (spreads(at) && isMany(operand) ? operand : undefined));
  const present = grids.filter((grid) => grid !== undefined);
  const most = (sizeOf: (grid: Grid) => number): number => Math.max(...present.map(sizeOf));
  const [width, height] = [most((grid) => grid.width), most((grid) => grid.height)];
  const isEven = present.every((grid) => grid.width === width && grid.height === height);
  const listed = isEven ? most((grid) => grid.listedRows) : height;
  if (listed * width > MOST_CELLS_READ) throw new Unknown();

  const current = [...operands];
  const valueAt = (row: number, column: number): Value => {
    grids.forEach((grid, at) => {
      if (!grid) return;
      const [down, right] = [grid.height > 1 ? row : 0, grid.width > 1 ? column : 0];
      current[at] = down < grid.height && right < grid.width ? grid.at(down * grid.width + right) : NOT_AVAILABLE;
    });
    return caught(() => single(work(current)));
  };
  const values = Array.from({ length: listed * width }, (_, at) => valueAt(Math.floor(at / width), at % width));
  return new Grid(values, width, height, listed < height ? valueAt(listed, 0) : null);
}
