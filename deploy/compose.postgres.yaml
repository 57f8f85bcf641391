# docker compose --env-file .env -f deploy/compose.postgres.yaml up -d
name: kickabout
services:
  bot:
    build: ..
    restart: unless-stopped
    stop_grace_period: 30s
    env_file:
      - path: ../.env
        required: false
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put DISCORD_TOKEN in .env}
      DATABASE_URL: postgres://kickabout@db/kickabout
      PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    ports:
      - 127.0.0.1:${METRICS_PORT:-}:9090
    volumes:
      - data:/data # the SQLite file, for copy-db
    depends_on:
      db:
        condition: service_healthy
  db:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: kickabout
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, kickabout]
      interval: 5s
    volumes:
      - db:/var/lib/postgresql/data
volumes:
  data:
  db:
