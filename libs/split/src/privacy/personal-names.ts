/** What people's names look like, and the shorter ways in which a text names their bearers. */
import type { Occurrence } from './text-search.js';

const FULL_NAME = /^\p{Lu}[\p{L}\p{M}'’-]*\.?(?:,? (?:\p{Ll}{2,3} ){0,2}\p{Lu}[\p{L}\p{M}'’-]*\.?){1,3}$/u;
const CHINESE_NAME = /^\p{sc=Han}(?:\s*\p{sc=Han}){1,3}$/u;
const KANA = '\\p{scx=Hira}\\p{scx=Kana}';
const HAS_KANA = /[\p{sc=Hira}\p{sc=Kana}]/u;
/** A Japanese name is often written with a space after its surname. */
const SPACED_NAME = new RegExp(`^(\\p{sc=Han}[\\p{sc=Han}${KANA}]{0,3})\\s+([\\p{sc=Han}${KANA}]{1,4})$`, 'u');
const JOINED_NAME = new RegExp(`^(\\p{sc=Han}{2,3}?)(\\p{sc=Han}{2}|[${KANA}]{2,3})$`, 'u');
/** Two to four words of a script without capitals, such as Arabic, Thai or katakana. */
const CASELESS_NAME = /^[\p{Lo}\p{Lm}\p{M}]+(?:[\s・·]+[\p{Lo}\p{Lm}\p{M}]+){1,3}$/u;
/** Chinese and Korean names have shapes of their own. */
const SYLLABLE_SIGNS = /[\p{sc=Han}\p{sc=Hang}]/u;
const KOREAN_NAME = /^\p{sc=Hang}{2,3}$/u;
const DOUBLE_SURNAME = /^(?:[欧歐][阳陽]|司[马馬徒]|上官|[诸諸]葛|夏侯|皇甫|慕容|令狐|端木|公[孙孫])/;
/** They tell a column of names from one of places or goods. A name with a rarer surname counts there too. */
const COMMON_SURNAME = new RegExp(
  '^[王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林高罗羅郑鄭梁谢謝宋唐许許韩韓邓鄧冯馮曹彭曾肖蕭田董潘袁蔡蒋蔣余于杜叶葉' +
    '程魏苏蘇吕呂丁任卢盧姚沈钟鍾姜崔谭譚陆陸范汪廖石金韦贾賈夏付傅方邹熊白孟秦邱侯江尹薛闫雷龙黎史陶贺毛段郝顾龚邵万钱錢严洪赖賴欧歐]',
);

/** `总` and `工` also begin everyday words, as in `总额` and `工资`. */
const FORM_OF_ADDRESS =
  '副?(?:[经經]理|主任|主管|老[师師板]|先生|女士|小姐|[师師]傅|[医醫]生|[会會][计計]|教授|同[学學]|[书書][记記]|[部科处處局厂廠校院店组組][长長])|[姐哥某]|' +
  'さん|くん|[様氏](?![名式子])|[課係社]長|' +
  '[总總](?![额額计計数數结結和表价價量分部公金成收支工体體账帳人共产產资資费費面时時值重销銷])|工(?![资資程作时時号號厂廠人伤序具艺地种龄会业業商期单费日])';
const ADDRESSED = new RegExp(`(\\p{sc=Han})(?=(${FORM_OF_ADDRESS}))|(?<![养養大])[小老](?=(\\p{sc=Han}))`, 'gu');
const ADDRESSED_IN_KOREAN = /(?<!\p{L})(\p{sc=Hang})(?=( ?(?:[과부차팀실사]장|대리|주임|선생)| 씨))/gu;
/** As in `施工`, `小时` and `小计`, whose characters are surnames too. */
const EVERYDAY_WORD = /^(?:施工|[员員]工|小[时時计計米区區麦车車包]|老年|金[总總])/;
/** Whoever signs a sheet is named for that, and not for a row. */
const SIGNS = /(?:[制製填]表|[审審复覆]核|[审審]批|批准|[经經][办辦])人?[:：\s]*$/;
/** Firms are named with the same words as children are. */
const OF_A_FIRM = /^\p{sc=Han}{0,8}(?:公司|集[团團]|[银銀]行|[学學]校|[中小大][学學]|[医醫]院|酒店|[厂廠])/u;

export const looksLikeName = (value: string): boolean =>
  FULL_NAME.test(value) ||
  SPACED_NAME.test(value) ||
  (CASELESS_NAME.test(value) && !SYLLABLE_SIGNS.test(value)) ||
  (COMMON_SURNAME.test(value) && CHINESE_NAME.test(value));

/** How a text may name the bearer of a name that has no capitals, such as a Chinese or an Arabic one. */
export interface NamePieces {
  /** It counts with a form of address. One character alone is in any text. */
  surname?: string;
  /** A given name, or a surname, of several characters. */
  words: string[];
  /** The surname if the name is Japanese, as `高橋誠` is. It counts only in a Japanese text. */
  japanese?: string;
}

export function piecesOfCaselessName(value: string): NamePieces | undefined {
  if (value.charCodeAt(0) < 0x590) return undefined;
  const isSpelledOut = CASELESS_NAME.test(value) && !SPACED_NAME.test(value) && !CHINESE_NAME.test(value);
  if (isSpelledOut) return { words: value.split(/[\s・·]+/).filter(({ length }) => length > 2) };
  if (KOREAN_NAME.test(value)) return { surname: value[0], words: value.length > 2 ? [value.slice(1)] : [] };
  const name = value.replace(/\s/g, '');
  const words = (SPACED_NAME.exec(value) ?? JOINED_NAME.exec(name))?.slice(1).filter(({ length }) => length > 1);
  if (!words && !CHINESE_NAME.test(value)) return undefined;
  const surname = DOUBLE_SURNAME.exec(name)?.[0] ?? name[0];
  if (words?.length) return { surname, words };
  if (name.length !== 3) return { surname, words: [] };
  return surname.length > 1
    ? { surname, words: [surname] }
    : { surname, words: [name.slice(1)], japanese: name.slice(0, 2) };
}

export const isJapanese = (text: string): boolean => HAS_KANA.test(text);

/** It is a piece of a firm's name, or lies inside a Korean word. */
export const isOtherWord = (text: string, { start, end }: Occurrence): boolean =>
  OF_A_FIRM.test(text.slice(end, end + 10)) || /^\p{sc=Hang}{2}/u.test(text.slice(start - 1, start + 1));

const DIGRAPHS: Partial<Record<string, string>> = { ä: 'ae', ö: 'oe', ü: 'ue', ø: 'oe', å: 'aa' };
const HAS_DIGRAPH = /[äöüøå]/i;

/** `Böhm` is `Boehm` in an address, and wherever a keyboard lacks the letter. Undefined if that changes nothing. */
function withDigraphs(value: string): string | undefined {
  if (!HAS_DIGRAPH.test(value)) return undefined;
  const respelled = value.replace(/[äöüøå]/gi, (letter) => {
    const [first, second] = DIGRAPHS[letter.toLowerCase()] ?? '';
    return (letter in DIGRAPHS ? first : first.toUpperCase()) + second;
  });
  return /\p{Ll}/u.test(value) ? respelled : respelled.toUpperCase();
}

/** Gives a value's other spelling: with digraphs for its umlauts, or with the umlauts that the texts write in it. */
export function respellerFor(texts: readonly string[]): (value: string) => string | undefined {
  const words = texts.filter((text) => HAS_DIGRAPH.test(text)).flatMap((text) => text.match(/\p{Lu}\p{L}+/gu) ?? []);
  const written = new Map(words.map((word) => [withDigraphs(word)?.toLowerCase(), word]));
  written.delete(undefined);
  return (value) => {
    if (written.size === 0 || !/[aou]e|aa/i.test(value)) return withDigraphs(value);
    const respelled = value.replace(/\p{L}+/gu, (word) => written.get(word.toLowerCase()) ?? word);
    return respelled === value ? withDigraphs(value) : respelled;
  };
}

/** By a surname's last character: where the texts call someone by it, as in `王经理` and `小王`. */
export function surnamesIn(texts: readonly string[]): Map<string, Occurrence[]> {
  const found = new Map<string, Occurrence[]>();
  for (const [nth, text] of texts.entries()) {
    for (const match of [...text.matchAll(ADDRESSED), ...text.matchAll(ADDRESSED_IN_KOREAN)]) {
      const [, before, form, after] = match as unknown as (string | undefined)[];
      const [start, surname] = [match.index, before ?? after ?? ''];
      if (EVERYDAY_WORD.test(text.slice(start, start + 2)) || SIGNS.test(text.slice(Math.max(0, start - 8), start)))
        continue;
      const occurrence = { text: nth, start, end: start + 1 + (form ?? surname).length };
      if (!found.get(surname)?.push(occurrence)) found.set(surname, [occurrence]);
    }
  }
  return found;
}
