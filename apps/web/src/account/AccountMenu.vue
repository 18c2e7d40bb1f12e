<script setup lang="ts">
import { User } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { computed } from 'vue';
import { RouterLink, useRoute } from 'vue-router';
import { useMe } from '../api/useMe.js';
import { words } from '../i18n/words.js';

// Apart from the folder's other words, which the first page need not load.
const t = words({
  signIn: { en: 'Sign in', zh: '登录' },
  account: (name: string) => ({ en: `${name}: your account`, zh: `${name}：我的账号` }),
});

const route = useRoute();
const { me } = useMe();

const link = computed(() =>
  me.value && me.value.role !== 'guest'
    ? { to: '/account', text: me.value.name, label: t.account(me.value.name) }
    : {
        to: { name: 'sign-in', query: route.meta.public ? route.query : { next: route.fullPath } },
        text: t.signIn,
        label: t.signIn,
      },
);
</script>

<template>
  <ElButton text :tag="RouterLink" :to="link.to" :icon="User" :aria-label="link.label">
    <span class="name clipped">{{ link.text }}</span>
  </ElButton>
</template>

<style scoped>
.name {
  max-width: 140px;
  line-height: 1.4;
}
@media (max-width: 640px) {
  .el-button > :deep(span) {
    display: none;
  }
}
</style>
