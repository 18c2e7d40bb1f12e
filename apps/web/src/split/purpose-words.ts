import { words } from '../i18n/words.js';

/** A split's page for each purpose: its heading, and the three steps of the way. */
export const pageWords = {
  split: words({
    title: { en: 'Split a file', zh: '拆分文件' },
    lead: {
      en: 'One file for each department, region or customer, with your formatting and formulas.',
      zh: '按部门、地区或客户拆成多个文件，保留原有的格式和公式。',
    },
    first: { en: 'Drop your file to see its sheet.', zh: '拖入文件，随即看到表格。' },
    second: { en: 'Click the column to split by, and press Split.', zh: '点击作为拆分依据的列，再点“开始拆分”。' },
    third: {
      en: 'Each file has its own rows and totals, and nobody else’s.',
      zh: '每个文件只有自己的数据行和合计，不夹带别人的。',
    },
  }),
  send: words({
    title: { en: 'Send each person their part', zh: '每人发一份' },
    lead: {
      en: 'Pay slips, statements or results: everyone gets their own rows, and nobody else’s.',
      zh: '工资条、对账单或成绩单：每个人只收到属于自己的数据行。',
    },
    first: { en: 'Drop the file that has everyone’s rows.', zh: '拖入含有所有人数据的文件。' },
    second: {
      en: 'Choose the columns of names, addresses and passwords.',
      zh: '选好姓名列、邮箱列和密码列。',
    },
    third: {
      en: 'Send by mail or private link, and see who has opened theirs.',
      zh: '用邮件或专属链接发出，并查看谁已下载。',
    },
  }),
  collect: words({
    title: { en: 'Collect answers', zh: '收集填报' },
    lead: {
      en: 'Each person fills in their own rows, and the answers go back into your workbook.',
      zh: '每个人填写自己的数据行，填写的内容再合并回您的工作簿。',
    },
    first: { en: 'Drop the workbook, with a titled column for each answer.', zh: '拖入工作簿，待填写的列要有标题。' },
    second: {
      en: 'Choose the columns to fill in, and give each person their part.',
      zh: '选好待填写的列，把每一份交给对应的人。',
    },
    third: { en: 'See who is missing, and merge what has come back.', zh: '查看谁还没交，合并已交回的内容。' },
  }),
};
