import { cleanLine, endsSentence, gapBetween } from '../clean.ts'
import type { Parsed } from '../content.ts'

type Line = { text: string; speaker?: string; opensTurn: boolean; start: number; end: number }

/** Silence for this long ends a paragraph, unless a sentence is under way. */
const pauseSeconds = 2
/** A longer speech starts a new paragraph after a sentence, under its speaker's name again. */
const paragraphLength = 600

const voice = /<v(?:\.[^\s>]*)?\s+([^<>]+)>/
/** How Zoom and Meet name the speaker in each cue. */
const namedSpeaker = /^(\p{Lu}[\p{L}\d.'’-]*(?: [\p{Lu}\d(][\p{L}\d.'’)/-]*){0,3}): (.+)/u

/** A cue's times, in WebVTT or SubRip, and its lines up to the next empty one. Its number or name stands above, and is not taken. */
const cuePattern = /^ *([\d:.,]+) *--> *([\d:.,]+).*((?:\n(?!(?:\d+ *\n)?.*-->).+)*)/gm

const secondsOf = (time = '') => time.split(':').reduce((sum, part) => sum * 60 + Number(part.replace(',', '.')), 0)

async function linesOf(text: string): Promise<Line[]> {
  const { DomUtils, parseDocument } = await import('htmlparser2')
  const plain = (markup: string) =>
    cleanLine(DomUtils.textContent(parseDocument(markup.replace(/<\d[\d:.]+>|\{\\[^{}]*\}/g, ''))))
  // Editors leave spaces on the empty line between two cues.
  const cues = text.replace(/\n[ \t]+(?=\n(?:.*\n)?.*-->)/g, '\n').matchAll(cuePattern)
  return [...cues].flatMap(([, from, to, cue = '']) => {
    const [start, end] = [secondsOf(from), secondsOf(to)]
    let speaker: string | undefined
    return cue.split(/\n|(?=<v[\s.])/).flatMap((markup): Line[] => {
      const [, dash, said = ''] = /^(- |-(?=\p{L})|>> ?)?(.*)/u.exec(plain(markup)) ?? []
      const voiced = voice.exec(markup)?.[1]
      const [, named, rest = said] = (!voiced && namedSpeaker.exec(said)) || []
      speaker = (voiced && plain(voiced)) ?? named ?? (dash ? undefined : speaker)
      return rest ? [{ text: rest, speaker, opensTurn: dash !== undefined, start, end }] : []
    })
  })
}

/** Reads subtitles or a transcript as speech: a paragraph for each turn, after its speaker's name, without the times. */
export async function parseSubtitles(text: string): Promise<Parsed> {
  const lines = await linesOf(text)
  const turns: { speaker?: string; text: string }[] = []
  for (const [at, line] of lines.entries()) {
    const [previous, turn] = [lines[at - 1], turns.at(-1)]
    const isSameVoice = previous && !line.opensTurn && (line.speaker ?? turn?.speaker) === turn?.speaker
    // Captions that roll show each line twice.
    if (isSameVoice && line.text === previous.text && line.start !== previous.start && line.start <= previous.end)
      continue
    const isPause = previous && (line.start - previous.end > pauseSeconds || (turn?.text.length ?? 0) > paragraphLength)
    if (turn && isSameVoice && !(isPause && endsSentence(previous.text))) {
      turn.text += gapBetween(previous.text, line.text) + line.text
    } else turns.push({ speaker: line.speaker, text: line.text })
  }
  return {
    blocks: turns.map(({ speaker, text: said }) => ({ text: speaker ? `${speaker}: ${said}` : said })),
  }
}
