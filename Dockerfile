FROM node:22-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN node scripts/build.js && npm prune --omit=dev --ignore-scripts

# The image has no Java: give it a Neo4j through NEO4J_URI, as docker-compose.yml does.
FROM node:22-slim
ENV NODE_ENV=production RISKGRAPH_HOST=0.0.0.0 RISKGRAPH_DATA_DIR=/data
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/cypher cypher
COPY --from=build /app/schema schema
COPY --from=build /app/seeds seeds
RUN ln -s /app/dist/main/bin.js /usr/local/bin/riskgraph && install -d -m 700 -o node -g node /data
USER node
VOLUME /data
EXPOSE 4000
HEALTHCHECK --interval=15s --start-period=120s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.RISKGRAPH_PORT ?? 4000}/readyz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["riskgraph"]
CMD ["serve"]
