import { words } from '../i18n/words.js';

export const roleNames = words({
  keep: { en: 'Keep whole', zh: '完整保留' },
  recompute: { en: 'Recompute for each part', zh: '按每份重新计算' },
  split: { en: 'Split too', zh: '一起拆分' },
  drop: { en: 'Leave out', zh: '不保留' },
});

export const roleEffects = words({
  keep: { en: 'Every recipient can see all of this sheet.', zh: '每位收件人都能看到此工作表的全部内容。' },
  recompute: {
    en: 'Its formulas, charts and pivot tables cover only the recipient’s rows.',
    zh: '其中的公式、图表和数据透视表只涵盖收件人自己的行。',
  },
  split: { en: 'Each recipient gets their own rows of it.', zh: '每位收件人只得到其中属于自己的行。' },
  drop: {
    en: 'No part gets it, and formulas that read it become their values.',
    zh: '各份都不含此工作表，引用它的公式将转为数值。',
  },
});

export const t = words({
  tied: { en: 'Sheets tied to this table', zh: '与此表格相关联的工作表' },
  tiedText: {
    en: 'With these sheets, a part can be worked in: its look-ups, summaries and pivot tables stay live.',
    zh: '带上这些工作表，收件人就可以在文件中继续填写：查找公式、汇总和数据透视表都会照常更新。',
  },
  useProposed: { en: 'Use the proposed roles', zh: '采用建议的处理方式' },
  proposed: (role: string) => ({ en: `Proposed: ${role}.`, zh: `建议：${role}。` }),
  hidden: { en: 'Hidden', zh: '已隐藏' },
  goOn: { en: 'Continue', zh: '继续' },
  roleOf: (sheet: string) => ({ en: `Role of “${sheet}”`, zh: `“${sheet}”的处理方式` }),
  firstRowsOf: (sheet: string) => ({ en: `First rows of “${sheet}”`, zh: `“${sheet}”的前几行` }),
});
