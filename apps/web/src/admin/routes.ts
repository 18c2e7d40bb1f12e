import type { RouteRecordRaw } from 'vue-router';

export const adminRoutes: RouteRecordRaw[] = [
  {
    path: '/admin',
    component: () => import('./AdminLayout.vue'),
    meta: { admin: true },
    children: [
      { path: '', redirect: '/admin/overview' },
      { path: 'overview', component: () => import('./overview/OverviewPage.vue') },
      { path: 'tasks', component: () => import('./history/AllTasksPage.vue') },
      { path: 'accounts', component: () => import('./accounts/AccountsPage.vue') },
      { path: 'mail', component: () => import('./mail/MailPage.vue') },
      { path: 'webhooks', component: () => import('./webhooks/WebhooksPage.vue') },
      { path: 'datasets', component: () => import('./datasets/DatasetsPage.vue') },
      { path: 'datasets/new', component: () => import('./datasets/NewDatasetPage.vue') },
      { path: 'datasets/:name/fields', component: () => import('./datasets/ExtendDatasetPage.vue'), props: true },
    ],
  },
];
