import { expect, test } from 'vitest'
import { linesOf, read } from '../../../../test/office.ts'

const fonts = String.raw`{\fonttbl\f0\fcharset0 Arial;\f1\fcharset204 Arial;\f2\fcharset128 Mincho;\f3\fcharset2 Symbol;}`
const rtf = (body) => String.raw`{\rtf1\ansi\ansicpg1252${fonts}${body}}`
const raw = String.raw

test.each([
  [raw`\'80 5 \f1\'c4\'e0 \f2\'93\'fa\'96\'7b \f3 m\f0 m`, ['€ 5 Да 日本 μm']],
  [raw`\uc2\u26085\'93\'fa{\uc0\u-10179\u-8704}\u233 ??s \{a\}\~b\_c`, ['日😀és {a} b-c']],
  ['One.\\\nTwo.\\line Three.', ['One.', 'Two.', 'Three.']],
  [raw`Was \strike\striked1 38\strike0\striked0 44\up6 1\up0  now{\v  unseen}.`, ['Was 44¹ now.']],
  [raw`{\pntext 3.\tab}{\*\pn\pndec{\pntxta .}}Pay.\par{\pntext\f3\'b7\tab}Go.\par`, ['3. Pay.', 'Go.']],
  [raw`{\field{\*\fldinst FORMCHECKBOX{\*\formfield{\fftype1\ffres25\ffdefres1}}}{\fldrslt}}Fire`, ['☑ Fire']],
  [raw`At {\mmath{\*\moMath{\mf{\mnum{\mr 3}}{\mden{\mr 4}}}}{\mmathPict{\pict 00}}} most`, ['At 3/4 most']],
  [raw`{\*\unknown Not this.}{\pict\bin2 }{}{\headerf Off.}Text.`, ['Text.']],
  [
    raw`\trowd\cellx400\cellx900\cellx1800\intbl Town\cell Calls\cell Late\cell\row\trowd\trleft900\cellx1800\intbl 3\cell\row\pard End.`,
    ['Late: 3.', 'End.'],
  ],
])('reads %s', async (body, shown) => {
  expect(await linesOf(rtf(body))).toEqual(shown)
})

test('says that a file was cut short', async () => {
  expect(await read(rtf('{Half a').slice(0, -1))).toMatchObject({
    lines: ['Half a'],
    warnings: [expect.stringContaining('is missing')],
  })
})
