# Sueca for many players. Copy .env.example to .env and fill it in first; docs/reference/cluster.md has the rest.

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 20m, max-file: "5" }

x-site: &site
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    DATABASE_URL: postgres://sueca:${POSTGRES_PASSWORD:?set it in .env, as .env.example shows}@postgres:5432/sueca
    REDIS_URL: redis://redis:6379/0
    SUECA_SECRET_KEY: ${SUECA_SECRET_KEY:?set it in .env, as .env.example shows}
    SUECA_PUBLIC_URL: ${SUECA_PUBLIC_URL:-}
    SUECA_TRUSTED_PROXIES: ${SUECA_TRUSTED_PROXIES:-}
    SUECA_EMAIL_URL: ${SUECA_EMAIL_URL:-}
    SUECA_EMAIL_FROM: ${SUECA_EMAIL_FROM:-}
    SUECA_LOG_LEVEL: ${SUECA_LOG_LEVEL:-}
    SUECA_METRICS_ADDRESS: ${SUECA_METRICS_ADDRESS:-}
    SUECA_PAUSE_SCALE: ${SUECA_PAUSE_SCALE:-}
  volumes: ["backups:/data/backups"]
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-check: &check
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 60s

services:
  postgres:
    <<: *service
    image: postgres:15
    # A failed statement would otherwise be logged whole, with the hands in it.
    command: postgres -c max_connections=300 -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: sueca
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, as .env.example shows}
    shm_size: 256m
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *check
      test: pg_isready --host 127.0.0.1 --username sueca

  redis:
    <<: *service
    image: redis:7
    # Nothing in Redis is worth keeping.
    command: ["redis-server", "--save", "", "--appendonly", "no"]
    healthcheck:
      <<: *check
      test: redis-cli ping | grep -q PONG

  migrate:
    <<: *site
    command: python manage.py migrate --no-input
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *site
    command: python manage.py serve --host 0.0.0.0 --port 8000
    ports: ["${SUECA_LISTEN:-0.0.0.0:8000}:8000"]
    ulimits: { nofile: 65536 }
    healthcheck:
      <<: *check
      test: python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz?part=web')"

  worker:
    <<: *site
    command: >-
      celery --quiet --app sueca_site.celery worker --queues clock --pool threads --concurrency 3
      --without-gossip --without-mingle --without-heartbeat
    healthcheck:
      <<: *check
      test: find "$$SUECA_DATA_DIR/worker.alive" -newermt "-10 seconds" | grep -q .

  slow-worker:
    <<: *site
    command: >-
      celery --quiet --app sueca_site.celery worker --queues slow --pool threads --concurrency 1
      --prefetch-multiplier 1 --without-gossip --without-mingle --without-heartbeat
    cpu_shares: 128
    healthcheck:
      <<: *check
      test: find "$$SUECA_DATA_DIR/slow-worker.alive" -newermt "-10 seconds" | grep -q .

  beat:
    <<: *site
    command: celery --quiet --app sueca_site.celery beat
    healthcheck:
      <<: *check
      test: find "$$SUECA_DATA_DIR/beat.alive" -newermt "-10 seconds" | grep -q .

  caddy:
    <<: *service
    image: caddy:2
    profiles: [https]
    environment:
      SUECA_PUBLIC_URL: ${SUECA_PUBLIC_URL:-}
    ports: ["80:80", "443:443"]
    networks: [default, outside]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      <<: *check
      test: nc -z 127.0.0.1 443

networks:
  # On a network without IPv6, Docker relays IPv6 visitors itself, and they all come from one address.
  outside:
    enable_ipv6: true
    ipam:
      config: [{ subnet: "fd53:7565:6361::/64" }]

volumes:
  postgres:
  backups:
  caddy:
