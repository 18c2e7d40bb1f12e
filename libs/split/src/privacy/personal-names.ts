/** What people's names look like, and the shorter ways in which a text names their bearers. */
import type { Occurrence } from './text-search.js';

const FULL_NAME = /^\p{Lu}[\p{L}\p{M}'’-]*\.?(?:,? (?:\p{Ll}{2,3} )?\p{Lu}[\p{L}\p{M}'’-]*\.?){1,3}$/u;
const CHINESE_NAME = /^\p{sc=Han}(?:\s*\p{sc=Han}){1,3}$/u;
const DOUBLE_SURNAME = /^(?:[欧歐][阳陽]|司[马馬徒]|上官|[诸諸]葛|夏侯|皇甫|慕容|令狐|端木|公[孙孫])/;
/** They tell a column of names from one of places or goods. A name with a rarer surname counts there too. */
const COMMON_SURNAME = new RegExp(
  '^[王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林高罗羅郑鄭梁谢謝宋唐许許韩韓邓鄧冯馮曹彭曾肖蕭田董潘袁蔡蒋蔣余于杜叶葉' +
    '程魏苏蘇吕呂丁任卢盧姚沈钟鍾姜崔谭譚陆陸范汪廖石金韦贾賈夏付傅方邹熊白孟秦邱侯江尹薛闫雷龙黎史陶贺毛段郝顾龚邵万钱錢严洪赖賴欧歐]',
);

/** `总` and `工` also begin everyday words, as in `总额` and `工资`. */
const FORM_OF_ADDRESS =
  '副?(?:[经經]理|主任|主管|老[师師板]|先生|女士|小姐|[师師]傅|[医醫]生|[会會][计計]|教授|同[学學]|[书書][记記]|[部科处處局厂廠校院店组組][长長])|[姐哥某]|' +
  '[总總](?![额額计計数數结結和表价價量分部公金成收支工体體账帳人共产產资資费費面时時值重销銷])|工(?![资資程作时時号號厂廠人伤序具艺地种龄会业業商期单费日])';
const ADDRESSED = new RegExp(`(\\p{sc=Han})(?=(${FORM_OF_ADDRESS}))|(?<![养養大])[小老](?=(\\p{sc=Han}))`, 'gu');
/** As in `施工`, `小时` and `小计`, whose characters are surnames too. */
const EVERYDAY_WORD = /^(?:施工|[员員]工|小[时時计計米区區麦车車包]|老年|金[总總])/;
/** Whoever signs a sheet is named for that, and not for a row. */
const SIGNS = /(?:[制製填]表|[审審复覆]核|[审審]批|批准|[经經][办辦])人?[:：\s]*$/;
/** Firms are named with the same words as children are. */
const OF_A_FIRM = /^\p{sc=Han}{0,8}(?:公司|集[团團]|[银銀]行|[学學]校|[中小大][学學]|[医醫]院|酒店|[厂廠])/u;

export const looksLikeName = (value: string): boolean =>
  FULL_NAME.test(value) || (COMMON_SURNAME.test(value) && CHINESE_NAME.test(value));

/** The surname, and a given name of two characters. One character alone is in any text. */
export function piecesOfChineseName(value: string): { surname: string; given?: string } | undefined {
  if (value.charCodeAt(0) < 0x3400 || !CHINESE_NAME.test(value)) return undefined;
  const name = value.replace(/\s/g, '');
  const surname = DOUBLE_SURNAME.exec(name)?.[0] ?? name[0];
  return { surname, given: name.length - surname.length === 2 ? name.slice(-2) : undefined };
}

export const namesFirm = (text: string, { end }: Occurrence): boolean => OF_A_FIRM.test(text.slice(end, end + 10));

/** By a surname's last character: where the texts call someone by it, as in `王经理` and `小王`. */
export function surnamesIn(texts: readonly string[]): Map<string, Occurrence[]> {
  const found = new Map<string, Occurrence[]>();
  for (const [nth, text] of texts.entries()) {
    for (const match of text.matchAll(ADDRESSED)) {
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
