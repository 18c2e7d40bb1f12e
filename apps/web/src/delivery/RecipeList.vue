<script setup lang="ts">
import { ElButton, ElDialog } from 'element-plus';
import { computed, ref } from 'vue';
import SubmitForm from '../account/SubmitForm.vue';
import TextField from '../account/TextField.vue';
import { api } from '../api/client.js';
import { useAction } from '../api/useAction.js';
import { formatMoment } from '../i18n/format.js';
import { confirmed } from '../ui/confirm.js';
import DataTable from '../ui/DataTable.vue';
import { common } from '../ui/words.js';
import { recipePath, useRecipes } from './useRecipes.js';
import { t } from './words.js';

const recipes = useRecipes();
const { run } = useAction();
const renaming = ref<{ from: string; to: string }>();

const columns = computed(() => [
  { name: 'name', title: t.recipeName },
  { name: 'header', title: t.header, wideOnly: true },
  { name: 'updated_at', title: t.savedAt, wideOnly: true },
  { name: 'actions', title: common.actions, end: true },
]);

async function rename(): Promise<void> {
  if (renaming.value) await api.patch(recipePath(renaming.value.from), { name: renaming.value.to });
  renaming.value = undefined;
  await recipes.reload();
}

async function remove(name: string): Promise<void> {
  if (await confirmed({ title: t.deleteRecipe(name), text: t.deleteRecipeText, action: common.delete }))
    await run(() => api.delete(recipePath(name)).finally(recipes.reload));
}
</script>

<template>
  <section v-if="recipes.data?.length" class="card stack">
    <h2>{{ t.recipes }}</h2>
    <DataTable :label="t.recipes" :columns="columns" :rows="recipes.data">
      <template #header="{ row }"
        ><p class="soft clipped titles">{{ row.header.join(' · ') }}</p></template
      >
      <template #updated_at="{ row }">{{ formatMoment(row.updated_at) }}</template>
      <template #actions="{ row: { name } }">
        <ElButton link type="primary" :aria-label="t.renameOne(name)" @click="renaming = { from: name, to: name }">{{
          t.rename
        }}</ElButton>
        <ElButton link type="danger" :aria-label="t.deleteOne(name)" @click="remove(name)">{{
          common.delete
        }}</ElButton>
      </template>
    </DataTable>
    <ElDialog
      :model-value="Boolean(renaming)"
      :title="t.rename"
      width="420px"
      align-center
      @close="renaming = undefined"
    >
      <SubmitForm v-if="renaming" :action="t.save" :send="rename">
        <TextField v-model="renaming.to" :label="t.recipeName" maxlength="100" />
      </SubmitForm>
    </ElDialog>
  </section>
</template>

<style scoped>
.titles {
  max-width: 420px;
}
</style>
