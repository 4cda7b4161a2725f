import { existsSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'

/** Says that a role has come this far, and holds it until the test makes a file of that name. */
export async function gate(name, signal) {
  console.log(`waiting at ${name}`)
  while (!existsSync(name)) await setTimeout(50, undefined, { signal })
}
