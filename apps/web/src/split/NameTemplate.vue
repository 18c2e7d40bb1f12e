<script setup lang="ts">
import { ElButton, ElFormItem, ElInput, ElOption, ElSelect } from 'element-plus';
import { computed, ref } from 'vue';
import { optionNames } from '../tasks/option-names.js';
import ToneNote from '../ui/ToneNote.vue';
import type { Choices } from './choices.js';
import { mayLengthen, nameExample, type NameSource } from './name-example.js';
import { placeholderNames, t } from './words.js';

const props = defineProps<{ source: NameSource; choices: Choices }>();
const name = defineModel<string>('name', { required: true });
const folder = defineModel<string>('folder', { required: true });
const asFiles = computed(() => props.choices.output === 'files');
const example = computed(() => nameExample(props.source, props.choices));

const isInFolder = ref(false);

function add(placeholder: string): void {
  const [template, between] = isInFolder.value && asFiles.value ? [folder, '/'] : [name, ' '];
  template.value = [template.value, `{${placeholder}}`].filter(Boolean).join(between);
}
</script>

<template>
  <div class="stack naming">
    <ElFormItem :label="asFiles ? optionNames.name_template : t.sheetNames">
      <ElInput v-model="name" maxlength="200" placeholder="{key}" @focus="isInFolder = false" />
    </ElFormItem>
    <ElFormItem v-if="asFiles" :label="optionNames.folder_template">
      <ElInput v-model="folder" maxlength="200" :placeholder="t.noFolders" @focus="isInFolder = true" />
    </ElFormItem>
    <div class="cluster">
      <ElButton
        v-for="(label, placeholder) in placeholderNames"
        :key="placeholder"
        size="small"
        :aria-label="t.insert(label)"
        @click="add(placeholder)"
      >
        {{ label }}
      </ElButton>
      <ElSelect size="small" :placeholder="t.aColumn" :aria-label="t.insert(t.aColumn)" @change="add">
        <ElOption
          v-for="{ value, letter, title } in source.action.columns"
          :key="letter"
          :value="value"
          :label="title || letter"
        />
      </ElSelect>
    </div>
    <ToneNote v-if="example.unknown" tone="warning" class="small">{{ t.unknownPlaceholder(example.unknown) }}</ToneNote>
    <div v-else-if="example.name" class="soft small">
      <p>{{ t.example(example.name) }}</p>
      <p v-if="mayLengthen(source, choices)">{{ t.moreDigits }}</p>
    </div>
  </div>
</template>

<style scoped>
.naming {
  gap: 6px;
}
.cluster {
  gap: 4px;
}
.el-button {
  padding-inline: 8px;
}
.el-select {
  width: 110px;
}
</style>
