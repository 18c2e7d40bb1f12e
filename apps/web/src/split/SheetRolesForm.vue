<script setup lang="ts">
import { ArrowLeft } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { reactive } from 'vue';
import type { FormEvents, FormProps } from '../tasks/questions/form.js';
import { COLUMN_UNCHOSEN } from './choices.js';
import { t } from './role-words.js';
import SheetRoles from './SheetRoles.vue';
import { t as split } from './words.js';

/** The question `sheet_roles`, with the proposals filled in. */
const props = defineProps<FormProps>();
const emit = defineEmits<FormEvents>();

const roles = reactive(new Map(props.action.roles?.map(({ sheet, role }) => [sheet, role])));
</script>

<template>
  <form class="stack" @submit.prevent="emit('answer', { sheet_roles: Object.fromEntries(roles) })">
    <SheetRoles
      :offers="action.roles ?? []"
      :role-of="(sheet) => roles.get(sheet) ?? 'drop'"
      :can-split="!task.options.rows_per_file"
      @choose="(sheet, role) => roles.set(sheet, role)"
    />
    <div class="cluster">
      <ElButton type="primary" size="large" native-type="submit" :disabled="busy">{{ t.goOn }}</ElButton>
      <ElButton text :icon="ArrowLeft" :disabled="busy" @click="emit('answer', COLUMN_UNCHOSEN)">
        {{ split.otherColumn }}
      </ElButton>
    </div>
  </form>
</template>
