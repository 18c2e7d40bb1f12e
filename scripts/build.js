import { buildPage, buildServer, install } from './lib/prepare.js';

const [only] = process.argv.slice(2);

install();
if (only !== 'page') buildServer();
if (only !== 'server') buildPage();
