const TOTAL = String.raw`(?:grand|sub)?[ -]?totals?|totale|totaal|summe|gesamt(?:summe)?|(?:gesamt)?ergebnis|итого|всего`;
const CJK_TOTAL = String.raw`[合总總総小共累]\s*[计計]|[汇匯]\s*[总總]|集計|합\s*계|소\s*계|총\s*계`;
const ASIDE = String.raw`\s*(?:[(（].*[)）])?\s*[:：]?`;

const PLAIN_TOTAL = new RegExp(String.raw`^(?:${TOTAL}|sum|${CJK_TOTAL})${ASIDE}$`, 'iu');
const GROUP_BEFORE = new RegExp(String.raw`^(.+?)(?:[\s:–-]+(?:${TOTAL})|\s*(?:${CJK_TOTAL}))${ASIDE}$`, 'iu');
const GROUP_AFTER = new RegExp(String.raw`^(?:(?:${TOTAL})(?: for| of)?[\s:–-]+|(?:${CJK_TOTAL})[\s:：]*)(.+)$`, 'iu');
const HINT = /total|totaal|sum|gesamt|ergebnis|итого|всего|[计計总總계]/i;
const LONGEST_LABEL = 100;

/** Reads `Total`, `合 计：`, `North Total` or `华东 汇总`. `subject` is what stands beside the word, if anything. */
export function totalLabelOf(text: string): { subject: string } | undefined {
  if (text.length > LONGEST_LABEL || !HINT.test(text)) return undefined;
  const label = text.trim();
  if (PLAIN_TOTAL.test(label)) return { subject: '' };
  const subject = (GROUP_BEFORE.exec(label) ?? GROUP_AFTER.exec(label))?.[1];
  return subject ? { subject } : undefined;
}

const NOTE_START =
  /^\s*(?:[*※]|(?:notes?|source|remarks?|(?:prepared|approved|checked|signed) by|signature)\b|(?:注|备注|说明|制表|填表|审核|复核|签字|负责)[人者]?\s*[:：\d])/iu;
const SENTENCE = /^[^:：]{1,20}[:：](?!\d\d|\/\/)|\s\S+\s\p{Ll}+\.\s*$|。\s*$/u;

/** As in `Note:` or `制表人：`. */
export const startsNote = (text: string): boolean => NOTE_START.test(text);

/** Whether a text reads like a note or a line to sign, rather than like a value. */
export const readsLikeNote = (text: string): boolean => NOTE_START.test(text) || SENTENCE.test(text);

/** False for a filler such as `-` or `/`. */
export const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

const FIGURE =
  /\b(?:(?:sub)?totals?|sum|average|avg|mean)\b|^\s*(?:max|min|maximum|minimum|median|count)\W*$|[合总總小共累]\s*[计計]|汇总|总\p{L}{0,3}[额数量价分]|平均|^\s*最[高低大小][值分]?\s*[:：]?$/iu;

/** Whether a label, such as `Total sales:` or `平均`, announces a figure of the whole table. */
export const namesFigure = (text: string): boolean => text.length <= 40 && FIGURE.test(text);
