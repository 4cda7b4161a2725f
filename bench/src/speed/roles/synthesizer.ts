import { plainRoles } from '@scholar-swarm/sdk/testing'

export default { ...plainRoles.synthesizer, bid: () => 1n }
