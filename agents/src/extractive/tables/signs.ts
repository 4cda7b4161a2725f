export type Sign = '<' | '<=' | '>' | '>='
export const opposite: Record<Sign, Sign> = { '<': '>=', '<=': '>', '>': '<=', '>=': '<' }
