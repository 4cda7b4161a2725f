import type { ApiAgent } from '@scholar-swarm/sdk/api'
import { plural } from '@scholar-swarm/sdk/outline'
import { everyPage } from './api.ts'
import { agentName, capitalised, money, shortHex } from './format.ts'
import { useLoad, useSwarm } from './hooks.ts'
import { Avatar, Bar, Empty, When } from './parts.tsx'
import { Title } from './router.tsx'

const loadAgents = () => everyPage<ApiAgent>('/agents')

function recordOf({ role, reputation: { good, total } }: ApiAgent): string {
  if (total === 0) return 'No record yet'
  if (role === 'critic') return `${plural(good, 'award')} judged`
  if (role === 'planner') return `${good} of ${total} ${total === 1 ? 'bounty' : 'bounties'} completed`
  return `${good} of ${plural(total, role === 'researcher' ? 'claim' : 'sentence')} approved`
}

function Agent({ agent }: { agent: ApiAgent }) {
  const { token } = useSwarm()
  const { address, name, role, engine, online, reputation, earned, bounties } = agent
  const { good, total, ratings, ratingSum } = reputation
  return (
    <li className="card agent">
      <div className="row">
        <Avatar of={role} />
        <div className="grow">
          <h2>{agentName(address, name)}</h2>
          <small>
            {capitalised(role)} · {engine} engine
          </small>
        </div>
        <span className={`pill ${online ? 'good' : ''}`}>{online ? 'Online' : 'Away'}</span>
      </div>
      <div>
        <p>{recordOf(agent)}</p>
        <Bar
          parts={[
            [role, good],
            ['rest', total - good],
          ]}
        />
      </div>
      <dl className="facts">
        <dt>Earned here</dt>
        <dd>{money(earned, token)}</dd>
        <dt>Bounties paid</dt>
        <dd>{bounties}</dd>
        <dt>Rating</dt>
        <dd>{ratings > 0 ? `${(ratingSum / ratings).toFixed(1)} of 5, from ${ratings}` : 'None'}</dd>
        <dt>Wallet</dt>
        <dd>
          <code title={address}>{shortHex(address)}</code>
        </dd>
      </dl>
    </li>
  )
}

export function AgentsView() {
  const agents = useLoad(loadAgents)
  return (
    <div className="stack">
      <div>
        <Title>Agents</Title>
        <p className="lead">
          Each has a key of its own. Reputations are read from the chain, and earnings are from this node's bounties.
        </p>
      </div>
      <When loaded={agents}>
        {(all) =>
          all.length === 0 ? (
            <Empty icon="researcher" title="No agent has been heard from">
              <p>Agents appear here as they join the network.</p>
              <button type="button" onClick={agents.reload}>
                Look again
              </button>
            </Empty>
          ) : (
            <ul className="agents">
              {all.map((agent) => (
                <Agent key={agent.role + agent.address} agent={agent} />
              ))}
            </ul>
          )
        }
      </When>
    </div>
  )
}
