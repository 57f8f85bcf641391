# docker compose --env-file .env -f deploy/compose.sqlite.yaml up -d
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
    ports:
      - 127.0.0.1:${METRICS_PORT:-}:9090
    volumes:
      - data:/data
volumes:
  data:
