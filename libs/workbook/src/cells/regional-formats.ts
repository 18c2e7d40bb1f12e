/** The four kinds of Excel that give the built-in number formats 27 to 36 and 50 to 58 each their own meaning. */
export type Region = 'china' | 'taiwan' | 'japan' | 'korea';

const CHINESE_DATE = 'yyyy"年"m"月"d"日"';
const CHINESE_MONTH = 'yyyy"年"m"月"';
const CHINESE_DAY = 'm"月"d"日"';
const MINUTE = 'h"时"mm"分"';
const SECOND = 'h"时"mm"分"ss"秒"';

type Looks = [ids: number[], pattern: string][];

/** A year of an era shows as the common year, here as in a workbook's own formats. */
const LOOKS: Record<Region, Looks> = {
  china: [
    [[27, 36, 50, 52, 57], CHINESE_MONTH],
    [[28, 29, 51, 53, 54, 58], CHINESE_DAY],
    [[30], 'm-d-yy'],
    [[31], CHINESE_DATE],
    [[32, 34, 55], MINUTE],
    [[33, 35, 56], SECOND],
  ],
  taiwan: [
    [[27, 36, 50, 57], 'yyyy/m/d'],
    [[28, 29, 31, 51, 54, 58], CHINESE_DATE],
    [[30], 'm/d/yy'],
    [[32, 34, 52, 55], 'hh"時"mm"分"'],
    [[33, 35, 53, 56], 'hh"時"mm"分"ss"秒"'],
  ],
  japan: [
    [[27, 36, 50, 57], 'yyyy.m.d'],
    [[28, 29, 31, 51, 54, 58], CHINESE_DATE],
    [[30], 'm/d/yy'],
    [[32], 'h"時"mm"分"'],
    [[33], 'h"時"mm"分"ss"秒"'],
    [[34, 52, 55], CHINESE_MONTH],
    [[35, 53, 56], CHINESE_DAY],
  ],
  korea: [
    [[27, 36, 50, 57], 'yyyy"年" mm"月" dd"日"'],
    [[28, 29, 51, 54, 58], 'mm-dd'],
    [[30], 'mm-dd-yy'],
    [[31], 'yyyy"년" mm"월" dd"일"'],
    [[32], 'h"시" mm"분"'],
    [[33], 'h"시" mm"분" ss"초"'],
    [[34, 35, 52, 53, 55, 56], 'yyyy-mm-dd'],
  ],
};

/** Times in China and dates elsewhere. Where nothing says which, the value does. */
const TIME_OR_DATE: Looks = [
  [[34, 55], `[<1]${MINUTE};yyyy-mm-dd`],
  [[35, 56], `[<1]${SECOND};yyyy-mm-dd`],
];

export function regionalPattern(id: number, region: Region | undefined): string | undefined {
  const looks = region ? LOOKS[region] : [...TIME_OR_DATE, ...LOOKS.china];
  return looks.find(([ids]) => ids.includes(id))?.[1];
}

const FONTS: [Region, charset: number, names: RegExp][] = [
  ['china', 134, /宋体|等线|黑体|楷体|^(N?Sim(Sun|Hei)|DengXian)/i],
  ['taiwan', 136, /細明體|標楷體|正黑體|MingLiU/i],
  ['japan', 128, /ゴシック|明朝|メイリオ|^(MS P?(Gothic|Mincho)|Yu |Meiryo)/i],
  ['korea', 129, /\p{Script=Hangul}|^(Malgun|Gulim|Dotum|Batang)/iu],
];

/** A workbook does not say whose Excel saved it, but its first East Asian font does. */
export function regionOf(fonts: { name?: string; charset?: number }[]): Region | undefined {
  for (const font of fonts) {
    const match =
      FONTS.find(([, charset]) => charset === font.charset) ?? FONTS.find(([, , names]) => names.test(font.name ?? ''));
    if (match) return match[0];
  }
  return undefined;
}
