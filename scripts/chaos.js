import { buildServer, install } from './lib/prepare.js';

install();
buildServer();
import('../dist/test/chaos/main.js');
