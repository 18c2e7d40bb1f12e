<script setup lang="ts">
import { Search } from '@element-plus/icons-vue';
import { watchDebounced } from '@vueuse/core';
import { ElInput } from 'element-plus';
import { ref, watch } from 'vue';

defineProps<{ label: string }>();
const query = defineModel<string>({ required: true });

const typed = ref(query.value);
/** Also on Enter and on leaving the box, so that the next action goes by what was typed. */
const search = (): void => void (query.value = typed.value.trim());
watchDebounced(typed, search, { debounce: 250 });
watch(query, () => query.value !== typed.value.trim() && (typed.value = query.value));
</script>

<template>
  <div class="search">
    <ElInput
      v-model="typed"
      :aria-label="label"
      :placeholder="label"
      :prefix-icon="Search"
      maxlength="200"
      clearable
      @change="search"
    />
  </div>
</template>

<style scoped>
.search {
  flex: 0 1 300px;
}
@media (max-width: 640px) {
  .search {
    flex-grow: 1;
  }
}
</style>
