const [present, absent] = ['Present|Attendees|Attending|In attendance', 'Absent|Apologies(?: for absence)?']
/** Markdown runs the lines of such lists together. */
const roster = new RegExp(`(?:(${present})|${absent}): (.+?)\\.?(?:$|(?= (?:${present}|${absent}): ))`, 'g')

/** The sentences that a line of minutes such as "Apologies: Ida Moss" stands for. Any other comes back as it is. */
export function inFull(line: string): string {
  if (line.search(roster) !== 0) return line
  return line.replace(roster, (_, came, names) =>
    came
      ? `${names} attended the meeting and were present.`
      : `${names} did not attend the meeting and were not present.`,
  )
}
