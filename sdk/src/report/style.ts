import { chartFontSize } from './chart.ts'

/** The style sheet of `report.html`. It names no outside font or image. */
export const style = `
:root { color-scheme: light dark; --ink: #1d2127; --soft: #59616d; --paper: #fdfcfa; --card: #f3f1ec; --line: #dcd8cf; --accent: #1c5aa6; --mark: #ffe89a; --negative: #b4532a; }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e6e4df; --soft: #a5abb5; --paper: #16181c; --card: #22262c; --line: #383d45; --accent: #8ab8f5; --mark: #5c4d12; --negative: #f0a078; }
}
body { margin: 0; background: var(--paper); color: var(--ink); font: 1.125rem/1.65 Charter, 'Iowan Old Style', Georgia, serif; overflow-wrap: anywhere; }
main { max-width: 44rem; margin: 0 auto; padding: 3rem 1.25rem; }
h1, h2, h3, button, small, footer { font-family: system-ui, sans-serif; }
h1 { font-size: 1.75rem; line-height: 1.25; margin: 0 0 1.5rem; }
h2 { font-size: 1.15rem; margin: 2.25rem 0 0.5rem; }
h3 { font-size: 1rem; margin: 1.25rem 0 0; }
a { color: var(--accent); }
small, footer { color: var(--soft); font-size: 0.82rem; }
mark { background: var(--mark); color: inherit; }
.answer { border-inline-start: 3px solid var(--accent); padding-inline-start: 1.1rem; }
.headline { margin: 0; font: 600 1.5rem/1.3 system-ui, sans-serif; color: var(--accent); }
.answer ul { list-style: none; padding: 0; font-size: 0.98rem; }
.answer li small { display: block; }
.caveat { background: var(--card); padding: 0.75rem 1rem; border-radius: 6px; }
.appendix { border-top: 1px solid var(--line); margin-top: 2.5rem; font-size: 0.98rem; }
.cite { border: 0; border-radius: 4px; margin-inline-start: 0.2em; padding: 0.15em 0.4em; background: var(--card); color: var(--accent); font-size: 0.72em; font-weight: 600; vertical-align: 0.25em; cursor: pointer; }
.cite:hover, .cite:focus-visible { background: var(--accent); color: var(--paper); }
.label { padding: 0.1em 0.45em; border-radius: 4px; background: var(--card); color: var(--soft); font: 600 0.72rem system-ui, sans-serif; white-space: nowrap; }
.label.uncertain { background: var(--mark); color: var(--ink); }
ul { padding-inline-start: 1.2rem; }
li { margin: 0.4rem 0; }
table { border-collapse: collapse; width: 100%; font-size: 0.95rem; }
th, td { border-bottom: 1px solid var(--line); padding: 0.3rem 0.5rem; text-align: start; overflow-wrap: break-word; }
th.figure, td.figure { text-align: right; font-variant-numeric: tabular-nums; }
figure { margin: 1.75rem 0; max-width: 34rem; break-inside: avoid; }
figcaption { margin-bottom: 0.5rem; font: 600 0.95rem system-ui, sans-serif; }
svg { display: block; direction: ltr; fill: var(--ink); font: ${chartFontSize}px system-ui, sans-serif; }
.bar { fill: var(--accent); }
.negative { fill: var(--negative); }
blockquote { white-space: pre-line; }
summary { color: var(--accent); cursor: pointer; }
[popover] { box-sizing: border-box; width: min(40rem, 100vw - 2rem); max-height: 80vh; padding: 1.25rem 1.5rem; border: 1px solid var(--line); border-radius: 10px; background: var(--paper); color: var(--ink); font-size: 1rem; }
[popover]::backdrop { background: #0007; }
[popover] h2, [popover] p { margin: 0; }
[popover] h2 { font-size: 1rem; }
[popover] blockquote, [popover] table { margin: 1rem 0; }
[popover] table + p { margin-bottom: 1rem; }
[popover] .close { float: inline-end; border: 0; background: none; color: var(--accent); font-size: 1.4rem; cursor: pointer; }
footer { border-top: 1px solid var(--line); margin-top: 2.5rem; padding-top: 0.5rem; }
@media print {
  body { background: none; font-size: 11pt; }
  main { max-width: none; padding: 0; }
  h2, h3 { break-after: avoid; }
  li { break-inside: avoid; }
  .cite { background: none; padding: 0; }
  main a::after { content: ' <' attr(href) '>'; font-weight: normal; font-size: 0.8em; }
  [popover] { display: none; }
}
`
