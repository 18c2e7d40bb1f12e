import { buildPage, buildServer, install } from './lib/steps.js';

const [only] = process.argv.slice(2);

install();
if (only !== 'page') buildServer();
if (only !== 'server') buildPage();
