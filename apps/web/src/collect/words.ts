import { counted, figure } from '#contract';
import { words } from '../i18n/words.js';

export const returnStates = words({
  returned: { en: 'Returned', zh: '已交回' },
  problems: { en: 'With problems', zh: '有问题' },
  missing: { en: 'Not returned', zh: '未交回' },
  late: { en: 'Late', zh: '已逾期' },
});

export const t = words({
  fillIn: { en: 'Columns for recipients to fill in', zh: '请接收人填写的列' },
  none: { en: 'None', zh: '无' },
  chooseColumns: { en: 'Choose one or more', zh: '请选择一列或多列' },
  fillInNeeded: {
    en: 'To collect answers, choose at least one. It may be empty, but needs a title in your sheet.',
    zh: '收集填报至少要选一列。该列可以是空的，但在表格中要有标题。',
  },
  fillInText: {
    en: 'Their cells are marked. What comes back is checked, and merged into this workbook.',
    zh: '这些单元格会被标出。交回的文件经检查后可合并回此工作簿。',
  },

  round: { en: 'Returns', zh: '回收' },
  dueOn: (day: string) => ({ en: `Due on ${day}.`, zh: `截止日期：${day}。` }),
  isClosed: { en: 'Closed.', zh: '已结束。' },
  keptUntil: (moment: string) => ({
    en: `The workbook, its links and its returns are kept until ${moment}.`,
    zh: `工作簿、链接和交回的文件将保留至 ${moment}。`,
  }),
  merge: { en: 'Merge into the original', zh: '合并到原工作簿' },
  remind: (count: number) => ({ en: `Remind ${figure(count)} missing`, zh: `提醒未交回的 ${figure(count)} 人` }),
  unaddressed: (count: number) => ({
    en: `${figure(count)} of the missing ${count === 1 ? 'has' : 'have'} no address for a reminder. You can enter one under Recipients, with Manage.`,
    zh: `未交回的人中有 ${figure(count)} 人没有邮箱，无法用邮件提醒。可在“收件人”中点“管理”补填。`,
  }),
  reminderSubject: { en: 'Reminder: {file} - {key}', zh: '提醒：{file} - {key}' },
  reminderBody: (day: string) => ({
    en: `We have not had your file back yet. Please fill it in and hand it in${day && ` by ${day}`}.`,
    zh: `我们还没有收到您的文件。请填写后${day && `于 ${day} 前`}提交。`,
  }),
  extend: { en: 'Extend', zh: '延期' },
  reopen: { en: 'Reopen', zh: '重新开启' },
  newDueDate: { en: 'New due date', zh: '新的截止日期' },
  save: { en: 'Save', zh: '保存' },
  closeRound: { en: 'Close the round', zh: '结束回收' },
  closeText: {
    en: 'No more files can be handed in, and everything is then kept only as long as any other result. You can still merge until then, or reopen the round.',
    zh: '结束后不能再提交文件，所有内容只按普通结果的期限保留。在此之前仍可合并，也可重新开启。',
  },
  dropReturns: { en: 'Drop returned files here, under any names', zh: '将交回的文件拖到这里，文件名不限' },
  uploadingReturn: (number: number, count: number) => ({
    en: `Uploading ${figure(number)} of ${figure(count)}`,
    zh: `正在上传第 ${figure(number)} 个，共 ${figure(count)} 个`,
  }),
  handedIn: { en: 'Files handed in', zh: '已提交的文件' },
  toRound: { en: 'Back to the split', zh: '返回拆分任务' },
  asHandedIn: { en: 'Download as handed in', zh: '下载提交的原文件' },

  findings: { en: 'What was found', zh: '检查结果' },
  place: (row: number | null, column: string) => ({
    en: [row && `Row ${row}`, column && `${row ? 'column' : 'Column'} ${column}`].filter(Boolean).join(', '),
    zh: [row && `第 ${row} 行`, column && `${column} 列`].filter(Boolean).join('，'),
  }),
  problem: { en: 'Problem', zh: '问题' },
  note: { en: 'Note', zh: '提示' },

  cellsChanged: { en: 'Cells to change', zh: '将更改的单元格' },
  missingNames: { en: 'Not returned yet', zh: '尚未交回' },
  problemsOf: (who: string, count: number) => ({
    en: `${who}: ${counted(count, 'problem')}`,
    zh: `${who}：${figure(count)} 个问题`,
  }),
  addedRows: { en: 'Rows that recipients added', zh: '接收人新增的行' },
  appendAll: (count: number) => ({ en: `Append all ${figure(count)}`, zh: `全部加入（${figure(count)} 行）` }),
  firstChanges: (shown: number, all: number) => ({
    en: shown < all ? `The first ${figure(shown)} changes` : 'Changes',
    zh: shown < all ? `前 ${figure(shown)} 项更改` : '更改',
  }),
  downloadMerged: { en: 'Download the workbook', zh: '下载工作簿' },
  changeLog: { en: 'Change log', zh: '更改记录' },
  downloadLog: { en: 'Download the change log', zh: '下载更改记录' },
  who: { en: 'Who', zh: '填写人' },
  when: { en: 'When', zh: '时间' },
  cell: { en: 'Cell', zh: '单元格' },
  old: { en: 'Old value', zh: '原值' },
  new: { en: 'New value', zh: '新值' },

  handIn: { en: 'Hand it back', zh: '交回文件' },
  handInText: {
    en: 'Fill in the yellow cells, save the file, and choose it here.',
    zh: '请填写黄色单元格，保存后在此选择该文件。',
  },
  chooseFilled: { en: 'Choose the filled-in file', zh: '选择填好的文件' },
  chooseAgain: { en: 'Hand in a newer file', zh: '重新提交' },
  uploading: { en: 'Uploading…', zh: '正在上传…' },
  password: { en: 'The file’s password', zh: '文件的密码' },
  roundClosed: { en: 'The sender takes no more files.', zh: '发送人已结束回收。' },
  usedUp: {
    en: 'This link takes no more files. Give yours to the sender.',
    zh: '此链接的提交次数已用完，请把文件直接交给发送人。',
  },
  tooLarge: (limit: string) => ({
    en: `This link takes files of up to ${limit}.`,
    zh: `此链接只接收不超过 ${limit} 的文件。`,
  }),
});
