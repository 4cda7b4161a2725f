// Documents as callers send them, and the libraries that keep them. Every door follows these schemas.
import { z } from 'zod'
import { sourceSchema } from '../evidence/source.ts'
import { periodSchema } from '../evidence/table.ts'
import { libraryLimits } from './libraryLimits.ts'

const count = z.int().nonnegative()

const documentName = z.string().min(1).max(255).describe('A label whose ending tells the format. Never a path.')
export const documentSchema = z.union(
  [
    z.strictObject({ name: documentName, text: z.string() }),
    z.strictObject({ name: documentName, base64: z.string() }),
  ],
  { error: 'Give a name, and either text or base64.' },
)

export const libraryNameSchema = z
  .string()
  .trim()
  .max(100, "A library's name has at most 100 characters.")
  .regex(/^[^\p{Cc}\p{Cs}/\\]*$/u, "A library's name has no slash or control character.")
  .regex(/[\p{L}\p{N}]/u, "A library's name needs a letter or a digit.")
  .meta({ pattern: undefined, allOf: undefined })

const line = (most: number) => z.string().trim().max(most)
const orNone = (schema: z.ZodType, example: string) =>
  line(10).refine((text) => text === '' || schema.safeParse(text).success, `Write it as ${example}.`)
const date = orNone(
  z.union([z.iso.date(), z.string().regex(/^\d{4}(-0[1-9]|-1[0-2])?$/)]),
  '2024, 2024-03 or 2024-03-31',
)

export const correctionSchema = z.strictObject({
  title: line(300).min(1, 'A title cannot be empty.').nullish(),
  subject: line(200).nullish().describe('Whom it is about, and whom its "we" means.'),
  period: orNone(z.union([date, periodSchema.regex(/[QH]/)]), '2024, 2024-Q3, 2024-H1 or 2024-03')
    .nullish()
    .describe('What it reports on: 2024, 2024-Q3, 2024-H1 or 2024-03.'),
  publishedAt: date.nullish().describe('2024, 2024-03 or 2024-03-31.'),
  effectiveFrom: date.nullish().describe('The date from which it applies.'),
})
/** An empty text says that a document has none. `null` goes back to what was read. */
export type ApiCorrection = z.output<typeof correctionSchema>
export const correctableSchema = correctionSchema.keyof()
export type Correctable = z.infer<typeof correctableSchema>

const describedSchema = sourceSchema
  .pick({ title: true, subject: true, period: true, publishedAt: true, effectiveFrom: true, language: true })
  .extend({
    path: z.string().describe("Its file's name, and then its place in an archive or a message."),
    passages: count,
    replacedBy: z.string().optional().describe('A later version of it, which questions prefer.'),
    corrected: z.array(correctableSchema).describe('Which of these were given, and not read.'),
  })
export type ApiDescribed = z.infer<typeof describedSchema>

const readingSchema = z.object({
  documents: z.array(describedSchema).describe('What it was read as. Rows of JSON Lines are only counted.'),
  documentCount: count,
  problems: z.array(z.string()).describe('What could not be read, and why.'),
})
export type ApiReading = z.infer<typeof readingSchema>

const fileSchema = z.object({
  name: z.string(),
  bytes: count,
  addedAtMs: count,
  read: readingSchema.optional().describe('Absent until it has been read.'),
})
export type ApiLibraryFile = z.infer<typeof fileSchema>

export const librarySummarySchema = z.object({ name: z.string(), fileCount: count, bytes: count, changedAtMs: count })
export type ApiLibrarySummary = z.infer<typeof librarySummarySchema>

const librarySchema = librarySummarySchema.extend({
  files: z.array(fileSchema),
  reading: z
    .object({ done: count, total: count })
    .optional()
    .describe('Present while files are being read. A question waits for that.'),
})
export type ApiLibrary = z.infer<typeof librarySchema>

export const showingSchema = z.object({
  words: z
    .string()
    .max(500)
    .default('')
    .describe('Only files with these words in their name, title, subject or period.'),
  after: z.string().optional().describe("The page before's `next`."),
  limit: z.coerce.number().int().min(1).max(libraryLimits.files).default(100),
  waitSeconds: z.coerce.number().min(0).max(3600).default(20).describe('How long to wait for files to be read.'),
})
export type ApiShowing = z.output<typeof showingSchema>

export const libraryPageSchema = librarySchema.extend({
  unreadCount: count.describe('Of how many of its files nothing could be read.'),
  next: z.string().optional().describe('The `after` of the next page of files.'),
})
export type ApiLibraryPage = z.infer<typeof libraryPageSchema>

export const addingSchema = z.strictObject({
  documents: z.array(documentSchema).max(libraryLimits.files).default([]),
  fromBounty: z.string().max(66).optional().describe('A bounty whose uploads are to be added too.'),
  replaces: z.string().optional().describe('The file that the one document replaces, if their names differ.'),
})
export type ApiAdding = z.output<typeof addingSchema>

export const removingSchema = z.strictObject({ files: z.array(z.string()).min(1).max(libraryLimits.files) })

export const correctingSchema = correctionSchema.extend({
  path: z.string().describe("A file's name, or the `path` of a document within it."),
})

const fileNames = z.array(z.string())

export const libraryChangeSchema = librarySummarySchema.extend({
  created: z.boolean(),
  added: fileNames,
  replaced: fileNames,
  unchanged: fileNames,
  removed: fileNames,
  stays: z.array(z.string()).describe('Who still holds the text of files that were replaced or removed.'),
})
export type ApiLibraryChange = z.infer<typeof libraryChangeSchema>

export const libraryDeletedSchema = z.object({
  name: z.string(),
  removed: z.array(z.string()).describe('What the home no longer holds.'),
  stays: z.array(z.string()).describe('What deleting a library does not remove.'),
})
export type ApiLibraryDeleted = z.infer<typeof libraryDeletedSchema>

/** A bounty names this many of its documents. */
export const maxNamedDocuments = 200

export const researchedSchema = z.object({
  documents: z.array(z.string()).describe(`The names of its files and links: the first ${maxNamedDocuments}.`),
  documentCount: count.optional().describe('How many there are, if not all are named.'),
  library: z.string().optional().describe('The library that they are from.'),
})
export type Researched = z.infer<typeof researchedSchema>
