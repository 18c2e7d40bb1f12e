import { figure } from '#contract';
import { words } from '../i18n/words.js';

/** Words that many pages use. */
export const common = words({
  cancel: { en: 'Cancel', zh: '取消' },
  close: { en: 'Close', zh: '关闭' },
  delete: { en: 'Delete', zh: '删除' },
  download: { en: 'Download', zh: '下载' },
  continue: { en: 'Continue', zh: '继续' },
  tryAgain: { en: 'Try again', zh: '重试' },
  loading: { en: 'Loading', zh: '正在加载' },
  loadFailed: { en: 'This could not be loaded', zh: '加载失败' },
  notFound: { en: 'Nothing here', zh: '找不到该内容' },
  actions: { en: 'Actions', zh: '操作' },
  yes: { en: 'Yes', zh: '是' },
  no: { en: 'No', zh: '否' },
  blank: { en: '(blank)', zh: '(空白)' },
  range: (first: number, last: number, total: string) => ({
    en: `${figure(first)}–${figure(last)} of ${total}`,
    zh: `第 ${figure(first)}–${figure(last)} 条，共 ${total} 条`,
  }),
});
