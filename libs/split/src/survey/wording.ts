const NOTE_START =
  /^\s*(?:[*※]|(?:notes?|source|remarks?|(?:prepared|approved|checked|signed) by|signature)\b|(?:注|备注|说明|制表|填表|审核|复核|签字|负责)[人者]?\s*[:：\d])/iu;
const SENTENCE = /^[^:：]{1,20}[:：](?!\d\d|\/\/)|\s\S+\s\p{Ll}+\.\s*$|。\s*$/u;

/** As in `Note: …`, `制表人：…` or a bare label such as `Fee:`. */
export const startsNote = (text: string): boolean => NOTE_START.test(text) || /[:：]\s*$/.test(text);

/** Whether a text reads like a note or a line to sign, rather than like a value. */
export const readsLikeNote = (text: string): boolean => NOTE_START.test(text) || SENTENCE.test(text);

/** False for a filler such as `-` or `/`. */
export const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

const FIGURE =
  /\b(?:(?:sub)?totals?|sum|average|avg|mean)\b|^\s*(?:max|min|maximum|minimum|median|count)\W*$|[合总總小共累]\s*[计計]|汇总|总\p{L}{0,3}[额数量价分]|平均|^\s*最[高低大小][值分]?\s*[:：]?$/iu;

/** Whether a label, such as `Total sales:` or `平均`, announces a figure of the whole table. */
export const namesFigure = (text: string): boolean => text.length <= 40 && FIGURE.test(text);
