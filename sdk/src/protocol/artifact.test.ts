import { expect, test } from 'vitest'
import { noticeSchema } from '../evidence/source.ts'
import { packArtifact, readContent } from './artifact.ts'
import { tasksSchema } from './contents.ts'
import { encodeJson, protocolVersion } from './fields.ts'

const task = { aspect: 'Dams', question: 'Why?', queries: [], claims: 1 }
const read = (content, schema = tasksSchema) => readContent(packArtifact(content, undefined).stored, schema)

test('an unknown field or kind refuses the whole artifact, and is not stripped', () => {
  expect(read([task])).toEqual([task])
  expect(read([{ ...task, unless: 'It rains.' }])).toBeUndefined()
  expect(read({ kind: 'flooded', subject: '', message: '' }, noticeSchema)).toBeUndefined()
  expect(readContent(encodeJson({ version: protocolVersion, content: [task], more: 1 }), tasksSchema)).toBeUndefined()
})

test('an artifact of an earlier version is not taken for a new one', () => {
  expect(readContent(encodeJson({ version: 1, content: [task] }), tasksSchema)).toBeUndefined()
})
