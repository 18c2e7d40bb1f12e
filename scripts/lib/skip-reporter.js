/** Lists the tests that did not run. In CI, one of them fails the run. */
export default class SkipReporter {
  /** @param {readonly import('vitest/node').TestModule[]} modules */
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests('skipped')]);
    if (skipped.length === 0) return;
    console.log('Skipped:');
    for (const test of skipped) console.log(`  ${test.module.relativeModuleId} > ${test.fullName}`);
    if (!process.env.CI) return;
    console.error('In CI a skipped test is a failure.');
    process.exitCode = 1;
  }
}
