# docker compose up -d      Settings go in a .env file beside this one: see docs/hosting.md.
name: magranax

# Docker's default driver never trims a log.
x-logging: &logging
  driver: local

services:
  app:
    build: .
    restart: unless-stopped
    logging: *logging
    init: true
    ports:
      - "${MAGRANAX_LISTEN:-8000}:8000"
    environment:
      DATABASE_URL: postgres://magranax@%2Fvar%2Frun%2Fpostgresql/magranax
      SITE_URL: ${SITE_URL:-}
      EMAIL_HOST: ${EMAIL_HOST:-}
      EMAIL_PORT: ${EMAIL_PORT:-}
      EMAIL_SECURITY: ${EMAIL_SECURITY:-}
      EMAIL_USER: ${EMAIL_USER:-}
      EMAIL_PASSWORD: ${EMAIL_PASSWORD:-}
      EMAIL_FROM: ${EMAIL_FROM:-}
      MAGRANAX_PROXIES: ${MAGRANAX_PROXIES:-}
      MAGRANAX_PUSH_PREFIXES: ${MAGRANAX_PUSH_PREFIXES:-}
      MAGRANAX_WEBHOOK_PREFIXES: ${MAGRANAX_WEBHOOK_PREFIXES:-}
    volumes:
      - data:/data
      - socket:/var/run/postgresql
    depends_on:
      db:
        condition: service_healthy

  # It has no network at all, so it needs no password: the app reaches it through a socket file.
  db:
    image: postgres:17
    restart: unless-stopped
    logging: *logging
    network_mode: none
    environment:
      POSTGRES_USER: magranax
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - database:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    healthcheck:
      # Over its own loopback, because the socket also answers while the database is being made.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "magranax"]
      interval: 5s
      start_period: 1m

  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    logging: *logging
    environment:
      SITE_URL: ${SITE_URL:-https://localhost}
    # Magranax takes capitals and a slash at the end of SITE_URL, and Caddy does not.
    command:
      - sh
      - -c
      - exec caddy reverse-proxy --from "$$(echo $$SITE_URL | tr A-Z a-z | sed 's,/*$$,,')" --to app:8000
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - certificates:/data
    healthcheck:
      test: ["CMD", "nc", "-z", "127.0.0.1", "443"]
    depends_on:
      app:
        condition: service_healthy

volumes:
  data:
  database:
  socket:
  certificates:
