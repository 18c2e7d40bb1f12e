import { buildServer, install } from './lib/prepare.js';

install();
buildServer();
import('../dist/bench/main.js');
