/** Loaded ahead of each contender. It answers the benchmark's questions, and ends with it. */
import { setTimeout } from 'node:timers/promises';

process.on('message', async (question) => {
  if (question === 'heap') {
    // Finalizers run between collections, and free more.
    for (let pass = 0; pass < 3; pass++) await setTimeout(50, globalThis.gc());
    // What was made during the last wait is garbage too.
    globalThis.gc();
    process.send(process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers);
  } else {
    const { user, system } = process.cpuUsage();
    process.send((user + system) / 1000);
  }
});
process.on('disconnect', () => process.exit());
