import type { Task } from '#contract';
import { api } from '../api/client.js';
import { useMe } from '../api/useMe.js';
import { words } from '../i18n/words.js';
import { type Purpose, PURPOSES } from '../start/purposes.js';
import type { Offer, Step } from '../start/step.js';
import { purposeWords } from '../start/words.js';
import { started } from '../tasks/commands.js';
import { COLUMN_UNCHOSEN } from './choices.js';

const t = words({
  handOut: {
    en: 'Give each person their part, under Recipients. Once answers have come back, merge them.',
    zh: '在“收件人”中把每一份交给对应的人。文件交回后，再合并到原工作簿。',
  },
  send: {
    en: 'Send the parts by mail, or download their links and pass those on yourself.',
    zh: '用邮件发出各份，或下载全部链接后自行转发。',
  },
  goOn: { en: 'Do more with the same file, without another upload.', zh: '用同一个文件继续，无需再次上传。' },
});

/** Addresses and columns to fill in shape the parts, so the file is split anew. */
const splitFor = ({ task_id }: Task, purpose: Purpose): Offer => ({
  label: purposeWords[purpose].name,
  icon: PURPOSES[purpose].icon,
  async take(router) {
    await started(api.post(`/tasks/${task_id}/retry`, { options: { ...COLUMN_UNCHOSEN, output: null } }));
    await router.push(PURPOSES[purpose].path);
  },
});

export function stepAfterSplit(task: Task, purpose?: Purpose): Step | undefined {
  const { fill_in, email_column, password_column } = task.options;
  if (fill_in) return { text: t.handOut };
  if (email_column || password_column || purpose === 'send') return { text: t.send };
  // An admin's retry would be the owner's task, and not show on the admin's page.
  if (task.created_by !== useMe().me.value?.name) return undefined;
  return { text: t.goOn, offers: [splitFor(task, 'send'), splitFor(task, 'collect')] };
}
