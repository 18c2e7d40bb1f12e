import './styles/index.css';
import { createApp } from 'vue';
import App from './shell/App.vue';
import { router } from './shell/router.js';
import { keepFocus } from './ui/keep-focus.js';

const tokenInAddress = (): string | undefined => /^#\/link\/([\w-]*)/.exec(location.hash)?.[1];
const token = tokenInAddress();

keepFocus();

// A recipient's page has nothing of the app around it.
if (token === undefined) createApp(App).use(router).mount('#app');
else void import('./delivery/LinkPage.vue').then(({ default: page }) => createApp(page, { token }).mount('#app'));
addEventListener('hashchange', () => tokenInAddress() !== token && location.reload());
