<script setup lang="ts">
import { Edit, Lock } from '@element-plus/icons-vue';
import { ElButton, ElDialog } from 'element-plus';
import { onMounted, ref, shallowRef, useTemplateRef } from 'vue';
import { RouterLink, useRouter } from 'vue-router';
import type { Dataset, DatasetRules } from '#contract';
import { api, type Versioned } from '../../api/client.js';
import { useAction } from '../../api/useAction.js';
import { useLoad } from '../../api/useLoad.js';
import LoadState from '../../ui/LoadState.vue';
import AccessForm from './AccessForm.vue';
import { whoMay } from './rules.js';
import { t } from './words.js';

const props = defineProps<{ dataset: Dataset }>();

const path = `/admin/datasets/${props.dataset.name}/access`;
const rules = useLoad(() => api.get<DatasetRules>(path));
const { busy, run } = useAction();
const changing = ref(false);
const loaded = shallowRef<Versioned<DatasetRules>>();

// The list that was just saved may be far down, and importing into it comes next.
const heading = useTemplateRef('heading');
const { saved } = useRouter().options.history.state;
onMounted(() => saved === props.dataset.name && heading.value?.querySelector('a')?.focus());

/** The card may have been on screen for hours, so the form starts from what is stored now. */
async function change(): Promise<void> {
  loaded.value = undefined;
  loaded.value = await api.getVersioned<DatasetRules>(path);
  rules.data = loaded.value.body;
  changing.value = true;
}
</script>

<template>
  <section class="card stack" :aria-label="dataset.title">
    <div>
      <h2 ref="heading">
        <RouterLink :to="`/datasets/${dataset.name}`">{{ dataset.title }}</RouterLink>
      </h2>
      <p class="soft small">{{ dataset.name }} · {{ t.fieldCount(dataset.fields.length) }}</p>
    </div>
    <LoadState v-slot="{ data }" :load="rules">
      <dl>
        <dt class="soft">{{ t.read }}</dt>
        <dd>{{ whoMay('read', data) }}</dd>
        <dt class="soft">{{ t.import }}</dt>
        <dd>{{ whoMay('import', data) }}</dd>
      </dl>
      <div class="cluster">
        <ElButton :icon="Lock" :loading="busy" @click="run(change)">{{ t.limitAccess }}</ElButton>
        <ElButton :icon="Edit" :tag="RouterLink" :to="`/admin/datasets/${dataset.name}/fields`">{{
          t.editFields
        }}</ElButton>
      </div>
      <ElDialog
        v-model="changing"
        :title="t.accessTo(dataset.title)"
        width="480"
        append-to-body
        destroy-on-close
        @close="rules.reload"
      >
        <AccessForm v-if="loaded" :path="path" :loaded="loaded" @close="changing = false" />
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
