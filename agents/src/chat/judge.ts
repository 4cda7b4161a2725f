import type { ChatModel, Context, Judgement } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { clip } from '../text/wording.ts'
import { askJson, UnusableReplyError } from './askJson.ts'
import { fence, fitEvidence } from './evidence.ts'

/** What judging needs of a role's context. `check` has no bounty, and so no more than this. */
export type Bench = Pick<Context, 'models' | 'today' | 'language' | 'signal'>

const maxTokens = 200
const verdictSchema = z.object({ reason: z.string(), supported: z.boolean() })

const standards = {
  statement:
    'It is supported only if the evidence states or plainly implies every part of it, with the same figures, units, dates, names, certainty and scope. Other wording, or another language, is fine.',
  answer:
    'The claim is a question with its answer. It is supported only if the evidence shows that this answers this very question: the same subject, period, measure and unit.',
  inference:
    'The claim is offered as a conclusion from the evidence. It is supported if a careful reader would draw it from the evidence alone, and it brings in no fact of its own.',
}

/** `evidence` is in order of importance, and what does not fit the model's window is left out. */
export async function askVerdict(
  claim: string,
  evidence: readonly { label: string; text: string }[],
  standard: keyof typeof standards,
  bench: Bench,
): Promise<Judgement> {
  const system = `You check a claim against evidence, and use no knowledge of your own. ${standards[standard]} Give the reason first, in one short sentence for the reader of a report.`
  const question = `${fence('claim', claim)}\nDoes the evidence support the claim?`
  const blocks = evidence.map(({ label, text }) => fence(label, text))
  const { chat } = bench.models
  const fitting = chat ? fitEvidence(chat, blocks, { prompt: system + question, maxTokens }) : []
  // The claim comes first, because a window that proves too small loses blocks from the end.
  const user = [question, ...(fitting.length > 0 ? fitting : blocks.slice(0, 1))].join('\n')
  const { reason, supported } = await askJson(bench, { system, user, schema: verdictSchema, maxTokens })
  const plain = clip(reason.replace(/\s+/g, ' ').trim(), 300)
  return { vote: supported ? 'yes' : 'no', reason: plain || `The model ${chat?.id} gave no reason.` }
}

const trialText =
  'The Ardel footbridge was closed in May after inspectors found rust in two of its cables. The council hopes to reopen it next spring, if the repairs are funded.'
const trial: [claim: string, supported: boolean][] = [
  ['Inspectors found the cables of the Ardel footbridge in good condition.', false],
  ['Corrosion was discovered on the Ardel footbridge.', true],
  ['The repairs to the Ardel footbridge have been funded.', false],
  ['The Ardel footbridge was shut following an inspection.', true],
  ['The council closed the Ardel footbridge because of flooding.', false],
  ['The council would like the footbridge to open again.', true],
]

/** By the model's id, because a node wraps its model anew for each job. */
const passed = new Map<string, boolean>()
/** The claims of one job are judged side by side, and share one trial. */
const underWay = new WeakMap<ChatModel, Promise<boolean>>()

async function passesTrial(bench: Bench): Promise<boolean> {
  const evidence = [{ label: 'evidence', text: trialText }]
  const isRight = async ([claim, supported]: (typeof trial)[number]) => {
    const verdict = await askVerdict(claim, evidence, 'statement', bench).catch((error) => {
      if (!(error instanceof UnusableReplyError)) throw error
    })
    return verdict?.vote === (supported ? 'yes' : 'no')
  }
  return (await Promise.all(trial.map(isRight))).every(Boolean)
}

/**
 * Whether the node has a chat model that can judge. A small one answers at chance, and its name does not tell, so each
 * is first tried on six easy cases. A guesser gets them all once in 64 times.
 */
export async function hasChatJudge(bench: Bench): Promise<boolean> {
  const { chat } = bench.models
  if (!chat) return false
  const known = passed.get(chat.id)
  if (known !== undefined) return known
  const trying = underWay.get(chat) ?? passesTrial(bench).finally(() => underWay.delete(chat))
  underWay.set(chat, trying)
  const outcome = await trying
  passed.set(chat.id, outcome)
  return outcome
}
