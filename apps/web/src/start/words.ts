import { words } from '../i18n/words.js';

export const t = words({
  question: { en: 'What would you like to do?', zh: '您想做什么？' },
  trySample: { en: 'Try a sample', zh: '试试示例' },
  sample: { en: 'Sample', zh: '示例' },
  next: { en: 'Next', zh: '下一步' },
  readGuide: { en: 'Read how it works, with pictures', zh: '查看图文指南' },
});

export const purposeWords = {
  split: words({
    name: { en: 'Split a file', zh: '拆分文件' },
    short: { en: 'Split', zh: '拆分' },
    text: { en: 'One file for each region, team or customer.', zh: '按地区、部门或客户，各成一个文件。' },
    trySample: { en: 'Try a sample workbook', zh: '试试示例工作簿' },
  }),
  send: words({
    name: { en: 'Send each person their part', zh: '每人发一份' },
    short: { en: 'Send', zh: '发送' },
    text: { en: 'By mail or link, with a password each.', zh: '用邮件或链接发出，每份各有密码。' },
    trySample: { en: 'Try a sample payroll', zh: '试试示例工资表' },
  }),
  collect: words({
    name: { en: 'Collect answers', zh: '收集填报' },
    short: { en: 'Collect', zh: '收集' },
    text: { en: 'People fill in their rows. You get one workbook.', zh: '各人填写自己的行，再合并回原表。' },
    trySample: { en: 'Try a sample budget', zh: '试试示例预算表' },
  }),
  combine: words({
    name: { en: 'Combine files', zh: '汇总文件' },
    short: { en: 'Combine', zh: '汇总' },
    text: { en: 'Many files become one table.', zh: '把多个文件汇总成一张表。' },
    trySample: { en: 'Try a sample of three reports', zh: '试试示例月报' },
  }),
  list: words({
    name: { en: 'Keep a list up to date', zh: '更新名单' },
    short: { en: 'Lists', zh: '名单' },
    text: { en: 'Import each new file, and see what changed.', zh: '导入新的表格，看清哪些有变动。' },
    trySample: { en: 'Try a sample list', zh: '试试示例名单' },
  }),
};
