import { isWhole, type Term } from './terms.ts'

const spoken: Record<string, string> = {
  plus: '+',
  minus: '-',
  less: '-',
  'divided by': '/',
  times: '*',
  '×': '*',
  '÷': '/',
  '−': '-',
}

/** A dash is a minus between spaces, unless it stands between two years. */
const joint = /(abs\(|[()+*/]|(?<= )(?<!\d{4} )-(?= )|(?<= )-(?= (?!(?:FY ?)?\d{4}\b)))/

/** How many times over a result is an amount: 1 for money, 0 for money over money. `undefined` for bad brackets. */
function degreeOf(pieces: readonly (string | Term)[]): number | undefined {
  const open = [{ degree: 0, sign: 1 }]
  for (const piece of pieces) {
    if (piece === '(' || piece === 'abs(') open.push({ degree: 0, sign: 1 })
    const closed = piece === ')' ? open.pop()?.degree : undefined
    const level = open.at(-1)
    if (!level) return undefined
    if (piece === '+' || piece === '-') Object.assign(level, { degree: 0, sign: 1 })
    else if (piece === '*' || piece === '/') level.sign = piece === '*' ? 1 : -1
    else level.degree += level.sign * (closed ?? Number(typeof piece !== 'string' && piece.kind === 'amount'))
  }
  return open.length === 1 ? open[0]?.degree : undefined
}

/**
 * Reads a formula whose operands are phrases.
 *
 * @example readFormula('365 * (average payables between 2016 and 2017) / COGS', resolve)
 */
export async function readFormula(
  formula: string,
  resolve: (phrase: string) => Promise<Term | undefined>,
): Promise<Term | undefined> {
  const written = formula
    .replace(/(?<= )(?:plus|minus|less|divided by|times|[×÷−])(?= )/g, (word) => spoken[word] ?? word)
    .replace(/\[[^\]]*\]| from the [\w& ]*(?:statement|sheet)\b/gi, '')
  const pieces: (string | Term)[] = []
  for (const [at, piece] of written.split(joint).entries()) {
    const text = piece.trim()
    if (!text) continue
    const read =
      at % 2 === 1
        ? text
        : /^\d+(?:\.\d+)?$/.test(text)
          ? { parts: [text], kind: 'number' as const }
          : await resolve(text)
    if (!read) return undefined
    pieces.push(read)
  }
  const degree = degreeOf(pieces)
  if (degree === undefined || degree < 0 || degree > 1) return undefined
  const parts = pieces.flatMap((piece, at) => {
    if (typeof piece === 'string') return /[()]/.test(piece) ? piece : ` ${piece} `
    const isBracketed = String(pieces[at - 1]).endsWith('(') && pieces[at + 1] === ')'
    return isWhole(piece) || isBracketed ? piece.parts : ['(', ...piece.parts, ')']
  })
  const terms = pieces.filter((piece) => typeof piece !== 'string')
  const isShare = /\* 100$/.test(written.trim()) || terms.every(({ kind }) => kind === 'percent')
  const isCount = terms.some(({ kind }) => kind === 'number') && pieces.includes('*')
  return { parts, kind: degree === 1 ? 'amount' : isShare ? 'percent' : isCount ? 'number' : 'ratio' }
}
