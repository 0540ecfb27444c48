/** What the command line loads when it needs the simulator. */
export { NO_MODELS, openModels, withoutScript } from './brains.js';
export { fuzzed } from './fuzz.js';
export { loadScenarios } from './load.js';
export { runLines, summaryLines } from './print.js';
export { runScenarios } from './run-all.js';
export { summarise } from './summary.js';
