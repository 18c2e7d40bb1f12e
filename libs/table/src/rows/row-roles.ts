import { type Role, ROLES, type Run } from '../table.js';

const CODES = Object.fromEntries(ROLES.map((role, code) => [role, code])) as Record<Role, number>;

/** Each row's role while the table is read. A row is `empty` until it is set. */
export class RowRoles {
  last = 0;
  private codes = new Uint8Array(1024);

  at(row: number): Role {
    return row <= this.last ? ROLES[this.codes[row]] : 'empty';
  }

  set(row: number, role: Role): void {
    if (row >= this.codes.length) {
      const larger = new Uint8Array(Math.max(row + 1, 4 * this.codes.length));
      larger.set(this.codes);
      this.codes = larger;
    }
    this.codes[row] = CODES[role];
    if (row > this.last) this.last = row;
  }

  /** 0 if no row has it. */
  firstOf(role: Role, from = 1): number {
    return Math.max(0, this.codes.indexOf(CODES[role], from));
  }

  lastOf(role: Role, upTo = this.last): number {
    return Math.max(0, this.codes.lastIndexOf(CODES[role], upTo));
  }

  toRuns(): RowRuns {
    const tops: number[] = [];
    for (let row = 1; row <= this.last; row++) if (row === 1 || this.codes[row] !== this.codes[row - 1]) tops.push(row);
    return new RowRuns(
      Int32Array.from([...tops, this.last + 1]),
      Uint8Array.from(tops, (top) => this.codes[top]),
    );
  }
}

/** The same, finished: a plain table of a million rows is two runs. */
export class RowRuns {
  /** Rows are mostly asked for in order. */
  private lastFound = 0;

  constructor(
    private readonly tops: Int32Array,
    private readonly codes: Uint8Array,
  ) {}

  *all(): Generator<Run> {
    const { tops, codes } = this;
    for (let at = 0; at < codes.length; at++) yield { top: tops[at], bottom: tops[at + 1] - 1, role: ROLES[codes[at]] };
  }

  at(row: number): Role {
    const { tops, codes } = this;
    if (row < 1 || row >= tops[codes.length]) return 'empty';
    let low = this.lastFound;
    if (row < tops[low] || row >= tops[low + 1]) {
      low = 0;
      for (let high = codes.length; high - low > 1;) {
        const middle = (low + high) >>> 1;
        if (tops[middle] <= row) low = middle;
        else high = middle;
      }
    }
    return ROLES[codes[(this.lastFound = low)]];
  }
}
