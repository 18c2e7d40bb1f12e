/** The ways in which a cell says "the same as above". */

const DITTO = /^(?:〃|[-–—] ?(?:[〃″„“”"]|\/\/) ?[-–—]|同上|상동|[Тт]о же|ditto|dito|idem|[Dd]t?o\.)$/;
const QUOTES = /^(?:[″„“”"]|''|,,)$/;

export const isDitto = (key: string): boolean => DITTO.test(key);

/** A word with a capital may be somebody's name, and quotes may be inches. */
export const mayBeDitto = (key: string): boolean => QUOTES.test(key) || isDitto(key.toLowerCase());

/** Whether a cell with this key has the value above it. Filling blanks also settles what only may be a ditto. */
export const repeatsAbove = (key: string, { blank_keys }: { blank_keys?: 'fill' | 'keep' }): boolean =>
  blank_keys === 'fill' ? key === '' || mayBeDitto(key) : isDitto(key);
