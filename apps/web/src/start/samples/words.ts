import { words } from '../../i18n/words.js';
import { SAMPLE_PASSWORD } from './sample-files.js';

export const atQuestion = words({
  split: { en: 'Click the regions in column C, and press Split.', zh: '点击 C 列的地区，再点“开始拆分”。' },
  send: {
    en: 'The columns of addresses and passwords are already chosen. Click the names in column A, and press Split.',
    zh: '邮箱列和密码列已经选好。点击 A 列的姓名，再点“开始拆分”。',
  },
  collect: {
    en: 'The column to fill in is already chosen. Click the teams in column A, and press Split.',
    zh: '待填写的列已经选好。点击 A 列的部门，再点“开始拆分”。',
  },
  combine: {
    en: 'One of the three reports has another title for its customers. Leave the two as one column, and continue.',
    zh: '三份月报中，有一份的客户列用了别的标题。把它们算作同一列，然后继续。',
  },
  list: {
    en: 'Nothing is written yet. These made-up people go into a sample list, apart from your real ones. Look them over, and press Import.',
    zh: '目前还没有写入。这些虚构的人员只会进入示例名单，不影响真实的名单。看过之后，点“导入”。',
  },
  listAgain: {
    en: 'A week later, one person is new, one has changed company, and one number is mistyped. Check them, and go on.',
    zh: '一周之后：新增一人，一人换了公司，还有一个手机号码填错了。核对后继续。',
  },
});

export const t = words({
  splitDone: {
    en: 'Open any file below: it has the title, the formats and its own total.',
    zh: '打开下方任意一个文件看看：标题和格式都在，合计只算它自己的数据。',
  },
  sendDone: {
    en: `Each person has a locked file. Open the first one’s link to see what they get: the password is ${SAMPLE_PASSWORD}. The addresses are made up, so no mail would arrive.`,
    zh: `每人都有一份加密的文件。打开第一个人的链接，看看对方收到什么，密码是 ${SAMPLE_PASSWORD}。邮箱均为虚构，发邮件不会有人收到。`,
  },
  asRecipient: { en: 'Open it as a recipient', zh: '以收件人身份打开' },
  partsOut: {
    en: 'Each team would now get its link, fill in the yellow cells and hand the file back. Let Sheetmill play all the teams but the first.',
    zh: '接下来各部门会收到链接，填写黄色单元格后交回。可以让 Sheetmill 代替第一个以外的部门填写。',
  },
  handIn: { en: 'Hand in sample answers', zh: '交回示例数据' },
  answersIn: {
    en: 'Answers have come back. You can fill in the first team’s part yourself, or press “Merge into the original” now.',
    zh: '已有文件交回。您可以自己填写第一个部门的那一份，也可以现在就点“合并到原工作簿”。',
  },
  combineDone: {
    en: 'Download the table: the columns are matched, the totals are gone, and each row names its file. You can also split it from here.',
    zh: '下载看看：各列已经对齐，合计行已去除，每一行都注明了来源文件。也可以在这里接着拆分。',
  },
  listDone: {
    en: 'Now see what happens when a newer file comes. Or press Undo, to see an import taken back.',
    zh: '再看看有了新文件时会怎样。也可以点“撤销导入”，试试如何撤回。',
  },
  nextWeek: { en: 'Import next week’s file', zh: '导入下一周的文件' },
  listAgainDone: {
    en: 'Correct the marked cell below, and retry. There is nothing to clear up afterwards: only the sample list has changed.',
    zh: '修改下方标红的单元格后重试即可。试用只改动了示例名单，无需清理。',
  },
});
