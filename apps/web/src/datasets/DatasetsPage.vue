<script setup lang="ts">
import { ArrowRight, Coin, Plus } from '@element-plus/icons-vue';
import { ElButton, ElIcon } from 'element-plus';
import { RouterLink } from 'vue-router';
import { useLoad } from '../api/useLoad.js';
import { useMe } from '../api/useMe.js';
import EmptyState from '../ui/EmptyState.vue';
import IconBadge from '../ui/IconBadge.vue';
import LoadState from '../ui/LoadState.vue';
import PageHeading from '../ui/PageHeading.vue';
import { listDatasets } from './labels.js';
import { t } from './words.js';

const { isAdmin } = useMe();
const FIELDS_SHOWN = 8;
const datasets = useLoad(listDatasets);
</script>

<template>
  <PageHeading :title="t.title" :lead="t.lead">
    <ElButton v-if="isAdmin" :icon="Plus" :tag="RouterLink" to="/admin/datasets/new">{{ t.define }}</ElButton>
  </PageHeading>
  <LoadState v-slot="{ data }" :load="datasets">
    <ul v-if="data.length > 0" class="bare-list datasets">
      <li v-for="{ name, title, description, fields, can_import } in data" :key="name">
        <RouterLink class="card stack" :to="`/datasets/${name}`">
          <div class="head">
            <IconBadge :icon="Coin" tone="success" />
            <div>
              <h2>{{ title }}</h2>
              <p class="soft">{{ can_import ? description : t.readOnly }}</p>
            </div>
            <ElIcon class="soft" aria-hidden="true"><ArrowRight /></ElIcon>
          </div>
          <p class="cluster soft small fields">
            <span v-for="field in fields.slice(0, FIELDS_SHOWN)" :key="field.name">{{ field.label }}</span>
            <span v-if="fields.length > FIELDS_SHOWN">+{{ fields.length - FIELDS_SHOWN }}</span>
          </p>
        </RouterLink>
      </li>
    </ul>
    <EmptyState v-else :icon="Coin" :title="t.noDatasets" :text="t.noDatasetsText" />
  </LoadState>
</template>

<style scoped>
.datasets {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(400px, 100%), 1fr));
  gap: 16px;
}
a {
  height: 100%;
  color: inherit;
  text-decoration: none;
  transition: border-color 0.15s;
}
a:hover {
  border-color: var(--accent);
}
.head {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr) auto;
  align-items: center;
  gap: 14px;
}
.fields {
  gap: 6px;
}
.fields span {
  padding: 1px 8px;
  border-radius: 6px;
  background: var(--sunken);
}
</style>
