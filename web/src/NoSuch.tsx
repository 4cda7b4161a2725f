import type { ReactNode } from 'react'
import type { Problem } from './api.ts'
import { Title } from './router.tsx'

/** Whether the id in the address names nothing, or is no id at all. */
export const isMissing = (problem?: Problem) =>
  ['Gateway.NotFound', 'Library.NotFound', 'Gateway.BadRequest'].includes(problem?.name ?? '')

export function NoSuch({ thing, children }: { thing: string; children: ReactNode }) {
  return (
    <div className="narrow stack">
      <Title>{`There is no such ${thing}`}</Title>
      <p className="lead">{children}</p>
    </div>
  )
}
