<script setup lang="ts">
import type { Dataset } from '#contract';
import { api } from '../../api/client.js';
import { useLoad } from '../../api/useLoad.js';
import LoadState from '../../ui/LoadState.vue';
import PageHeading from '../../ui/PageHeading.vue';
import SchemaForm from './SchemaForm.vue';
import { t } from './words.js';

const props = defineProps<{ name: string }>();
const dataset = useLoad(() => api.getVersioned<Dataset>(`/datasets/${encodeURIComponent(props.name)}`));
</script>

<template>
  <PageHeading :title="dataset.data?.body.title ?? t.fields" :lead="t.extendLead" />
  <LoadState v-slot="{ data }" :load="dataset">
    <SchemaForm :name="name" :schema="data.body.schema" :version="data.version" />
  </LoadState>
</template>
