# docker compose up                           plain HTTP on port 2567
# DOMAIN=dig.example.org docker compose up    HTTPS, through Caddy
name: deepwick

services:
  deepwick:
    build: .
    restart: unless-stopped
    environment:
      DEEPWICK_PUBLIC_URL: ${DOMAIN:+https://${DOMAIN}}
      DEEPWICK_TRUST_PROXY: ${DOMAIN:+uniquelocal}
      DEEPWICK_ADMIN_TOKEN: ${DEEPWICK_ADMIN_TOKEN:-}
    ports:
      # With a domain, other machines get in through Caddy alone.
      - "${DOMAIN:+127.0.0.1:}2567:2567"
    volumes:
      - data:/data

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
