<script setup lang="ts">
import { ElButton } from 'element-plus';
import { useTemplateRef, watchEffect } from 'vue';
import { useRouter } from 'vue-router';
import { api } from '../api/client.js';
import { useAction } from '../api/useAction.js';
import { useMe } from '../api/useMe.js';
import PageHeading from '../ui/PageHeading.vue';
import KeysCard from './KeysCard.vue';
import PasswordCard from './PasswordCard.vue';
import SessionsCard from './SessionsCard.vue';
import { roleNames, t } from './words.js';

const router = useRouter();
const { me, switchCaller } = useMe();
const { busy, run } = useAction();
const sessions = useTemplateRef('sessions');

watchEffect(() => {
  if (me.value?.role === 'guest') void router.replace({ name: 'sign-in', query: { next: '/account' } });
});

const signOut = (): Promise<void> => switchCaller('/', () => api.delete('/session'));
</script>

<template>
  <template v-if="me && me.role !== 'guest'">
    <PageHeading :title="me.name" :lead="roleNames[me.role]">
      <ElButton :loading="busy" @click="run(signOut)">{{ t.signOut }}</ElButton>
    </PageHeading>
    <div class="stack columns">
      <div class="stack">
        <KeysCard />
        <SessionsCard ref="sessions" />
      </div>
      <PasswordCard @changed="sessions?.reload" />
    </div>
  </template>
</template>

<style scoped>
@media (min-width: 960px) {
  .columns {
    grid-template-columns: minmax(0, 1fr) 360px;
    align-items: start;
  }
}
</style>
