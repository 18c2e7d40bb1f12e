# Sheetmill on one Docker host. See docs/deploying.md.
name: sheetmill

x-sheetmill: &sheetmill
  build: ..
  init: true
  restart: unless-stopped
  # Longer than SHEETMILL_DRAIN_SECONDS, so that Docker does not kill a worker that is draining.
  stop_grace_period: 30s
  environment:
    DATABASE_URL: postgres://sheetmill:${POSTGRES_PASSWORD:?set it in deploy/.env, in letters and digits}@postgres:5432/sheetmill
    REDIS_URL: redis://redis:6379
    SHEETMILL_ADMIN_KEY: ${SHEETMILL_ADMIN_KEY:-}
    SHEETMILL_SMTP_URL: ${SHEETMILL_SMTP_URL:-}
    SHEETMILL_MAIL_FROM: ${SHEETMILL_MAIL_FROM:-}
    SHEETMILL_PUBLIC_URL: ${SHEETMILL_PUBLIC_URL:-}
    SHEETMILL_TRUST_PROXY: '1'
  volumes:
    - files:/data
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  nginx:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports:
      - ${SHEETMILL_PORT:-8080}:80
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
    depends_on:
      # nginx looks up the API's addresses only when it starts.
      api: { condition: service_healthy, restart: true }

  api:
    <<: *sheetmill
    command: [api]
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]
      interval: 10s
      start_period: 30s

  worker:
    <<: *sheetmill
    command: [worker]
    deploy:
      replicas: 2

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: sheetmill
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, sheetmill]
      interval: 5s

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    # Redis carries only hints to look at the database, so it saves nothing.
    command: [redis-server, --save, '', --appendonly, 'no']

volumes:
  database:
  files:
