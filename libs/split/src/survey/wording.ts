const NOTE_START =
  /^\s*(?:[*※]|(?:notes?|source|remarks?|(?:prepared|approved|checked|signed) by|signature)\b|(?:注|备注|说明|制表|填表|审核|复核|签字|负责)[人者]?\s*[:：\d])/iu;
const SENTENCE = /^[^:：]{1,20}[:：](?!\d\d|\/\/)|\s\S+\s\p{Ll}+\.\s*$|。\s*$/u;

/** As in `Note: …`, `制表人：…` or a bare label such as `Fee:`. */
export const startsNote = (text: string): boolean => NOTE_START.test(text) || /[:：]\s*$/.test(text);

/** Whether a text reads like a note or a line to sign, rather than like a value. */
export const readsLikeNote = (text: string): boolean => NOTE_START.test(text) || SENTENCE.test(text);

/** False for a filler such as `-` or `/`. */
export const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

const STATISTIC =
  /^\s*(?:average|avg|mean|max|min|maximum|minimum|median|count|(?:平均|最[高低大小])[值分]?)\s*[.:：]?\s*$/iu;
const FIGURE =
  /\b(?:(?:sub)?totals?|sum|average|avg|mean)\b|[合总總小共累]\s*[计計]|汇总|总\p{L}{0,3}[额数量价分]|平均/iu;

/** A word such as `Average` or `最高分`, and nothing else. */
export const isStatistic = (text: string): boolean => STATISTIC.test(text);

/** Whether a label, such as `Total sales:` or `平均`, announces a figure of the whole table. */
export const namesFigure = (text: string): boolean => text.length <= 40 && (FIGURE.test(text) || isStatistic(text));

const SPACED_LETTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u;

/** Whether a text has a value as a whole word. A single character or a short number would be found by chance. */
export function mentions(prose: string, value: string): boolean {
  if (value.length < (/\p{L}/u.test(value) ? 2 : 5)) return false;
  const runsOn = (edge: string, next = ''): boolean => SPACED_LETTER.test(edge) && SPACED_LETTER.test(next);
  for (let at = prose.indexOf(value); at >= 0; at = prose.indexOf(value, at + 1)) {
    if (!runsOn(value[0], prose[at - 1]) && !runsOn(value.slice(-1), prose[at + value.length])) return true;
  }
  return false;
}
