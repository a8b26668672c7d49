# Lodegraph for a team. Put the three secrets in .env first: see docs/team.md.
name: lodegraph

x-memgraph-login: &memgraph-login
  MEMGRAPH_USER: lodegraph
  MEMGRAPH_PASSWORD: ${MEMGRAPH_PASSWORD:?Set MEMGRAPH_PASSWORD in .env}

services:
  lodegraph:
    build: .
    command: ["serve", "--no-folder", "--host", "0.0.0.0", "--allow-host", "${LODEGRAPH_HOST_NAME:-lodegraph}"]
    init: true
    restart: unless-stopped
    environment:
      <<: *memgraph-login
      MEMGRAPH_HOST: memgraph
      QDRANT_HOST: qdrant
      QDRANT_API_KEY: ${QDRANT_API_KEY:?Set QDRANT_API_KEY in .env}
      LODEGRAPH_TOKEN: ${LODEGRAPH_TOKEN:?Set LODEGRAPH_TOKEN in .env}
    ports:
      - ${LODEGRAPH_BIND:-127.0.0.1}:9000:9000
    volumes:
      - lodegraph:/data
    depends_on:
      memgraph:
        condition: service_healthy
      qdrant:
        condition: service_healthy

  memgraph:
    image: memgraph/memgraph-mage:3.12.0
    command:
      - --storage-wal-enabled=true
      # By default Memgraph syncs its log once in 100,000 transactions, long after it has acknowledged them.
      - --storage-wal-file-flush-every-n-tx=1
      - --storage-snapshot-on-exit=true
      - --data-recovery-on-startup=true
      - --telemetry-enabled=false
      - --also-log-to-stderr=true
    restart: unless-stopped
    stop_grace_period: 2m
    environment: *memgraph-login
    ports:
      - ${DATABASE_BIND:-127.0.0.1}:7687:7687
    volumes:
      - memgraph:/var/lib/memgraph
    healthcheck:
      test:
        ["CMD-SHELL", 'echo ''RETURN 1;'' | mgconsole --username "$$MEMGRAPH_USER" --password "$$MEMGRAPH_PASSWORD"']
      interval: 10s
      timeout: 5s
      retries: 5
      # It reads the whole graph into memory before it answers.
      start_period: 10m

  qdrant:
    image: qdrant/qdrant:v1.19.0
    restart: unless-stopped
    environment:
      QDRANT__SERVICE__API_KEY: ${QDRANT_API_KEY:?Set QDRANT_API_KEY in .env}
      QDRANT__TELEMETRY_DISABLED: "true"
    ports:
      - ${DATABASE_BIND:-127.0.0.1}:6333:6333
    volumes:
      - qdrant:/qdrant/storage
    healthcheck:
      # The image has bash, but neither curl nor wget. This route needs no key.
      test:
        - CMD
        - bash
        - -c
        - exec 3<>/dev/tcp/127.0.0.1/6333 && printf 'GET /readyz HTTP/1.0\r\n\r\n' >&3 && read -r _ status _ <&3 && [ "$$status" = 200 ]
      interval: 10s
      timeout: 5s
      retries: 5
      start_period: 2m

volumes:
  lodegraph:
  memgraph:
  qdrant:
