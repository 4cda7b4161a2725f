import type { ApiBounty, TimelineEntry } from '@scholar-swarm/sdk/api'
import type { Board, Edge, Node } from './board.ts'

const endings = {
  attested: { doing: 'Attested', tone: 'done' },
  split: { doing: 'Split', tone: 'bad' },
  unanswered: { doing: 'Nobody voted', tone: 'idle' },
} as const

/** An ask has no synthesizer. Its critics answer, and the registry counts. */
export function withAnswers(board: Board, entries: TimelineEntry[], ask: NonNullable<ApiBounty['ask']>): Board {
  const events = entries.map(({ event }) => event)
  const answers = events.filter((event) => event.type === 'answer')
  const isOver = events.some(({ type }) => type === 'ended')
  const counting = answers.length > 0 ? ({ doing: 'Counting', tone: 'busy' } as const) : undefined
  const standing = isOver && ask.status ? endings[ask.status] : counting
  const registry: Node = {
    id: 'registry',
    icon: 'check',
    name: 'Registry',
    doing: 'Waiting',
    tone: 'idle',
    ...standing,
  }

  function withAnswer(node: Node): Node {
    const answer = answers.find(({ critic }) => critic === node.id)
    if (!answer) return node
    const said = ask.format.type === 'text' ? 'Answered' : `Answered ${answer.display}`
    return { ...node, doing: answer.display === null ? 'Gave no answer' : said, tone: 'done' }
  }

  const research = board.columns.slice(0, -1).map(({ title, nodes }) => ({ title, nodes: nodes.map(withAnswer) }))
  const votes = answers.map(({ critic }): Edge => ({ from: critic, to: registry.id, kind: isOver ? 'done' : 'busy' }))
  return { ...board, columns: [...research, { title: 'Answer', nodes: [registry] }], edges: [...board.edges, ...votes] }
}
