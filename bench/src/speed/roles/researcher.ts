import { plainRoles } from '@scholar-swarm/sdk/testing'

export default { ...plainRoles.researcher, bid: () => 1n }
