/** A small folder of documents, and a question that they answer. */
export const energy = {
  'docs/pumped hydro.md': `# Pumped hydro

Pumped hydro stores energy by pumping water uphill into a reservoir. Pumped hydro returns about 75% of the energy that it stores.

## Limits

Pumped hydro is limited by the need for two reservoirs at different heights. A pumped hydro plant takes about ten years to build.
`,
  'docs/batteries.txt': `Grid batteries store energy in chemical form and respond within a second. Grid batteries are limited by their high cost for each hour of storage.

Grid batteries lose capacity with every cycle of charge and discharge.
`,
  'docs/notes.jsonl': `${JSON.stringify({ id: 'h2', title: 'Hydrogen', url: 'https://example.org/h2', text: 'Hydrogen stores energy for months in salt caverns. Hydrogen storage is limited by a round-trip efficiency of about 35%.' })}\n`,
}

export const question = 'How do pumped hydro, grid batteries and hydrogen store energy, and what limits each?'
export const onEnergy = ['--docs', 'docs', '--engine', 'lexical']
