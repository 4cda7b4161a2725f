// A report as it is handed on: the same blocks, with a footnote for each mark.
import { type Document, group, paragraph } from './blocks.ts'
import { bodyBlocksOf } from './document.ts'
import { inLanguage } from './labels.ts'
import { footnoteOf } from './origin.ts'
import { outlineOf } from './outline.ts'
import type { Findings } from './result.ts'

/** Each of its notes is one paragraph, with no mark in it. */
export function paperOf(result: Findings): Document {
  const { question: title, language } = result
  const outline = outlineOf(result)
  const blocks = [
    ...bodyBlocksOf(outline, result, { hasFootnotes: true }),
    ...group('footer', [paragraph(outline.method.join(' '))]),
  ]
  const notes = outline.citations.map((each) => ({
    mark: each.mark,
    blocks: inLanguage([paragraph(footnoteOf(each, result))], language),
  }))
  return { title, language, blocks: inLanguage(blocks, language), notes }
}
