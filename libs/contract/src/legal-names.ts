/** The names that a file and a sheet may have. The page's example of a name follows them as the split does. */

/** What a kind of name may hold. */
export interface NameRules {
  /** Makes a wish legal, but for its length. */
  legal: (wish: string) => string;
  fits: (name: string) => boolean;
}

// Also the marks that turn the writing direction, which can disguise an extension.
const UNSEEN = /[\p{Cc}\p{Bidi_Control}]+/gu;
const DEVICE = /^(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(?:COM|LPT)[\d¹²³])(?= *(?:\.|$))/i;
const utf8 = new TextEncoder();

export const FILE_NAMES: NameRules = {
  legal: (wish) =>
    wish
      .toWellFormed()
      .replace(UNSEEN, ' ')
      .trim()
      .replace(/[<>:"/\\|?*]|^\.|^~(?=\$)|\.$/g, '_')
      .replace(DEVICE, '$1_'),
  // Excel opens no path longer than 218 characters, so leave room for the folder.
  fits: (name) => name.length <= 120 && utf8.encode(name).length <= 240,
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

export function fittedName(wish: string, suffix: string, { legal, fits }: NameRules): string {
  const characters = Array.from(wish.slice(0, 300));
  for (;;) {
    const name = (legal(characters.join('')) || '_') + suffix;
    if (fits(name)) return name;
    characters.pop();
  }
}
