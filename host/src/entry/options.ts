// A caller may be plain JavaScript. An option that was passed over could send a private question to the web, or spend the usual budget.
import { InputError } from '@scholar-swarm/sdk/public'
import { z } from 'zod'

/** A schema for each of a type's fields, and for no other. */
export type Fields<Options> = Record<keyof Options, z.ZodType>

/** The options that `call` was given, if it knows them all and each is of its type. */
export function optionsOf<Shape extends z.ZodRawShape>(call: string, shape: Shape, given: unknown) {
  const { data, error } = z.strictObject(shape).safeParse(given)
  if (!error) return data
  const causes = error.issues.map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
  throw new InputError(`${call}: ${causes.join('; ')}`, {
    fix: `Its options are ${Object.keys(shape).join(', ')}. The package's types describe them.`,
  })
}
