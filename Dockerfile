ARG BASE=node:24-bookworm-slim

FROM ${BASE} AS build
# For a package registry behind a certificate authority of its own.
ARG NODE_EXTRA_CA_CERTS
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN node scripts/build.js && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM ${BASE}
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
# Platforms that choose the user put it in group 0.
RUN ln -s /app/bin/deepwick.js /usr/local/bin/deepwick && install -d -o 1000 -g 0 -m 770 /data
ENV NODE_ENV=production DEEPWICK_HOST=0.0.0.0 DEEPWICK_DATA=/data DEEPWICK_IN_IMAGE=1
# Nothing else need be writable.
ENV SQLITE_TMPDIR=/data
# A small young heap saves 20 MB, and costs no time.
ENV NODE_OPTIONS=--max-semi-space-size=4
USER 1000:1000
# Mount a volume at /data. None is declared here, since some platforms refuse an image that does.
EXPOSE 2567
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["node", "bin/healthcheck.js"]
# No shell stands between, so Docker's signals reach the server.
ENTRYPOINT ["deepwick"]
CMD ["serve"]
