<script setup lang="ts">
import { Edit, Lock } from '@element-plus/icons-vue';
import { ElButton, ElDialog } from 'element-plus';
import { ref } from 'vue';
import { RouterLink } from 'vue-router';
import type { Dataset, DatasetRules } from '#contract';
import { api } from '../../api/client.js';
import { useLoad } from '../../api/useLoad.js';
import LoadState from '../../ui/LoadState.vue';
import AccessForm from './AccessForm.vue';
import { t } from './words.js';

const props = defineProps<{ dataset: Dataset }>();

const rules = useLoad(() => api.get<DatasetRules>(`/admin/datasets/${props.dataset.name}/access`));
const changing = ref(false);
const who = (names: string[] | null, anyone: string): string => (names ? names.join(', ') || t.adminsOnly : anyone);

async function saved(): Promise<void> {
  await rules.reload();
  changing.value = false;
}
</script>

<template>
  <section class="card stack" :aria-label="dataset.title">
    <div>
      <h2>
        <RouterLink :to="`/datasets/${dataset.name}`">{{ dataset.title }}</RouterLink>
      </h2>
      <p class="soft small">{{ dataset.name }} · {{ t.fieldCount(dataset.fields.length) }}</p>
    </div>
    <LoadState v-slot="{ data }" :load="rules">
      <dl>
        <dt class="soft">{{ t.read }}</dt>
        <dd>{{ who(data.read, t.everyone) }}</dd>
        <dt class="soft">{{ t.import }}</dt>
        <dd>{{ who(data.import, t.everyReader) }}</dd>
      </dl>
      <div class="cluster">
        <ElButton :icon="Lock" @click="changing = true">{{ t.limitAccess }}</ElButton>
        <ElButton :icon="Edit" :tag="RouterLink" :to="`/admin/datasets/${dataset.name}/fields`">{{
          t.editFields
        }}</ElButton>
      </div>
      <ElDialog v-model="changing" :title="t.accessTo(dataset.title)" width="480" append-to-body destroy-on-close>
        <AccessForm :dataset="dataset.name" :rules="data" @saved="saved" @cancel="changing = false" />
      </ElDialog>
    </LoadState>
  </section>
</template>

<style scoped>
h2 a {
  color: inherit;
  text-decoration: none;
}
h2 a:hover {
  color: var(--accent);
}
dl {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 6px 20px;
}
dd {
  overflow-wrap: anywhere;
}
</style>
