// What notes add to Markdown: links between them, comments, highlights and footnotes.
import type { TokenizerAndRendererExtension as Extension } from 'marked'

/** An extension that stands for other Markdown, which `rewrite` gives. Code is never touched. */
function rewriting(name: string, opener: string, syntax: RegExp, rewrite: (...groups: string[]) => string): Extension {
  return {
    name,
    level: 'inline',
    start: (source) => (source.includes(opener) ? source.indexOf(opener) : undefined),
    tokenizer(source) {
      const [raw, ...groups] = syntax.exec(source) ?? []
      return raw ? { type: name, raw, tokens: this.lexer.inlineTokens(rewrite(...groups)) } : undefined
    },
    renderer({ tokens = [] }) {
      return this.parser.parseInline(tokens)
    },
  }
}

const unseen = (text: string) => `<span hidden>${text.replaceAll('<', '&lt;')}</span>`

export const noteExtensions: Extension[] = [
  rewriting('embed', '![[', /^!\[\[[^[\]\n]{1,500}\]\]/, () => ' '),
  // A list of lists, such as [[1, 2]], and a citation, such as [[1]](url), are no links.
  rewriting(
    'wikilink',
    '[[',
    /^\[\[(?![\d\s,.]+\])([^[\]|\n]{1,300}?)(?:\\?\|([^[\]\n]{1,300}))?\]\](?!\()/,
    (target = '', shown) => shown ?? target.replace(/#\^.*/, '').replace(/^#/, '').replaceAll('#', ' > '),
  ),
  rewriting('comment', '%%', /^%%([\s\S]*?)%%/, (text = '') => unseen(text)),
  rewriting('highlight', '==', /^==(?![\s=])([^=\n]{1,2000})(?<!\s)==(?![a-z\d])/, (text = '') => text),
  rewriting('noteMark', '[^', /^\[\^[\w-]{1,50}\]/, () => ''),
  rewriting('inlineNote', '^[', /^\^\[([^[\]\n]{10,2000})\]/, (text) => ` (${text})`),
  rewriting('callout', '[!', /^\[!\w{2,20}\][-+]?(?!\()(.*)/, (title) => `${title}<br>`),
  rewriting('blockId', ' ^', /^ \^[a-z\d-]{4,40}(?=\n|$)/i, () => ''),
  {
    name: 'longComment',
    level: 'block',
    start: (source) => /\n%%[ \t]*\n/.exec(source.split('\n\n', 1)[0] ?? '')?.index,
    tokenizer(source) {
      const [raw, text] = /^%%([\s\S]*?)%%[ \t]*(?=\n|$)/.exec(source) ?? []
      return raw && !text?.includes('%%') ? { type: 'longComment', raw, text } : undefined
    },
    renderer: ({ text }) => unseen(text),
  },
  {
    // Otherwise a note of one word would be taken for the address of a link, and vanish.
    name: 'note',
    level: 'block',
    tokenizer(source) {
      const [raw, label, text] = /^\[\^([\w-]{1,50})\]:(.*(?:\n(?!\[\^)[ \t]*\S.*)*)/.exec(source) ?? []
      return raw ? { type: 'note', raw, tokens: this.lexer.inline(`(${label}) ${text}`) } : undefined
    },
    renderer({ tokens = [] }) {
      return `<p>${this.parser.parseInline(tokens)}</p>`
    },
  },
]
