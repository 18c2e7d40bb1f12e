// The page imports this. Beside a schema it would bring zod along, whose `eval` the page's security policy forbids.
import type { Wording } from './messages/wording.js';

/** The encodings that are detected and offered, the commonest first. `encoding` also takes any other. */
export const ENCODINGS: Partial<Record<string, string>> = {
  'utf-8': 'UTF-8',
  gb18030: 'GBK / GB18030 (简体中文)',
  'windows-1252': 'Windows-1252 (Western European)',
  big5: 'Big5 (繁體中文)',
  cp932: 'Shift JIS (日本語)',
  cp949: 'EUC-KR (한국어)',
  'windows-1250': 'Windows-1250 (Central European)',
  'windows-1251': 'Windows-1251 (Кириллица)',
  'windows-1254': 'Windows-1254 (Türkçe)',
  'windows-1257': 'Windows-1257 (Baltic)',
  'windows-1253': 'Windows-1253 (Ελληνικά)',
  'windows-1255': 'Windows-1255 (Hebrew)',
  'windows-1256': 'Windows-1256 (Arabic)',
  cp874: 'Windows-874 (ไทย)',
  'utf-16': 'UTF-16',
  'euc-jp': 'EUC-JP (日本語)',
  'iso-8859-2': 'ISO 8859-2 (Central European)',
  'koi8-r': 'KOI8-R (Кириллица)',
  cp866: 'DOS 866 (Кириллица)',
  cp850: 'DOS 850 (Western European)',
  macroman: 'Mac Roman (Western European)',
};

/** The other encodings are named in their own script, for those who read it. */
const IN_CHINESE: Record<string, string> = {
  'Western European': '西欧',
  'Central European': '中欧',
  Baltic: '波罗的海',
  Hebrew: '希伯来文',
  Arabic: '阿拉伯文',
};

export function encodingName(encoding: string): Wording {
  const en = Object.hasOwn(ENCODINGS, encoding) ? ENCODINGS[encoding]! : encoding;
  return { en, zh: en.replace(/(?<=\().+(?=\))/, (region) => IN_CHINESE[region] ?? region) };
}
