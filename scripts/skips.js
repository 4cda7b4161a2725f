/** A Vitest reporter for CI, which provides all that tests need: only a test of a live service may skip there. */
export default class NoSkips {
  onTestRunEnd(modules) {
    const skipped = modules
      .flatMap((module) => [...module.children.allTests('skipped')])
      .filter(({ fullName, module }) => !/\blive\b/i.test(`${module.relativeModuleId} ${fullName}`))
    for (const { fullName, module } of skipped)
      console.error(`Skipped, but must run in CI: ${module.relativeModuleId} > ${fullName}`)
    if (skipped.length > 0) process.exitCode = 1
  }
}
