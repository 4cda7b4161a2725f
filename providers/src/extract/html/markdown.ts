import type { Parsed } from '../content.ts'
import { publicationDate } from '../dates.ts'
import { parseFragment } from './html.ts'

export async function parseMarkdown(text: string): Promise<Parsed> {
  const { marked } = await import('marked')
  const [frontMatter = ''] = /^\s*---[ \t]*\n(?=[\w-]+:)[\s\S]{0,10000}?\n---[ \t]*\n/.exec(text) ?? []
  const field = (name: string) => new RegExp(`^${name}: *["']?(.*?)["']?[ \\t]*$`, 'm').exec(frontMatter)?.[1]
  const html = marked(text.slice(frontMatter.length), { async: false })
  // Markdown passes on anything in angle brackets as a tag, and "List<String>" would lose its second word.
  const { blocks, title } = await parseFragment(html.replace(unknownTag, '&lt;'))
  const properties = frontMatter.match(/^[\w-]+: .+/gm)?.map((line) => line.trim().replace(/: +(["'])(.*)\1$/, ': $2'))
  return {
    title: field('title') ?? title,
    author: field('author'),
    publishedAt: publicationDate(field('date')),
    properties,
    blocks,
  }
}

const unknownTag =
  /<(?!\/?(?:a|abbr|b|blockquote|br|caption|center|code|d[dlt]|del|details|div|em|figure|figcaption|font|h[1-6r]|i|iframe|img|input|ins|kbd|li|mark|[ou]l|p|picture|pre|s|script|section|small|source|span|strong|style|su[bp]|summary|t[dhr]|table|tbody|tfoot|thead|u|video)[\s/>]|!--)/gi
