import { expect, test } from 'vitest'
import { findCitedSentences } from './citations.ts'

const [a, b] = ['https://a.test/x_(y)', 'https://b.test/']
const cited = async (markdown) =>
  (await findCitedSentences(markdown)).cited.map(({ text, links, unlinked }) => [text, ...links, ...unlinked])

test.each([
  `Dams are tall ([Ruiz, 2020](${a})). Nobody cites this. Lakes are deep ([Holm, n.d.](${b}); [Ruiz](${a})).`,
  `Dams are **tall**. [Reuters](${a})\n\n> Lakes are deep. Source: [Holm](${b}) [2](${a})`,
  `- [Dams](${a}) are tall.\n  - Lakes are deep (see ${b}, ${a}).`,
  `Dams [are][one] tall. Lakes [are][two] deep [[1]](${a}).\n\n[one]: <${a}>\n[two]: ${b} "B"`,
  `Dams are [tall][1]. Lakes are deep [2][1].\n\n[1]: ${a}\n[2]: ${b}`,
  `Dams are tall.[^r] Lakes are deep.[^2][^r]\n\n[^r]: Ruiz, *Dams*. ${a}.\n[^2]: Holm.\n    [Lakes](${b})`,
  `Dams are tall [2]. Lakes are deep [1-2].\n\n## References\n\n1. Holm, ${b}\n2. Ruiz\n   ${a}`,
  `Dams are tall<sup>2</sup>. Lakes are deep \\[1, 2\\].\n\n**Sources:**\n[1] ${b}\n[2] [Ruiz](${a})`,
  `Dams are tall【2】. Lakes are deep.[1][2]\n\n1. ${b}\n2. ${a}\n`,
  `Dams are tall. [1] Lakes are deep. [2, 1] *(2 sources)*\n\n## Sources\n\n**[A](${a})**\n\n- [1] “tall”\n\n**[B](${b})**\n\n- [2] “deep”`,
  `Nobody cites this. [Dams are tall](${a}). [Lakes are deep.](${b}) [How dams work](${a})`,
])('reads the citations of %j', async (markdown) => {
  expect(await cited(markdown)).toEqual([
    ['Dams are tall.', a],
    ['Lakes are deep.', b, a],
  ])
})

test('an aside that says something stays in its sentence', async () => {
  expect(await cited(`The dam (which cost [$5m](${a})) is tall.`)).toEqual([['The dam (which cost $5m) is tall.', a]])
})

test('names the cells of a table row by their columns', async () => {
  expect(await cited(`| Dam | Height | Source |\n|-|-|-|\n| Korrin | 87 m | [Ruiz](${a}) |`)).toEqual([
    ['Korrin; Height: 87 m', a],
  ])
})

test('code, pictures and links within the page cite nothing, and a mark with no link is kept', async () => {
  const markdown = `# Dams\n\nSee [below](#more) and \`a[1]\`. ![Map](${a})\n\n\`\`\`\nb[1]\n\`\`\`\n\n## Sources of power\n\nDams are tall [7].`
  expect(await findCitedSentences(markdown)).toEqual({
    cited: [{ line: 11, text: 'Dams are tall.', links: [], unlinked: ['[7]'] }],
    uncited: 1,
  })
})
