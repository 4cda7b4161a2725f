export const builtInRoles = ['planner', 'researcher', 'critic', 'synthesizer', 'librarian', 'keeper', 'relay'] as const
export type RoleName = (typeof builtInRoles)[number]

/** A node is called after its role, as in `researcher` or `researcher-second`. */
export function roleOfNode(name: string): RoleName | undefined {
  return builtInRoles.find((role) => name === role || name.startsWith(`${role}-`))
}
