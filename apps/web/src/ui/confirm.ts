import { ElMessageBox } from 'element-plus';
import { common } from './words.js';

/** Asks before something that cannot be taken back. `action` is the button's word, such as "Delete". */
export const confirmed = (question: { title: string; text: string; action: string }): Promise<boolean> =>
  ElMessageBox.confirm(question.text, question.title, {
    confirmButtonText: question.action,
    confirmButtonType: 'danger',
    cancelButtonText: common.cancel,
    showClose: false,
  }).then(
    () => true,
    () => false,
  );
