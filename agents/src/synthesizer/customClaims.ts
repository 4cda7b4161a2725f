import type { Context, Sentence } from '@scholar-swarm/sdk'
import { type Material, maxCitations, Page } from './page.ts'

/**
 * The sentences `told` so far, and then the claims of a role's own kind that they leave out. Only its kind knows what such
 * a claim means, so no rule may take it for a repeat or for beside the point: each is stated in the words that were approved.
 */
export function withCustomClaims(told: Sentence[], material: Material, context: Context): Sentence[] {
  const page = new Page(material, context)
  for (const sentence of told) page.admit(sentence)
  const untold = material.claims.filter(({ id, custom }) => custom && !told.some(({ claims }) => claims.includes(id)))
  const stated = [...Map.groupBy(untold, ({ text }) => text)].flatMap(([text, same]) => {
    const claims = same.slice(0, maxCitations).map(({ id }) => id)
    return page.admit({ text, claims, aspect: same[0]?.task.aspect }) ?? []
  })
  return [...told, ...stated]
}
