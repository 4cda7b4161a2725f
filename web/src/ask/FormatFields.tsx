import type { AnswerFormat, AnswerType } from '@scholar-swarm/sdk'
import { textCaution } from '@scholar-swarm/sdk/outline'
import { Warning } from '../parts.tsx'
import { Select } from '../post/fields.tsx'

/** What has been typed for each type, so that looking at another loses nothing. */
export type Draft = Required<Omit<Extract<AnswerFormat, { type: 'uint' }>, 'type'>> & {
  type: AnswerType
  options: string
}

export function draftOf(format: AnswerFormat = { type: 'bool' }): Draft {
  const { unit = '', scale = 0, rounding = 'nearest' } = format.type === 'uint' ? format : {}
  return {
    type: format.type,
    unit,
    scale,
    rounding,
    options: format.type === 'choice' ? format.options.join('\n') : '',
  }
}

const types = [
  ['bool', 'Yes or no'],
  ['uint', 'Number'],
  ['choice', 'Choice'],
  ['text', 'Text'],
] as const
const roundings = { 'To the nearest': 'nearest', Down: 'down', Up: 'up' } as const
const scales = Object.fromEntries(Array.from({ length: 19 }, (_, places) => [places, places]))

export function formatOf({ type, unit, scale, rounding, options }: Draft): AnswerFormat {
  if (type === 'uint') return { type, unit: unit.trim() || undefined, scale, rounding }
  return type === 'choice' ? { type, options: options.split('\n').filter((line) => line.trim()) } : { type }
}

export function FormatFields({ draft, onChange }: { draft: Draft; onChange(draft: Draft): void }) {
  const set = (change: Partial<Draft>) => onChange({ ...draft, ...change })
  return (
    <>
      <fieldset>
        <legend>Type of answer</legend>
        <div className="terms">
          {types.map(([type, label]) => (
            <label className="choice" key={type}>
              <input type="radio" name="type" checked={draft.type === type} onChange={() => set({ type })} />
              {label}
            </label>
          ))}
        </div>
      </fieldset>
      {draft.type === 'uint' && (
        <div className="terms">
          <label className="field">
            Unit
            <input
              maxLength={60}
              placeholder="MW, km, % or year"
              value={draft.unit}
              onChange={({ target }) => set({ unit: target.value })}
            />
          </label>
          <Select label="Decimal places" options={scales} value={draft.scale} onChange={(scale) => set({ scale })} />
          <Select
            label="Rounding"
            options={roundings}
            value={draft.rounding}
            onChange={(rounding) => set({ rounding })}
          />
        </div>
      )}
      {draft.type === 'choice' && (
        <label className="field">
          Options, one a line
          <textarea
            className="options"
            dir="auto"
            rows={3}
            required
            value={draft.options}
            onChange={({ target }) => set({ options: target.value })}
          />
        </label>
      )}
      {draft.type === 'text' && <Warning>{textCaution}</Warning>}
    </>
  )
}
