import type { Status } from '#contract';
import { words } from '../i18n/words.js';
import type { Tone } from '../ui/tone.js';

export const statusNames = words({
  queued: { en: 'Queued', zh: '排队中' },
  running: { en: 'Running', zh: '处理中' },
  action_required: { en: 'Needs your answer', zh: '等待回答' },
  success: { en: 'Done', zh: '已完成' },
  partial_success: { en: 'Partly done', zh: '部分成功' },
  error: { en: 'Failed', zh: '失败' },
  interrupted: { en: 'Interrupted', zh: '已中断' },
  cancelled: { en: 'Cancelled', zh: '已取消' },
});

export const STATUS_TONES: Record<Status, Tone> = {
  queued: 'neutral',
  running: 'info',
  action_required: 'info',
  success: 'success',
  partial_success: 'warning',
  error: 'danger',
  interrupted: 'danger',
  cancelled: 'neutral',
};

export const kindNames = words({
  split: { en: 'Split', zh: '拆分' },
  import: { en: 'Import', zh: '导入' },
  undo: { en: 'Undo', zh: '撤销导入' },
  export: { en: 'Export', zh: '导出' },
});
