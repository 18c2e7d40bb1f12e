import { createHash } from 'node:crypto';

/** Choices that follow from a seed alone. */
export class Random {
  private draws = 0;

  constructor(private readonly seed: string) {}

  /** A source of its own, so that what it draws does not depend on who else drew first. */
  fork(name: string): Random {
    return new Random(`${this.seed}/${name}`);
  }

  /** From 0 up to, and not including, 1. */
  next(): number {
    return createHash('sha256').update(`${this.seed}#${this.draws++}`).digest().readUInt32BE() / 2 ** 32;
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)];
  }

  /** Deals `count` items from shuffled decks, so that even a short hand has every kind. */
  deal<Item>(deck: readonly Item[], count: number): Item[] {
    const left: Item[] = [];
    return Array.from({ length: count }, () => {
      if (left.length === 0) left.push(...deck);
      return left.splice(this.between(0, left.length - 1), 1)[0];
    });
  }
}
