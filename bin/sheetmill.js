#!/usr/bin/env node
// The check comes before the program is loaded, since an old Node cannot even parse the program.
import './require-node.js';

import('../dist/apps/cli/src/main.js');
