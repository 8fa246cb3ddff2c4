# See docs/hosting.md. A setting left empty here is taken from the .env that `setup` writes in the volume.
x-logging: &rotated
  driver: json-file
  options: { max-size: 10m, max-file: "5" }

services:
  solitaire:
    build: .
    restart: unless-stopped
    logging: *rotated
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
      SOLITAIRE_TIMEZONE: ${SOLITAIRE_TIMEZONE:-}
      SOLITAIRE_BACKUPS: ${SOLITAIRE_BACKUPS:-}
      SOLITAIRE_SERVERS: ${SOLITAIRE_SERVERS:-}
      SOLITAIRE_ALERTS: ${SOLITAIRE_ALERTS:-}
      SOLITAIRE_PUBLIC_URL: ${SOLITAIRE_DOMAIN:+https://${SOLITAIRE_DOMAIN}}
      SOLITAIRE_WEB_HOST: 0.0.0.0 # no port is published, so visitors come through Caddy
    volumes:
      - solitaire:/data

  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    logging: *rotated
    environment:
      SOLITAIRE_DOMAIN: ${SOLITAIRE_DOMAIN:-localhost}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  solitaire:
    name: solitaire # the same as with `docker run`, so that moving to Compose keeps the games
  certificates:
