#!/usr/bin/env node
import './check-node.js';
import './follow-npm.js';

import('../dist/cli.js');
