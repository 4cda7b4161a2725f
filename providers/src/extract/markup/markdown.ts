import type { Parsed } from '../content.ts'
import { publicationDate } from '../dates.ts'
import { parseFragment } from '../html/html.ts'
import { splitFrontMatter } from './frontMatter.ts'
import { noteExtensions } from './obsidian.ts'

const unknownTag =
  /<(?!\/?(?:a|abbr|b|blockquote|br|caption|center|code|d[dlt]|del|details|div|em|figure|figcaption|font|h[1-6r]|i|iframe|img|input|ins|kbd|label|li|mark|[ou]l|p|picture|pre|s|script|section|small|source|span|strike|strong|style|su[bp]|summary|t[dhr]|table|tbody|tfoot|thead|u|video)[\s/>]|!--)/gi

/** Properties that are the title, or that tell a program how to show the note. */
const unsaid =
  /^(?:title|layout|slug|permalink|template|cssclass(?:es)?|sidebar\w*|nav_\w+|toc|image|output|marp|theme)$/i

async function toHtml(markdown: string): Promise<string> {
  const { Marked } = await import('marked')
  const marked = new Marked({
    extensions: noteExtensions,
    // One tilde means "about", or a range: "5~10 and 20~30" strikes nothing out.
    tokenizer: { del: (source) => (source.startsWith('~~') ? false : undefined) },
  })
  // Markdown passes on anything in angle brackets as a tag, and "List<String>" would lose its second word.
  return marked.parse(markdown, { async: false }).replace(unknownTag, '&lt;')
}

export async function parseMarkdown(text: string): Promise<Parsed> {
  const { fields, body } = await splitFrontMatter(text)
  const { blocks, title, warnings } = await parseFragment(await toHtml(body))
  const lines = [...fields].map(([name, value]) => ({ name, text: `${name}: ${value}` }))
  const said = lines.filter(({ name }) => !unsaid.test(name)).map(({ text }) => ({ text }))
  return {
    title: fields.get('title') ?? title,
    author: fields.get('author'),
    publishedAt: publicationDate(fields.get('date')),
    properties: lines.length > 0 ? lines.map(({ text }) => text) : undefined,
    blocks: blocks.toSpliced(title === undefined ? 0 : 1, 0, ...said),
    warnings,
  }
}
