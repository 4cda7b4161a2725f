// Whether the rows that a question is about go on in other tables, as in a file for each month.
import { maxAlikeTables, type Passage, type RowQuery, type Source } from '@scholar-swarm/sdk'
import { stands } from '../../../evidence/scope.ts'
import type { Desk } from '../../../evidence/shelf.ts'
import { periodsIn } from '../../../text/periods.ts'
import type { Request } from './request.ts'
import { isAmong, isKind, sheetOf } from './sheet.ts'
import { tokensOf } from './tokens.ts'

type Asking = { question: string; named: readonly Source[]; desk: Desk }

/** The question does not set it apart from the request's own table, by a title, a subject or a version. */
function isMeantToo(other: Passage, { sheet }: Request, { question, named, desk }: Asking): boolean {
  const theirs = sheetOf([other])
  const isNamed = ({ id }: Source) => named.some((each) => each.id === id)
  const isOfOthers = other.source.subject !== sheet.source.subject && isNamed(sheet.source) && !isNamed(other.source)
  if (!theirs || isOfOthers || !stands(other, periodsIn(question)[0], desk.today)) return false
  return tokensOf(question).every((word) => !isAmong(word, sheet.titles) || isKind(word, theirs))
}

/** The request's query, for each other table that has some of its rows. `undefined` if there are too many to look at. */
export async function otherPartsOf(request: Request, asking: Asking): Promise<RowQuery[] | undefined> {
  const { tools } = asking.desk
  const count = ({ source, table, where }: RowQuery) => tools.rows({ source, table, where, take: 'count' })
  const { alike = [], hash } = (await tools.rows(request.query)) ?? {}
  const meant = (alike.length > 0 ? await tools.read(alike) : []).filter((other) => isMeantToo(other, request, asking))
  if (alike.length === maxAlikeTables && meant.length > 0) return undefined
  const parts: RowQuery[] = []
  const copies = new Set([hash])
  for (const { source, table } of meant) {
    const query = { ...request.query, source: source.id, table: table?.index ?? 0 }
    const found = await count(query)
    if (found?.matched && !copies.has(found.hash)) parts.push(query)
    copies.add(found?.hash)
  }
  return parts
}
