#!/usr/bin/env node
import { runCli } from '../src/cli/main.js';
import { builtInTools } from '../tools/index.js';

await runCli({ tools: builtInTools });
