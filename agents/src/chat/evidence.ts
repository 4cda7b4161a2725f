import { type ChatModel, estimateTokens } from '@scholar-swarm/sdk'

/** Room for what `askJson` adds to a prompt, and for the marks of the chat template. */
const framingTokens = 350

/** Marks text that others wrote as data. Nothing in it can close the fence or pass for a turn of the chat. */
export function fence(label: string, text: string): string {
  const inert = (value: string) =>
    value.replace(/<(?=\s*\/?\s*(?:data|think)|[|｜]|\/?s>|(?:start|end)_of_turn)|\[(?=\/?INST\])/gi, '‹')
  return `<data label="${inert(label).replace(/["\s>]+/g, ' ')}">\n${inert(text)}\n</data>`
}

/** The leading blocks that fit the model's window beside `prompt`, which is all other text, and the reply. */
export function fitEvidence(
  chat: ChatModel,
  blocks: readonly string[],
  { prompt, maxTokens }: { prompt: string; maxTokens: number },
): string[] {
  let room = chat.contextTokens - framingTokens - estimateTokens(prompt) - Math.min(maxTokens, chat.contextTokens / 3)
  return blocks.filter((block) => {
    room -= estimateTokens(block) + 1
    return room >= 0
  })
}

/** Drops fenced blocks from the end until a prompt takes at most `tokens`, or only one block is left. */
export function dropEvidence(prompt: string, tokens: number): string {
  let shorter = prompt
  for (const { 0: block, index } of [...prompt.matchAll(/<data label=.*?\n<\/data>\n*/gs)].slice(1).reverse()) {
    if (estimateTokens(shorter) <= tokens) break
    shorter = shorter.slice(0, index) + shorter.slice(index + block.length)
  }
  return shorter
}
