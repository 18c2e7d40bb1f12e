/** So many distinct values are enough to judge a column by. */
const SAMPLE = 10_000;

/** Tells a column of names, such as customers, from one of words that all groups use, such as statuses. */
export class ColumnProfile {
  private readonly ownerByValue = new Map<string, number>();
  private readonly owners = new Set<number>();
  private cells = 0;
  private isShared = false;

  add(value: string, part: number): void {
    if (this.isShared || this.ownerByValue.size >= SAMPLE) return;
    this.isShared = (this.ownerByValue.get(value) ?? part) !== part;
    this.ownerByValue.set(value, part);
    this.owners.add(part);
    this.cells++;
  }

  /** No two parts share a value. */
  get isPrivate(): boolean {
    return !this.isShared && (this.owners.size > 1 || this.ownerByValue.size >= SAMPLE);
  }

  /** It is private, and its values are more than the labels of the groups themselves. */
  get identifies(): boolean {
    const distinct = this.ownerByValue.size;
    return this.isPrivate && !(distinct === this.owners.size && this.cells > distinct);
  }
}
