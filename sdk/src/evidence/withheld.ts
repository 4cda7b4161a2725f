// What stands for a text that a bundle leaves out. Browsers load it.

/** Equal texts of one bounty have equal hashes, and so equal marks. */
export const withheldMark = (hash: string) => `⟨withheld ${hash.slice(2, 14)}⟩`

export const isWithheld = (text: string) => /^⟨withheld [0-9a-f]{12}⟩$/.test(text)

/** A tally rests on its whole table, so it stands without the row that it quotes. */
export const isWithheldClaim = ({ quote, tally }: { quote: string; tally?: object }) => !tally && isWithheld(quote)
