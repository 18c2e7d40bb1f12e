import type { Task } from '#contract';
import { words } from '../i18n/words.js';
import { offerToOpen, type Step } from '../start/step.js';

const t = words({
  correct: {
    en: 'Correct any failed rows that are left below, or look at the list.',
    zh: '修正下方仍然失败的行，或查看名单。',
  },
  look: { en: 'Look at the list as it is now.', zh: '看看名单现在的样子。' },
  editExport: {
    en: 'You can edit this file, and import it again with “Update existing records”.',
    zh: '可以修改此文件，再勾选“更新已有记录”重新导入。',
  },
  openList: { en: 'Open the list', zh: '打开名单' },
});

/** An export of the history has no list. */
const toList = (text: string, { options: { dataset } }: Task): Step | undefined =>
  typeof dataset === 'string' ? { text, offers: [offerToOpen(t.openList, `/datasets/${dataset}`)] } : undefined;

export const stepAfterImport = (task: Task): Step | undefined =>
  toList(task.result?.failure_count ? t.correct : t.look, task);
export const stepAfterUndo = (task: Task): Step | undefined => toList(t.look, task);
export const stepAfterExport = (task: Task): Step | undefined => toList(t.editExport, task);
