const listHeading =
  /^(?:#{1,6}\s*|\*\*|__)?(?:\d+\.?\s+)?(?:(?:key |list of )?(?:references?|sources?|citations|bibliography|works cited|(?:foot|end)?notes|quellen|literatur|références|referencias|fuentes)(?: (?:cited|used|list|and \w+))?|参考文献):?(?:\*\*|__)?:?\s*$/i
const bracketed = /^\s*(?:[-*+]\s+)?(?:\*\*)?\\?\[\^?([^\]\s\\]{1,40})\\?\](?:\*\*)?(?!\()/
const definition = /^\s*\[[^\]]+\]:/
const numbered = /^\s*(\d{1,4})\\?[.)]\s/

/** A report's text without its list of references, and where each of those leads. One without a link leads nowhere. */
export type Referenced = { body: string; references: Map<string, string | undefined> }

/** The first link in a line: a Markdown link, a bare URL or a DOI. */
function linkIn(line: string): string | undefined {
  const linked = /\]\((?:<([^>]+)>|((?:[^()\s]|\([^()\s]*\))+))/.exec(line.replace(/\]\(#[^)]*\)/g, ''))
  const bare = /https?:\/\/(?:[^\s<>()"”]|\([^\s()]*\))+/i.exec(line)?.[0]
  const doi = /\bdoi:\s*(10\.\d{4,9}\/\S+)/i.exec(line)?.[1]
  const found = linked?.[1] ?? linked?.[2] ?? (bare ?? (doi && `https://doi.org/${doi}`))?.replace(/[.,;:*\]]+$/, '')
  return found?.replace(/\\([_*()&#])/g, '$1')
}

/** Takes footnotes and numbered references out of a report. Every line keeps its number. */
export function takeReferences(markdown: string): Referenced {
  const references = new Map<string, string | undefined>()
  const lines = markdown.split('\n')
  // Where no heading marks the list, it is the numbered lines that end the report.
  const tail = lines.findLastIndex((line) => line.trim() !== '' && !(numbered.test(line) && linkIn(line))) + 1
  const citesNumbers = /\[\d+\](?![(:])/.test(lines.slice(0, tail).join('\n'))
  let inList = false
  let fenced = false
  let open: string | undefined
  let heading: string | undefined

  const body = lines.map((line, at) => {
    if (/^\s*(?:```|~~~)/.test(line)) fenced = !fenced
    if (fenced) return line
    if (listHeading.test(line.trim()))
      inList = lines.slice(at + 1, at + 8).some((next) => linkIn(next) ?? bracketed.test(next))
    else if (/^#{1,2}\s/.test(line)) inList = false
    const listed = inList || (citesNumbers && at >= tail)
    const mark = bracketed.exec(line)
    const isFootnote = /^\s*\[\^[^\]]+\]:/.test(line)
    const isNumber = /^\d+$/.test(mark?.[1] ?? '')
    // A named definition is Markdown's own, and the parser needs it.
    if (!isFootnote && !isNumber && definition.test(line)) return line
    const isEntry = mark && (listed || isFootnote || (isNumber && (linkIn(line) ?? definition.test(line))))
    const label = isEntry ? mark[1] : listed ? numbered.exec(line)?.[1] : undefined
    if (label) {
      const path = /\]:\s*(\S+\.\w+)\s*$/.exec(line)?.[1]
      // Some reports name a source once, and list its numbered quotes below it.
      references.set(label.toLowerCase(), linkIn(line) ?? path ?? heading)
      open = label.toLowerCase()
      return ''
    }
    if (open && (/^\s+\S/.test(line) || (listed && lines[at - 1]?.trim() && line.trim()))) {
      references.set(open, references.get(open) ?? linkIn(line))
      return ''
    }
    if (line.trim()) [open, heading] = [undefined, inList && line.startsWith('**') ? linkIn(line) : undefined]
    return inList ? '' : line
  })
  return { body: body.join('\n'), references }
}
