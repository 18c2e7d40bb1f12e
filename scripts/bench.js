import { buildServer, install } from './lib/steps.js';

install();
buildServer();
await import('../dist/bench/main.js');
