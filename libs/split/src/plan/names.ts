/** What a kind of name may hold. */
export interface NameRules {
  /** Makes a wish legal, but for its length. */
  legal: (wish: string) => string;
  fits: (name: string) => boolean;
}

// Also the marks that turn the writing direction, which can disguise an extension.
const UNSEEN = /[\p{Cc}\p{Bidi_Control}]+/gu;
const DEVICE = /^(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(?:COM|LPT)[\d¹²³])(?= *(?:\.|$))/i;

export const FILE_NAMES: NameRules = {
  legal: (wish) =>
    wish
      .toWellFormed()
      .replace(UNSEEN, ' ')
      .trim()
      .replace(/[<>:"/\\|?*]|^\.|^~(?=\$)|\.$/g, '_')
      .replace(DEVICE, '$1_'),
  // Excel opens no path longer than 218 characters, so leave room for the folder.
  fits: (name) => name.length <= 120 && Buffer.byteLength(name) <= 240,
};

export const SHEET_NAMES: NameRules = {
  legal: (wish) =>
    wish
      .toWellFormed()
      .replace(UNSEEN, ' ')
      .trim()
      .replace(/[*?:/\\[\]]|^'|'$/g, '_')
      .replace(/^History$/i, '$&_'),
  fits: (name) => name.length <= 31,
};

function fitted(wish: string, suffix: string, { legal, fits }: NameRules): string {
  const characters = Array.from(wish.slice(0, 300));
  for (;;) {
    const name = (legal(characters.join('')) || '_') + suffix;
    if (fits(name)) return name;
    characters.pop();
  }
}

// Windows and macOS ignore letter case, and macOS also how an accent is composed.
const folded = (name: string): string => name.normalize('NFC').toUpperCase().toLowerCase();

/** A legal name for each wish, no two alike. A wish that is legal as it stands has the first claim on its name. */
export function distinctNames(wishes: readonly string[], rules: NameRules, reserved: readonly string[] = []): string[] {
  const taken = new Set(reserved.map(folded));
  const claim = (name: string): boolean => taken.size < taken.add(folded(name)).size;
  const plain = wishes.map((wish) => fitted(wish, '', rules));
  const granted = plain.map((name, index) => name === wishes[index] && claim(name));
  const copies = new Map<string, number>();

  return plain.map((name, index) => {
    if (granted[index] || claim(name)) return name;
    for (let copy = copies.get(name) ?? 2; ; copy++) {
      const numbered = fitted(name, ` (${copy})`, rules);
      copies.set(name, copy + 1);
      if (claim(numbered)) return numbered;
    }
  });
}

export type NameFields = Record<'key' | 'file' | 'sheet' | 'date' | 'index', string>;

export const fillTemplate = (template: string, fields: NameFields): string =>
  template.replace(/\{(key|file|sheet|date|index)\}/gi, (_, name: string) => fields[name.toLowerCase() as 'key']);
