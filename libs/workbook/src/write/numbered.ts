/** Gives each distinct text a number, in the order of first use. */
export class Numbered extends Map<string, number> {
  numberOf(item: string): number {
    let number = this.get(item);
    if (number === undefined) this.set(item, (number = this.size));
    return number;
  }
}
