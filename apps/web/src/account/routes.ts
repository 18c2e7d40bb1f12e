import type { RouteRecordRaw } from 'vue-router';

export const accountRoutes: RouteRecordRaw[] = [
  { path: '/sign-in', name: 'sign-in', component: () => import('./SignInPage.vue'), meta: { public: true } },
  { path: '/setup', component: () => import('./SetupPage.vue'), meta: { public: true } },
  { path: '/account', component: () => import('./AccountPage.vue') },
];
