/** What kind of statement each part of a report is, and how the report names and explains it. */
export const labels = {
  evidence: { name: 'Evidence', meaning: 'words of an entry or an appeal, as their author gave them' },
  panel: { name: "Panel's answer", meaning: 'what a judge said, which may be wrong' },
  computed: { name: 'Computed', meaning: 'follows from the ballots and the conditions, and anyone can recompute it' },
  organizer: { name: "Organizer's decision", meaning: 'chosen by the publisher or the reviewer' },
  uncertain: { name: 'Uncertain', meaning: 'not known, or not established' },
} as const
export type Label = keyof typeof labels
