# docker compose up                           plain HTTP on port 2567
# DOMAIN=dig.example.org docker compose up    HTTPS, through Caddy
# Any setting of docs/reference.md can go in .env. Mods go in ./mods: DEEPWICK_CONTENT=mods/NAME
name: deepwick

services:
  deepwick:
    build: .
    restart: unless-stopped
    env_file:
      - { path: .env, required: false }
    environment:
      DEEPWICK_PUBLIC_URL: ${DEEPWICK_PUBLIC_URL:-${DOMAIN:+https://${DOMAIN}}}
      DEEPWICK_TRUST_PROXY: ${DEEPWICK_TRUST_PROXY:-${DOMAIN:+uniquelocal}}
      DEEPWICK_ADMIN_TOKEN: ${DEEPWICK_ADMIN_TOKEN:-}
      # These are fixed inside the container. In .env they choose what is published and mounted.
      DEEPWICK_HOST: 0.0.0.0
      DEEPWICK_PORT: 2567
      DEEPWICK_DATA: /data
    ports:
      # With a domain, other machines get in through Caddy alone.
      - "${DEEPWICK_HOST:-${DOMAIN:+127.0.0.1}}:${DEEPWICK_PORT:-${PORT:-2567}}:2567"
    volumes:
      - ${DEEPWICK_DATA:-data}:/data
      - ./mods:/app/mods:ro

  caddy:
    image: caddy:2
    # One with a domain, none without.
    scale: 0${DOMAIN:+1}
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:-}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
