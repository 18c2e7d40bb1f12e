import { buildServer, install } from './lib/steps.js';

install();
buildServer();
await import('../dist/test/chaos/main.js');
