FROM debian:bookworm-slim
RUN apt-get update \
 && apt-get install --yes --no-install-recommends redis-server redis-sentinel \
 && rm -rf /var/lib/apt/lists/*
USER redis
WORKDIR /var/lib/redis
