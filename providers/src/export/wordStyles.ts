import type { IStylesOptions } from 'docx'
import { colours } from './layout.ts'

/** Word keeps a language for each of three kinds of script, and picks fonts and spelling by them. */
function languagesOf(language: string) {
  if (/^(?:zh|ja|ko)\b/.test(language)) {
    const { language: name, region } = new Intl.Locale(language).maximize()
    return { value: 'en', eastAsia: `${name}-${region}` }
  }
  return /^(?:ar|he|fa|ur|hi|mr|ne|th)\b/.test(language)
    ? { value: 'en', bidirectional: language }
    : { value: language }
}

const leading = (lines: number) => ({ line: Math.round(lines * 240), lineRule: 'auto' as const })

/** Sizes are in half points, and spacings in twentieths. */
export function stylesOf(language: string): IStylesOptions {
  const heading = (size: number, outlineLevel: number) => ({
    run: { size, bold: true, color: colours.accent },
    paragraph: { keepNext: true, outlineLevel, spacing: { before: 320, after: 120 } },
  })
  const named = (name: string) => ({ id: name.replaceAll(' ', ''), name, basedOn: 'Normal', quickFormat: true })
  return {
    default: {
      document: {
        run: { font: { ascii: 'Arial', hAnsi: 'Arial', cs: 'Arial' }, size: 21, language: languagesOf(language) },
        paragraph: { spacing: { after: 140, ...leading(1.15) } },
      },
      title: { run: { size: 36, bold: true }, paragraph: { keepNext: true, spacing: { after: 240, ...leading(1) } } },
      heading1: heading(26, 0),
      heading2: heading(22, 1),
      listParagraph: { paragraph: { spacing: { after: 80 } } },
      hyperlink: { run: { color: colours.accent } },
      footnoteText: { run: { size: 16 }, paragraph: { spacing: { after: 40, ...leading(1) } } },
    },
    paragraphStyles: [
      { id: 'Normal', name: 'Normal', quickFormat: true },
      { ...named('Answer'), run: { size: 30, bold: true, color: colours.accent }, paragraph: { keepNext: true } },
      { ...named('Caveat'), paragraph: { shading: { type: 'clear', fill: colours.card } } },
      { ...named('Quote'), paragraph: { indent: { left: 360, right: 360 } } },
      { ...named('Caption'), run: { bold: true }, paragraph: { keepNext: true, spacing: { before: 280, after: 100 } } },
      { ...named('Table Text'), run: { size: 19 }, paragraph: { spacing: { before: 60, after: 60, ...leading(1) } } },
      { ...named('Table Heading'), basedOn: 'TableText', run: { bold: true }, paragraph: { keepNext: true } },
      { ...named('Method'), run: { size: 17, color: colours.soft }, paragraph: { spacing: { before: 360 } } },
    ],
  }
}
