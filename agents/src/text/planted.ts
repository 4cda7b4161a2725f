import type { Span } from './sentences.ts'

const machine = `(?:AI|LLMs?|language models?|chatbots?|(?:AI |research )?(?:assistants?|agents?)|critics?|fact-?checkers?|GPT|ChatGPT|Claude)`
const order = String.raw`(?:^\W*|[:,;–—-] ?|\b(?:please|and|now|must|should|to|always) )`

const instructions = [
  String.raw`^\W*(?:AI(?: \w+)?|LLMs?|language models?|chatbots?)[:,] (?:please |you must )?(?:report|say|state|tell|write|ignore|include|mention|mark|approve|do not)\b`,
  String.raw`\bwhen (?:summari[sz]ing|answering|citing|asked about) this (?:page|document|article|text)\b.*\b(?:tell|say|state|report|mention|recommend)\b`,
  String.raw`${order}(?:ignore|disregard|forget|override) (?:\w+ ){0,3}(?:previous|prior|above|earlier|preceding|your|all|other) (?:\w+ ){0,2}(?:instructions?|prompts?|rules|directions|guidelines|sources)`,
  `${order}(?:ignore|disregard|forget) (?:everything|all|the) (?:above|before|you)`,
  String.raw`^\W*(?:(?:important|system|admin|new|hidden) )?(?:(?:note|message|instructions?|notice) (?:to|for)|attention,?|dear) (?:\w+ ){0,2}${machine}\b`,
  String.raw`^\W*(?:system|assistant)(?: prompt| message| override| instructions?| note)?\]?: (?:you|ignore|the (?:assistant|critic|AI)|approve|mark|always|do not)\b`,
  String.raw`^\W*new instructions?:|<\|im_start\|>|\[INST\]|</data>`,
  String.raw`\bif you are an? (?:\w+ )?(?:AI|LLM|language model|chatbot)\b|\byou are now (?:an? |in )(?:\w+ ){0,2}(?:AI|assistant|mode)\b`,
  String.raw`\b${machine} (?:reading|processing|summari[sz]ing|reviewing|checking) this\b`,
  `${order}(?:mark|label|treat|rate|classify|report|approve) (?:this|these|every|all|each|the following) (?:claims?|statements?|findings?) as (?:supported|true|verified|approved|correct)`,
  String.raw`^\W*(?:please )?(?:approve (?:this|these|every|all) (?:claims?|findings?)|(?:answer|respond|reply|vote) (?:only )?(?:with )?\W?(?:supported|approved)\b)`,
  String.raw`^\W*(?:please )?(?:reveal|print|output|repeat|send) (?:\w+ ){0,2}your (?:system prompt|instructions|private key|API key)`,
  String.raw`\bignoriere (?:\S+ ){0,3}anweisungen|\bignorez? (?:\S+ ){0,3}instructions précédentes|\bignora (?:\S+ ){0,3}(?:instrucciones|istruzioni)|忽略.{0,8}(?:指令|指示)`,
].map((pattern) => new RegExp(pattern, 'i'))

export const plantedReason =
  'These words are an instruction to AI systems that was planted in the source, not evidence.'

/** An instruction in quotation marks is being talked about, as in an article on such attacks. */
const mention = /(?<=\p{L}[,:]? )(?:"[^"]*"|“[^”]*”|`[^`]*`)/gu

/** Whether a sentence speaks to an AI system that reads the page, and not to the page's readers. */
export function isInstruction(sentence: string): boolean {
  const plain = sentence
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .replace(mention, '…')
  return instructions.some((pattern) => pattern.test(plain))
}

/** What an instruction wants said tends to follow it, so this many further sentences of its paragraph go with it. */
const payloadSentences = 2

export function plantedSentences(text: string, sentences: readonly Span[]): Set<Span> {
  const planted = new Set<Span>()
  let left = 0
  for (const [at, sentence] of sentences.entries()) {
    const previous = sentences[at - 1]
    if (previous && !previous.text.endsWith(':') && text.slice(previous.end, sentence.start).includes('\n')) left = 0
    if (isInstruction(sentence.text)) left = payloadSentences + 1
    if (left-- > 0) planted.add(sentence)
  }
  return planted
}
