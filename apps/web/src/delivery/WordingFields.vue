<script setup lang="ts">
import { ElButton, ElRadio, ElRadioGroup } from 'element-plus';
import { nextTick } from 'vue';
import type { MailDraft, MailWording } from '#contract';
import TextField from '../account/TextField.vue';
import { placeholderNames } from '../split/words.js';
import { vArrows } from '../ui/arrows.js';
import { t } from './words.js';

type Part = 'subject' | 'body';

defineProps<{ draft: MailDraft }>();
const wording = defineModel<Required<MailWording>>({ required: true });

let last: { part: Part; box?: HTMLInputElement } = { part: 'body' };
const remember = (part: Part, { target }: FocusEvent): void => void (last = { part, box: target as HTMLInputElement });

/** A column's title explains itself. The other names are English, so their meaning stands beside them. */
function labelOf(name: string): string {
  const meanings = new Map(Object.entries({ ...placeholderNames, link: t.privateLink }));
  return meanings.has(name) ? `${meanings.get(name)} {${name}}` : `{${name}}`;
}

/** At the caret of the field that had it last. A link goes only into the text. */
async function insert(name: string): Promise<void> {
  const { part, box } = name === 'link' && last.part !== 'body' ? { part: 'body' as const, box: undefined } : last;
  const typed = wording.value[part];
  const before = `${typed.slice(0, box?.selectionStart ?? typed.length)}{${name}}`;
  wording.value[part] = before + typed.slice(box?.selectionEnd ?? typed.length);
  await nextTick();
  box?.focus();
  box?.setSelectionRange(before.length, before.length);
}
</script>

<template>
  <TextField
    v-model="wording.subject"
    :label="t.subject"
    maxlength="300"
    pattern=".*\S.*"
    autofocus
    @focus="remember('subject', $event)"
  />
  <TextField
    v-model="wording.body"
    :label="t.body"
    type="textarea"
    :rows="6"
    :required="false"
    maxlength="10000"
    @focus="remember('body', $event)"
  />
  <div v-arrows class="cluster placeholders" role="group" :aria-label="t.placeholders">
    <span class="soft small">{{ t.placeholders }}</span>
    <ElButton
      v-for="name in [...draft.placeholders, ...(draft.can_link ? ['link'] : [])]"
      :key="name"
      size="small"
      @click="insert(name)"
    >
      {{ labelOf(name) }}
    </ElButton>
  </div>
  <div>
    <ElRadioGroup v-model="wording.attach" :aria-label="t.delivery">
      <ElRadio :value="false" :disabled="!draft.can_link">{{ t.asLink }}</ElRadio>
      <ElRadio :value="true">{{ t.asAttachment }}</ElRadio>
    </ElRadioGroup>
    <p class="soft small">{{ draft.can_link ? t.linkMerits : t.noPublicUrl }}</p>
  </div>
</template>

<style scoped>
.placeholders {
  max-height: 120px;
  overflow-y: auto;
}
</style>
