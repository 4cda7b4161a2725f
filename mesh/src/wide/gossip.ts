import { type GossipSub, gossipsub, TopicValidatorResult } from '@libp2p/gossipsub'
import { type Gossip, maxAnnouncementBytes } from '@scholar-swarm/sdk'
import { Allowance, peerLimits } from '../limits.ts'
import { checkSize } from '../services.ts'

/** A relay is the only neighbour that many nodes have, so it passes announcements to many more than the usual six. */
const relayDegree = { D: 48, Dlo: 32, Dhi: 64 }

export function gossipService({ relay }: { relay: boolean }) {
  return gossipsub({
    ...(relay ? relayDegree : {}),
    fallbackToFloodsub: false,
    floodPublish: false,
    allowPublishToZeroTopicPeers: true,
    maxInboundDataLength: 64 * maxAnnouncementBytes,
    maxOutboundBufferSize: 256 * maxAnnouncementBytes,
    // One operator's nodes, and all who come through one relay, share an address without being an attack.
    scoreParams: { IPColocationFactorWeight: 0 },
  })
}

export function gossipOver(pubsub: GossipSub): Gossip {
  const written = new Allowance(peerLimits.announcementsPerSecond)
  const forwarded = new Allowance(peerLimits.forwardsPerSecond)
  /** The last announcement on each topic that nobody was there to hear. */
  const unheard = new Map<string, Uint8Array>()

  async function announce(topic: string, body: Uint8Array): Promise<void> {
    checkSize(body, maxAnnouncementBytes)
    unheard.set(topic, body)
    const { recipients } = await pubsub.publish(topic, body)
    if (recipients.length > 0 && unheard.get(topic) === body) unheard.delete(topic)
  }

  // A neighbour's subscriptions arrive a moment after its connection does.
  pubsub.addEventListener('subscription-change', ({ detail }) => {
    for (const { topic, subscribe } of detail.subscriptions) {
      const body = subscribe && unheard.get(topic)
      if (body) announce(topic, body).catch(() => {})
    }
  })

  return {
    announce,
    listen(topic, listener) {
      pubsub.topicValidators.set(topic, (neighbour, message) => {
        if (message.type !== 'signed' || message.data.length > maxAnnouncementBytes) return TopicValidatorResult.Reject
        const author = message.from.toString()
        const wanted = written.take(author) && forwarded.take(neighbour.toString()) && listener(message.data, author)
        return wanted ? TopicValidatorResult.Accept : TopicValidatorResult.Ignore
      })
      pubsub.subscribe(topic)
    },
  }
}
