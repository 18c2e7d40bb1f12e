<script setup lang="ts">
import { RouterLink } from 'vue-router';
import type { Overview } from '#contract';
import { wordFor } from '../../i18n/words.js';
import { errorNames } from '../words.js';
import { t } from './words.js';

defineProps<{ errors: Overview['errors']; from: string }>();
</script>

<template>
  <section class="card stack">
    <h2>{{ t.errors }}</h2>
    <p v-if="errors.length === 0" class="soft">{{ t.noErrors }}</p>
    <ol v-else class="stack bare-list">
      <li v-for="{ code, tasks, latest_message } in errors" :key="code" class="stack">
        <div class="cluster spread">
          <RouterLink :to="{ path: '/admin/tasks', query: { error_code: code, from } }">{{
            wordFor(errorNames, code)
          }}</RouterLink>
          <span class="figures">{{ t.tasks(tasks) }}</span>
        </div>
        <div class="track"><i class="fill-danger" :style="{ width: `${(100 * tasks) / errors[0].tasks}%` }" /></div>
        <p class="soft small clipped" :title="latest_message">{{ latest_message }}</p>
      </li>
    </ol>
  </section>
</template>

<style scoped src="./fills.css"></style>
<style scoped>
li.stack {
  gap: 5px;
}
a {
  font-weight: 550;
  text-decoration: none;
}
a:hover {
  text-decoration: underline;
}
</style>
