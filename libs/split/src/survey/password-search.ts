/** Finds passwords in texts. */
export const MASK = '•••';

/** A shorter one would be found by chance inside other words and numbers, so it counts only where it stands alone. */
const SOUGHT_ANYWHERE = 6;
/** A quote of this length may have been cut, and so may end with the first characters of a password. */
const SHORTEST_CUT = 40;
const HEAD = 3;

/** Whether a word, or a number such as 1,200.50, goes on across this place. */
function runsOn(quote: string, at: number): boolean {
  const [before, after] = [quote.slice(Math.max(0, at - 2), at), quote.slice(at, at + 2)];
  return /[a-z\d]\0[a-z\d]|\d[.,]\0\d|\d\0[.,]\d/i.test(`${before}\0${after}`);
}

const countsAt = (quote: string, at: number, length: number): boolean =>
  length >= SOUGHT_ANYWHERE || !(runsOn(quote, at) || runsOn(quote, at + length));

export function showsPassword(quote: string, password = ''): boolean {
  for (let at = password ? quote.indexOf(password) : -1; at >= 0; at = quote.indexOf(password, at + 1))
    if (countsAt(quote, at, password.length)) return true;
  return false;
}

export class PasswordSearch {
  private readonly known = new Set<string>();
  private readonly byHead = new Map<string, string[]>();
  /** The longest first. */
  private lengths: number[] = [];

  /** Titles and quotes have their white space on one line, so that spelling is sought too. */
  add(given: string): void {
    for (const password of [given.trim(), given.replace(/\s+/g, ' ').trim()]) {
      if (password === '' || this.known.has(password)) continue;
      this.known.add(password);
      const head = password.slice(0, HEAD);
      if (!this.byHead.get(head)?.push(password)) this.byHead.set(head, [password]);
      if (!this.lengths.includes(password.length))
        this.lengths = [...this.lengths, password.length].sort((one, other) => other - one);
    }
  }

  isIn(quote: string): boolean {
    return this.masked(quote) !== quote;
  }

  hasPiece(piece: string): boolean {
    return [...this.known].some((password) => password.includes(piece));
  }

  masked(quote: string): string {
    if (this.known.size === 0) return quote;
    let shown = '';
    for (let at = 0; at < quote.length;) {
      const isThere = (length: number): boolean =>
        at + length <= quote.length && this.known.has(quote.slice(at, at + length)) && countsAt(quote, at, length);
      const length = this.lengths.find(isThere) ?? this.cutAt(quote, at);
      shown += length ? MASK : quote[at];
      at += length ?? 1;
    }
    return shown;
  }

  /** The length of the quote's rest, if that begins a password. */
  private cutAt(quote: string, at: number): number | undefined {
    if (quote.length < SHORTEST_CUT || quote.length - at > this.lengths[0] || runsOn(quote, at)) return undefined;
    const rest = quote.slice(at).replace(/…$/, '');
    const isCut = rest.length >= HEAD && this.byHead.get(rest.slice(0, HEAD))?.some((each) => each.startsWith(rest));
    return isCut ? rest.length : undefined;
  }
}
