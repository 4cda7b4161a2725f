import { estimateTokens } from '@scholar-swarm/sdk'
import type { Completion } from './exchange.ts'

const firstAllowance = 4096
const largestAllowance = 16_384

/** Some chat templates open the thinking themselves, so that only its end shows. One that never ends is all thought. */
export function withoutThinking(content: string): string {
  const leading = /^\s*<(think|thinking|reasoning|thought)>/i.exec(content)
  const end = new RegExp(`</${leading?.[1] ?? 'think'}>`, 'i').exec(content)
  if (end && (leading || !/^\s*[[{]/.test(content))) return content.slice(end.index + end[0].length).trim()
  return leading ? '' : content.trim()
}

const writtenIn = ({ calls }: Completion, text: string) =>
  estimateTokens(text + calls.map((call) => call.arguments).join(''))

/** Some servers count hidden thinking only in the total. It is billed all the same. */
export function outputTokensOf(completion: Completion): number {
  const { usage, thought, content } = completion
  if (!usage) return writtenIn(completion, thought + content)
  return Math.max(usage.completion_tokens, (usage.total_tokens ?? 0) - usage.prompt_tokens)
}

/** Thinking that a server hides shows only in its counts. */
function hasThought(completion: Completion): boolean {
  const { usage, thought, content } = completion
  const hidden =
    usage && (usage.completion_tokens_details?.reasoning_tokens || outputTokensOf(completion) - usage.completion_tokens)
  return Boolean(thought || hidden || withoutThinking(content) !== content.trim())
}

/**
 * Thinking counts against a reply's tokens and against the window. This learns how much room a model needs for it, and
 * asks for less thinking where the window has none to give. An effort that the user has `chosen` stands.
 */
export function thinkingRoom({ chosen, first }: { chosen?: string; first?: 'none' }) {
  let allowance = 0
  let effort: 'none' | 'low' | undefined = first
  return {
    get effort() {
      return chosen ?? effort
    },
    /** The part of the window that callers may not fill. */
    reserved: (window: number) => Math.min(allowance, Math.floor(window / 2)),
    /** The limit to send for a reply of `maxTokens`, when the prompt leaves `room`. */
    limit: (maxTokens: number, room: number) => Math.max(maxTokens, Math.min(room, maxTokens + allowance)),

    /** Learns from a reply, and says whether thinking took the tokens that the answer needed. */
    starved(completion: Completion, { maxTokens, limit, room }: { maxTokens: number; limit: number; room: number }) {
      const thought = hasThought(completion)
      const answered = writtenIn(completion, thought ? withoutThinking(completion.content) : completion.content)
      const isStarved = completion.finish === 'length' && answered < maxTokens / 2
      if (!thought && !isStarved) return false
      // A model that cannot stop thinking, as gpt-oss cannot, takes "none" for its default.
      if (effort === 'none') effort = 'low'
      else if (isStarved && limit >= room && allowance > 0) effort ??= 'none'
      allowance = Math.max(
        allowance,
        isStarved && limit >= maxTokens + firstAllowance ? largestAllowance : firstAllowance,
      )
      return isStarved
    },
  }
}
