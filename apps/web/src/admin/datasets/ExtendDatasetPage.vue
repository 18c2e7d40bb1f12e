<script setup lang="ts">
import type { Dataset } from '#contract';
import { api } from '../../api/client.js';
import { useLoad } from '../../api/useLoad.js';
import LoadState from '../../ui/LoadState.vue';
import PageHeading from '../../ui/PageHeading.vue';
import SchemaForm from './SchemaForm.vue';
import { t } from './words.js';

const props = defineProps<{ name: string }>();
const dataset = useLoad(() => api.get<Dataset>(`/datasets/${encodeURIComponent(props.name)}`));
</script>

<template>
  <PageHeading :title="dataset.data?.title ?? t.fields" :lead="t.extendLead" />
  <LoadState v-slot="{ data }" :load="dataset">
    <SchemaForm :name="data.name" :schema="data.schema" />
  </LoadState>
</template>
