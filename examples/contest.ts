import { openContests } from 'scholar-swarm'

const contests = await openContests({ engine: 'lexical' })
try {
  const { contest } = await contests.activate({
    version: 1,
    title: 'Light the footpath',
    problem: 'The footpath to the station is dark. Propose how to light it.',
    prizes: [30, 10],
    eligibility: { entrants: 'anyone', maxEntries: 2 },
    deliverable: { description: 'A short proposal.', maxWords: 100 },
    rubric: { passPercent: 100, criteria: [{ kind: 'covers', text: 'How much the lamps cost' }] },
    mustNotWorsen: [{ what: 'The hedge', breach: 'The hedge will be removed.' }],
    window: { closes: '1d', corrections: '1s' },
    panel: { judges: 1, reviewer: 'home' },
    decision: { quorum: 1, thresholdPercent: 50 },
  })
  await contests.enter(contest, { title: 'Solar', text: 'Twelve solar lamps cost 1,800 euros.' }, { as: 'ada' })
  await contests.enter(contest, { title: 'Moon', text: 'Walk when the moon is full.' }, { as: 'ben' })
  const { entries, refund } = await contests.follow(contest, { out: 'report' })
  console.log(JSON.stringify({ prizes: entries.map(({ counts }) => counts?.prize), refund }))
} finally {
  await contests.close()
}
