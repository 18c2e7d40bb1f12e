import './styles/index.css';
import { createApp } from 'vue';
import App from './shell/App.vue';
import { router } from './shell/router.js';

createApp(App).use(router).mount('#app');
