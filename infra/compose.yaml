# The server of the two-machine layout: a devnet with play money, a researcher, a critic and a synthesizer.
#
#   SWARM_HOST=203.0.113.7 docker compose -f infra/compose.yaml up -d --build
#   SWARM_HOST=203.0.113.7 docker compose -f infra/compose.yaml exec devnet cat devnet/invitation.txt
#
# SWARM_HOST is the name or address at which other machines, and these containers, reach this one.
name: scholar-swarm

x-swarm: &swarm
  image: scholar-swarm
  pull_policy: never
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["home:/data", "cache:/cache"]

x-node: &node
  <<: *swarm
  restart: unless-stopped
  # A node drains for up to 300 s.
  stop_grace_period: 310s
  depends_on:
    join: { condition: service_completed_successfully }
  # API keys and SCHOLAR_SWARM_PASSPHRASE go here.
  env_file: [{ path: .env, required: false }]
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:9464/healthz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
    interval: 30s
    start_period: 5m

services:
  devnet:
    <<: *swarm
    build: { context: .., dockerfile: infra/Dockerfile }
    command: [devnet, --host, "${SWARM_HOST:?set SWARM_HOST to the address that other machines dial}"]
    restart: unless-stopped
    ports: ["4001:4001", "8545:8545"]
    healthcheck:
      test: [CMD, node, -e, "fs.statSync('devnet/invitation.txt'); net.connect(4001, '127.0.0.1', process.exit)"]
      interval: 10s
      start_period: 1m

  join:
    <<: *swarm
    command: [init, --join, devnet/network.json]
    env_file: [{ path: .env, required: false }]
    depends_on:
      devnet: { condition: service_healthy }

  researcher:
    <<: *node
    command: [node, --role, researcher, --strategy, depth]

  critic:
    <<: *node
    command: [node, --role, critic]

  synthesizer:
    <<: *node
    command: [node, --role, synthesizer]

volumes:
  home:
  cache:
