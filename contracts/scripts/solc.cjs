#!/usr/bin/env node
// Gives the `solc` npm package the command line that forge expects, so that compiling downloads nothing.
const { readFileSync } = require('node:fs')

if (process.argv.includes('--version')) {
  console.log(`solc, the solidity compiler commandline interface\nVersion: ${require('solc').version()}`)
} else {
  // Forge puts every source in its input, so there are no imports to resolve.
  process.stdout.write(require('solc').compile(readFileSync(0, 'utf8')))
}
