import { Unknown } from '../../source/formulas/values.js';

export const hasWildcards = (pattern: string): boolean => /[*?~]/.test(pattern);

const ANY_RUN = 0;
const ANY_ONE = 1;

/** Tells the texts that fit a pattern with `*` and `?`, in any letter case. No pattern makes it slow, as one would a RegExp. */
export function wildcardTest(pattern: string): (text: string) => boolean {
  // Programs disagree about a tilde that escapes nothing, as in `10~20`.
  if (pattern.replace(/~[*?~]/g, '').includes('~')) throw new Unknown();
  const signs = Array.from(pattern.toLowerCase().matchAll(/~([*?~])|[^]/g), ([sign, escaped]) =>
    sign === '*' ? ANY_RUN : sign === '?' ? ANY_ONE : escaped || sign,
  );
  return (written) => {
    const text = written.toLowerCase();
    let [sign, at, lastRun, runEnd] = [0, 0, -1, 0];
    while (at < text.length) {
      if (signs[sign] === ANY_RUN) [lastRun, runEnd] = [sign++, at];
      else if (signs[sign] === ANY_ONE || signs[sign] === text[at]) [sign, at] = [sign + 1, at + 1];
      else if (lastRun < 0) return false;
      else [sign, at] = [lastRun + 1, ++runEnd];
    }
    return signs.slice(sign).every((each) => each === ANY_RUN);
  };
}
