#!/usr/bin/env node
// The check comes before the program is loaded, since an old Node cannot even parse the program.
import './require-node.js';

const isStart = ['', 'start'].includes(process.argv.slice(2).join(' '));
import(isStart ? '../dist/programs/supervisor.js' : '../dist/programs/command.js');
