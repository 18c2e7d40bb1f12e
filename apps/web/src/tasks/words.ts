import { counted, figure } from '#contract';
import { words } from '../i18n/words.js';

export const t = words({
  tray: { en: 'Active tasks', zh: '进行中的任务' },
  trayCount: (count: number) => ({ en: `Active tasks: ${figure(count)}`, zh: `进行中的任务：${figure(count)} 个` }),
  trayEmpty: { en: 'Nothing is running just now.', zh: '当前没有进行中的任务。' },
  allTasks: { en: 'See all tasks', zh: '查看全部任务' },
  offerNotification: { en: 'Notify me when it ends', zh: '结束时通知我' },
  open: { en: 'Open', zh: '查看' },
  answer: { en: 'Answer', zh: '去回答' },
  seeFailures: { en: 'See the failed rows', zh: '查看失败的行' },
  allImported: (count: number) => ({
    en: count === 1 ? '1 row imported' : `All ${figure(count)} imported`,
    zh: `${figure(count)} 行已全部导入`,
  }),
  someImported: (good: number, bad: number) => ({
    en: `${figure(good)} imported, ${figure(bad)} failed`,
    zh: `已导入 ${figure(good)} 行，失败 ${figure(bad)} 行`,
  }),

  uploading: { en: 'Uploading', zh: '正在上传' },
  progress: (done: string, total: string) => ({ en: `${done} of ${total}`, zh: `${done} / ${total}` }),
  timeLeft: (time: string) => ({ en: `about ${time} left in this step`, zh: `本步骤还需约 ${time}` }),
  mayLeave: {
    en: 'You can leave or reload this page: the work goes on.',
    zh: '您可以离开或刷新此页面，任务会继续进行。',
  },
  retry: { en: 'Retry', zh: '重试' },
  details: { en: 'Details', zh: '详情' },
  warnings: (count: number) => ({ en: `${counted(count, 'thing')} to know`, zh: `${figure(count)} 条提示` }),
  expires: (when: string) => ({ en: `Kept on the server until ${when}`, zh: `文件保留至 ${when}` }),
  expired: { en: 'This task’s files have expired or were deleted.', zh: '该任务的文件已过期或已删除。' },
  deleteFiles: { en: 'Delete now', zh: '立即删除' },
  deleteFilesTitle: { en: 'Delete this task’s files?', zh: '删除该任务的文件？' },
  deleteFilesText: {
    en: 'The upload and its results are removed from the server, and the task can no longer be retried or undone. Imported records stay.',
    zh: '上传的文件及其结果将从服务器删除，之后无法再重试或撤销该任务。已导入的记录不受影响。',
  },

  history: { en: 'History', zh: '历史任务' },
  historyLead: { en: 'All your tasks, newest first.', zh: '您的全部任务，最新的排在最前。' },
  searchFiles: { en: 'Search by file name', zh: '按文件名搜索' },
  anyKind: { en: 'All kinds', zh: '全部类型' },
  anyStatus: { en: 'All statuses', zh: '全部状态' },
  file: { en: 'File', zh: '文件' },
  kind: { en: 'Kind', zh: '类型' },
  status: { en: 'Status', zh: '状态' },
  outcome: { en: 'Outcome', zh: '结果' },
  created: { en: 'Created', zh: '创建时间' },
  noTasks: { en: 'No tasks yet', zh: '还没有任务' },
  noTasksText: { en: 'Each split and import that you start is listed here.', zh: '您发起的拆分和导入都会列在这里。' },
  noMatch: { en: 'No task matches', zh: '没有符合条件的任务' },
  startSplit: { en: 'Split a workbook', zh: '拆分工作簿' },

  timeline: { en: 'Timeline', zh: '时间线' },
  owner: { en: 'Started by', zh: '发起人' },
  follows: { en: 'Follows', zh: '来源' },
  earlierTask: { en: 'An earlier task', zh: '之前的任务' },
  took: { en: 'Took', zh: '用时' },
  errorCode: { en: 'Error code', zh: '错误代码' },
  taskId: { en: 'Task ID', zh: '任务编号' },
  attempt: (attempt: number) => ({ en: `run ${attempt}`, zh: `第 ${attempt} 次运行` }),
});
