import { join } from 'node:path'
import { plainText, readDocuments } from '@scholar-swarm/providers/documents'
import { messageOf } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { readRows } from '../rows.ts'
import type { Suite } from '../suite.ts'

const rowSchema = z.object({
  file: z.string(),
  must_contain: z.array(z.string()),
  must_not_contain: z.array(z.string()),
  same_line: z.array(z.array(z.string())),
})

function faultsOf(printed: string, row: z.infer<typeof rowSchema>): string[] {
  const lines = printed.split('\n')
  const isTogether = (parts: string[]) => lines.some((line) => parts.every((part) => line.includes(part)))
  return [
    ...row.must_contain.filter((text) => !printed.includes(text)).map((text) => `lacks ${JSON.stringify(text)}`),
    ...row.must_not_contain.filter((text) => printed.includes(text)).map((text) => `has ${JSON.stringify(text)}`),
    ...row.same_line.filter((parts) => !isTogether(parts)).map((parts) => `no line has ${JSON.stringify(parts)}`),
  ]
}

/** Scores what `read` prints for small files that are easily misread. A file that is refused prints nothing. */
export const run: Suite = async ({ data, report }) => {
  const folder = join(data, 'misread')
  const rows = readRows(join(folder, 'cases.jsonl'), rowSchema)
  let passed = 0
  for (const row of rows) {
    const { printed, refusal } = await readDocuments(join(folder, row.file)).then(
      ({ documents }) => ({ printed: `${plainText(documents)}\n`, refusal: undefined }),
      (error) => ({ printed: '', refusal: messageOf(error) }),
    )
    const faults = faultsOf(printed, row)
    if (faults.length === 0) passed++
    else report(row.file, refusal ?? faults.join('; '))
  }
  report('files read right', `${passed} of ${rows.length}`)
}
