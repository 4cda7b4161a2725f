import { plainRoles } from '@scholar-swarm/sdk/testing'

export default plainRoles.critic
