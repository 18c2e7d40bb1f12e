<script setup lang="ts">
import { ElCheckbox, ElFormItem, ElInputNumber, ElOption, ElRadio, ElRadioGroup, ElSelect } from 'element-plus';
import type { Preview, Task } from '#contract';
import { computed } from 'vue';
import type { Answer } from '../tasks/commands.js';
import { optionName, optionNames, optionValue } from '../tasks/option-names.js';
import { t as questionWords } from '../tasks/questions/words.js';
import MoreOptions from '../ui/MoreOptions.vue';
import TableBounds from '../ui/sheet/TableBounds.vue';
import ToneNote from '../ui/ToneNote.vue';
import { type Choices, choicesUnderMore } from './choices.js';
import type { NameSource } from './name-example.js';
import NameTemplate from './NameTemplate.vue';
import { t } from './words.js';

const props = defineProps<{ task: Task; preview: Preview; names: NameSource; busy: boolean }>();
const emit = defineEmits<{ revise: [answer: Answer] }>();
const choices = defineModel<Choices>({ required: true });

/** A choice that is kept from an earlier split, or folded away, must not work unseen. */
const inForce = computed(() =>
  choicesUnderMore(choices.value, props.task.options).map(([option, value]) =>
    questionWords.answered(optionName(option), optionValue(option, value)),
  ),
);
</script>

<template>
  <!-- Not behind "More": nobody should find out afterwards that their other sheets were left out. -->
  <ElFormItem v-if="preview.sheets.length > 1" :label="optionNames.other_sheets">
    <ElSelect v-model="choices.other_sheets">
      <ElOption value="drop" :label="t.dropSheets" />
      <ElOption value="split" :label="t.splitSheets" :disabled="Boolean(choices.rows_per_file)" />
      <ElOption value="keep" :label="t.keepSheets" />
    </ElSelect>
  </ElFormItem>

  <MoreOptions :label="t.moreOptions">
    <ElFormItem :label="optionNames.output">
      <ElRadioGroup v-model="choices.output">
        <ElRadio value="files">{{ t.asFiles }}</ElRadio>
        <ElRadio value="sheets">{{ t.asSheets }}</ElRadio>
      </ElRadioGroup>
    </ElFormItem>
    <NameTemplate
      v-model:name="choices.name_template"
      v-model:folder="choices.folder_template"
      :source="names"
      :choices="choices"
    />
    <ElFormItem :label="t.bySize">
      <ElInputNumber v-model="choices.rows_per_file" :min="1" :precision="0" :controls="false" align="left" />
    </ElFormItem>
    <TableBounds :options="task.options" :file-name="task.file_name" :busy="busy" @revise="emit('revise', $event)" />
    <ElCheckbox v-model="choices.footer" true-value="keep" false-value="drop">{{ t.keepFooter }}</ElCheckbox>
  </MoreOptions>
  <ToneNote v-if="inForce.length > 0" tone="info" class="small">
    <p>{{ t.setUnderMore }}</p>
    <p v-for="line in inForce" :key="line">{{ line }}</p>
  </ToneNote>
</template>
