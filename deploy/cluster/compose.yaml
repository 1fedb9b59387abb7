# POSTGRES_PASSWORD=... PUBLIC_URL=http://example.org:8080 docker compose -f deploy/cluster/compose.yaml up
# Any other setting can go in a .env beside this file. Mods go in ./mods: DEEPWICK_CONTENT=mods/NAME
name: deepwick-cluster

x-environment: &environment
  DEEPWICK_DATABASE_URL: postgres://deepwick@postgres/deepwick
  PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for PostgreSQL}
  DEEPWICK_HOST: 0.0.0.0
  DEEPWICK_PORT: 2567
  DEEPWICK_REDIS_URL: redis://redis
  DEEPWICK_PUBLIC_URL: ${DEEPWICK_PUBLIC_URL:-${PUBLIC_URL:-http://localhost:8080}}
  DEEPWICK_TRUST_PROXY: ${DEEPWICK_TRUST_PROXY:-uniquelocal}
  DEEPWICK_ADMIN_TOKEN: ${DEEPWICK_ADMIN_TOKEN:-}

x-process: &process
  build: ../..
  restart: unless-stopped
  env_file:
    - { path: .env, required: false }
  volumes:
    - ./mods:/app/mods:ro
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  deepwick-a:
    <<: *process
    environment: { <<: *environment, DEEPWICK_NODE: a }

  deepwick-b:
    <<: *process
    environment: { <<: *environment, DEEPWICK_NODE: b }

  proxy:
    # `resolve` in an upstream needs 1.27.3 or later.
    image: nginx:1.28
    restart: unless-stopped
    ports:
      - "8080:8080"
    volumes:
      - ./nginx-compose.conf:/etc/nginx/conf.d/default.conf:ro

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: deepwick
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "deepwick"]
      interval: 2s
      retries: 30
    volumes:
      - worlds:/var/lib/postgresql/data

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that must outlive it.
    command: ["redis-server", "--save", ""]

volumes:
  worlds:
