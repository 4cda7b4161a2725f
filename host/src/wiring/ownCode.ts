import { existsSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { InputError, messageOf } from '@scholar-swarm/sdk'

/** The default export of a user's file, which has yet to be checked. */
export async function defaultExportOf<Expected>(file: string): Promise<Expected> {
  if (!existsSync(file)) throw new InputError(`There is no file ${file}.`, { fix: 'Correct the path.' })
  await import(new URL('../../../bin/hooks.js', import.meta.url).href)
  const loaded: { default: Expected } = await import(pathToFileURL(file).href).catch((cause) => {
    throw new InputError(`${file} could not be loaded: ${messageOf(cause)}`, {
      fix: "Correct the file. Node runs it uncompiled, so import a type with `import type`, and a file by its whole name, such as './rules.ts'.",
      cause,
    })
  })
  return loaded.default
}
