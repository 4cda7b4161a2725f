import { z } from 'zod'

/** Librarians cut sources into passages of at most this many UTF-16 units. A quote lies within one passage. */
export const maxPassageLength = 2000

export const sourceSchema = z.object({
  /** A row's id, a file's path relative to its folder, or the URL. */
  id: z.string().min(1).max(2048),
  uri: z.string().max(2048),
  title: z.string().max(300),
  /** A critic fetches a `web` source itself, and reads a `document` from the librarian. */
  kind: z.enum(['document', 'web']),
  /** `YYYY`, `YYYY-MM` or `YYYY-MM-DD`, when the source says. */
  publishedAt: z
    .string()
    .regex(/^\d{4}(-\d\d){0,2}$/)
    .optional(),
  retrievedAt: z.iso.date(),
})
export type Source = z.infer<typeof sourceSchema>

export const passageSchema = z.object({
  source: sourceSchema,
  /** Its place in the source, from 0. */
  index: z.int().nonnegative(),
  /** Paragraphs, list items and table rows are separated by line breaks. */
  text: z.string().min(1).max(maxPassageLength),
  /** The headings above it, outermost first, joined by ` > `. */
  heading: z.string().max(300).optional(),
  /** The page or slide, from 1. */
  page: z.int().positive().optional(),
})
export type Passage = z.infer<typeof passageSchema>

export const passageRefSchema = z.object({ source: sourceSchema.shape.id, index: passageSchema.shape.index })
/** Names a passage by its source's id and its index. */
export type PassageRef = z.infer<typeof passageRefSchema>

export const hitSchema = passageSchema.extend({ score: z.number() })
/** A passage that a search found. A higher score is better, within one search only. */
export type Hit = z.infer<typeof hitSchema>

export const noticeSchema = z.object({
  /** `skipped` is a file or page that could not be read. The others say why a service gave nothing. */
  kind: z.enum(['skipped', 'no-hits', 'rate-limited', 'blocked', 'down']),
  /** The file, page or service. */
  subject: z.string().max(2048),
  /** The cause and, where there is one, the fix. */
  message: z.string().max(500),
})
/** Something that the research had to do without. The poster is told, and so is the report's reader. */
export type Notice = z.infer<typeof noticeSchema>

/** Host names, each of which covers its subdomains. An empty `allow` admits every host that is not blocked. */
export const domainRulesSchema = z.object({
  allow: z.array(z.string().max(253)).max(200),
  block: z.array(z.string().max(253)).max(200),
})
export type DomainRules = z.infer<typeof domainRulesSchema>

export function allowsUrl(rules: DomainRules, url: string): boolean {
  const host = URL.parse(url)?.hostname.replace(/\.+$/, '')
  if (!host) return false
  const covers = (domain: string) => host === domain || host.endsWith(`.${domain}`)
  return !rules.block.some(covers) && (rules.allow.length === 0 || rules.allow.some(covers))
}
