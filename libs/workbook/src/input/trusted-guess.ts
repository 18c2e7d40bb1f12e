import iconv from 'iconv-lite';
import { beyondAscii, type Decoding } from './readings.js';

type Guess = Decoding & { confidence: number };

/** Right guesses score from 0.02 up, so the lead over the next reading says more than the score does. */
const LEAST = { confidence: 0.05, lead: 2, leadOfGbk: 1.5, leadOverEucJp: 4.5, characters: 5 };
const WESTERN = /^(?:’?[à-åç-ïñ-ôöø-úüÿßœ]{1,2}|’?[À-ÅÇÉ-ÏÑ-ÔÖØ-ÚÜ]|çõ|Ç[ÃÕ]|[€£°’‘“”–—…•©®™«»\u00a0]+)$/;
/** Such as `да` in Windows-1251. */
const WORD_OF_ACCENTS = /(?<![a-zÀ-ÿ])(?![àéè](?![À-ÿ]))[À-ÿ]+(?![a-zÀ-ÿ])/i;
/** Romanian `ă` reads as `ã`, which Portuguese has mostly in these endings. */
const hasStrayTilde = (content: string): boolean => /ã/i.test(content) && !/ã[oe](?![a-df-rt-z])/i.test(content);
const NEIGHBOURS = /^(windows-125[047]|iso-8859-2)$/;
const NEARLY = 0.95;

/** Of jschardet's guesses, best first, the one that needs no question. */
export const trusted = (guesses: Guess[]): Guess | undefined => western(guesses) ?? leader(guesses);

/** Windows-1252 seldom leads, since its neighbours differ in few letters. So it must show only Western words. */
function western(guesses: Guess[]): Guess | undefined {
  const guess = guesses.find(({ encoding }) => encoding === 'windows-1252');
  const neighbour = guesses.find(({ encoding }) => NEIGHBOURS.test(encoding));
  if (!guess || guess.confidence < NEARLY * (neighbour?.confidence ?? 0) || hasStrayTilde(guess.content))
    return undefined;
  return beyondAscii(guess).every((run) => WESTERN.test(run)) && !WORD_OF_ACCENTS.test(guess.content)
    ? guess
    : undefined;
}

function leader(guesses: Guess[]): Guess | undefined {
  const best = guesses.at(0);
  if (!best || new Set(beyondAscii(best).join('')).size < LEAST.characters) return undefined;
  // Chinese often scores well as Korean, and Korean seldom as Chinese.
  const isGbk = best.encoding === 'gb18030';
  const next = guesses.slice(1).find(({ encoding }) => !isGbk || encoding !== 'cp949')?.confidence ?? 0;
  // Japanese with few kana scores up to three times better as Chinese, and Chinese about seven times.
  const japanese = guesses.slice(1).find(({ encoding }) => encoding === 'euc-jp')?.confidence ?? 0;
  if (isGbk && best.confidence < japanese * LEAST.leadOverEucJp && mayBeJapanese(best)) return undefined;
  return best.confidence > Math.max(LEAST.confidence, next * (isGbk ? LEAST.leadOfGbk : LEAST.lead)) ? best : undefined;
}

/** From the first byte D0 on, EUC-JP has kanji that are hardly used, and GBK has a quarter of everyday Chinese. */
function mayBeJapanese(gbk: Guess): boolean {
  const characters = [...beyondAscii(gbk).join('')];
  const late = characters.filter((character) => iconv.encode(character, 'gbk')[0] >= 0xd0);
  return 8 * late.length < characters.length;
}
