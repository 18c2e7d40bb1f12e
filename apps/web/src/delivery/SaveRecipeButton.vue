<script setup lang="ts">
import { Collection } from '@element-plus/icons-vue';
import { ElButton, ElDialog } from 'element-plus';
import { computed, ref, useTemplateRef } from 'vue';
import type { SplitOptions, Task } from '#contract';
import SubmitForm from '../account/SubmitForm.vue';
import TextField from '../account/TextField.vue';
import { api } from '../api/client.js';
import { notify } from '../ui/notices.js';
import { recipePath, useRecipes } from './useRecipes.js';
import { t } from './words.js';

const props = defineProps<{ task: Task }>();
const recipes = useRecipes();
const open = ref(false);
const name = ref(
  (props.task.options as SplitOptions).recipe ?? props.task.file_name?.replace(/\.\w+$/, '').slice(0, 100) ?? '',
);
const replaces = computed(() => recipes.data?.some((recipe) => recipe.name === name.value.trim()));

const field = useTemplateRef('field');
const focusName = (): void => (field.value?.$el as HTMLElement | undefined)?.querySelector('input')?.focus();

async function save(): Promise<void> {
  await api.put(recipePath(name.value.trim()), { task_id: props.task.task_id });
  open.value = false;
  notify({ tone: 'success', title: t.recipeSaved(name.value.trim()) });
  await recipes.reload();
}
</script>

<template>
  <ElButton :icon="Collection" @click="open = true">{{ t.saveRecipe }}</ElButton>
  <ElDialog
    v-model="open"
    :title="t.saveRecipe"
    width="460px"
    align-center
    append-to-body
    destroy-on-close
    @opened="focusName"
  >
    <SubmitForm :action="t.save" :send="save">
      <p class="soft">{{ t.recipeLead }}</p>
      <TextField
        ref="field"
        v-model="name"
        :label="t.recipeName"
        :hint="replaces ? t.replacesRecipe : undefined"
        maxlength="100"
        pattern=".*[^.\s].*"
      />
    </SubmitForm>
  </ElDialog>
</template>
