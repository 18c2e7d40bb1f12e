<script setup lang="ts">
import { Plus } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { RouterLink } from 'vue-router';
import { useLoad } from '../../api/useLoad.js';
import { listDatasets } from '../../datasets/labels.js';
import LoadState from '../../ui/LoadState.vue';
import PageHeading from '../../ui/PageHeading.vue';
import { sections } from '../words.js';
import DatasetCard from './DatasetCard.vue';
import { t } from './words.js';

const datasets = useLoad(listDatasets);
</script>

<template>
  <PageHeading :title="sections.datasets" :lead="t.lead">
    <ElButton type="primary" :icon="Plus" :tag="RouterLink" to="/admin/datasets/new">{{ t.define }}</ElButton>
  </PageHeading>
  <LoadState v-slot="{ data }" :load="datasets">
    <div class="datasets"><DatasetCard v-for="dataset in data" :key="dataset.name" :dataset="dataset" /></div>
  </LoadState>
</template>

<style scoped>
.datasets {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(400px, 100%), 1fr));
  gap: 16px;
}
</style>
