import { ElMessageBox } from 'element-plus';
import { watch } from 'vue';
import { onAccessChange, useMe } from '../api/useMe.js';
import { common } from './words.js';

let decline: (() => void) | undefined;

/** A question may quote a record, so it goes when the access does. */
function withdraw(): void {
  ElMessageBox.close();
  decline?.();
}
onAccessChange(({ lost }) => lost && withdraw());
watch(useMe().me, (me) => me === null && withdraw());

/** Asks before something that cannot be taken back. `action` is the button's word, such as "Delete". */
export const confirmed = (question: { title: string; text: string; action: string }): Promise<boolean> =>
  new Promise((resolve) => {
    decline = () => resolve(false);
    ElMessageBox.confirm(question.text, question.title, {
      confirmButtonText: question.action,
      confirmButtonType: 'danger',
      cancelButtonText: common.cancel,
      showClose: false,
      autofocus: false, // else Enter, pressed once too often, would confirm
    }).then(() => resolve(true), decline);
  });
