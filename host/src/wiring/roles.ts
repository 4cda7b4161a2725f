import { critic, planner, researcher, type StrategyName, synthesizer } from '@scholar-swarm/agents'
import type { PaidRole, Role } from '@scholar-swarm/sdk'
import { defaultExportOf } from './ownCode.ts'
import { requireRole } from './roleShape.ts'

/** A built-in role, or the module whose default export is one. */
export type RoleSource =
  | { role: Exclude<PaidRole, 'researcher'> }
  | { role: 'researcher'; strategy: StrategyName }
  | { file: string }

export async function loadRole(source: RoleSource): Promise<Role> {
  if ('strategy' in source) return researcher({ strategy: source.strategy })
  if ('role' in source) return { planner, critic, synthesizer }[source.role]()

  const role = await defaultExportOf<Role>(source.file)
  requireRole(role, `The default export of ${source.file}`)
  return role
}
