import { watch } from 'vue';
import { createRouter, createWebHashHistory, type RouteLocationNormalized, type RouteLocationRaw } from 'vue-router';
import { accountRoutes } from '../account/routes.js';
import { adminRoutes } from '../admin/routes.js';
import { useMe } from '../api/useMe.js';
import { PURPOSES } from '../start/purposes.js';

declare module 'vue-router' {
  interface RouteMeta {
    /** Open to someone who has not signed in. */
    public?: boolean;
    /** For admins only. */
    admin?: boolean;
  }
}

export const router = createRouter({
  history: createWebHashHistory(),
  routes: [
    { path: '/', redirect: '/split' },
    ...(['split', 'send', 'collect'] as const).map((purpose) => ({
      path: PURPOSES[purpose].path,
      props: { purpose },
      component: () => import('../split/SplitPage.vue'),
    })),
    { path: '/combine', component: () => import('../combine/CombinePage.vue') },
    { path: '/datasets', component: () => import('../datasets/DatasetsPage.vue') },
    { path: '/datasets/:name', name: 'dataset', props: true, component: () => import('../datasets/DatasetPage.vue') },
    { path: '/datasets/:name/new', props: true, component: () => import('../datasets/records/RecordPage.vue') },
    {
      path: '/datasets/:name/records/:address',
      name: 'record',
      props: true,
      component: () => import('../datasets/records/RecordPage.vue'),
    },
    { path: '/tasks', component: () => import('../tasks/HistoryPage.vue') },
    { path: '/tasks/:id', name: 'task', props: true, component: () => import('../tasks/TaskPage.vue') },
    { path: '/guide', name: 'guide', component: () => import('../guide/GuidePage.vue'), meta: { public: true } },
    ...accountRoutes,
    ...adminRoutes,
    { path: '/:unknown(.*)', component: () => import('./NotFoundPage.vue') },
  ],
  scrollBehavior: (to, from, saved) => saved ?? (to.path === from.path || to.hash ? false : { top: 0 }),
});

const { me, isAdmin } = useMe();

/** Where the caller must go instead, if the page is not for them. */
export function detour(to: RouteLocationNormalized): RouteLocationRaw | undefined {
  if (to.meta.public || me.value === undefined) return undefined;
  if (me.value === null || (to.meta.admin && me.value.role === 'guest')) {
    return { name: 'sign-in', query: { next: to.fullPath } };
  }
  return to.meta.admin && !isAdmin.value ? '/' : undefined;
}

router.beforeEach(detour);
watch(me, async () => {
  await router.isReady();
  const elsewhere = detour(router.currentRoute.value);
  if (elsewhere) await router.replace(elsewhere);
});
