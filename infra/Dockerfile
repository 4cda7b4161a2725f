# From the repository's root: docker build -f infra/Dockerfile -t scholar-swarm .
FROM node:24-bookworm-slim

RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates \
 && rm -rf /var/lib/apt/lists/*

WORKDIR /opt/scholar-swarm
COPY . .
RUN npx -y pnpm@10.34.9 install --prod --frozen-lockfile --store-dir /tmp/store \
 && rm -rf /tmp/store /root/.npm /root/.cache \
 && ln -s /opt/scholar-swarm/bin/scholar-swarm.js /usr/local/bin/scholar-swarm \
 && install -d -o node -g node -m 0700 /data /cache

# Keys, journals and the devnet's chain are in /data. Downloaded models and the program's bundle are in /cache.
ENV SCHOLAR_SWARM_HOME=/data XDG_CACHE_HOME=/cache
VOLUME ["/data", "/cache"]
USER node
WORKDIR /data
ENTRYPOINT ["scholar-swarm"]
CMD ["--help"]
