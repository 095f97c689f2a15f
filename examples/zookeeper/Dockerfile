FROM debian:bookworm-slim
# The JRE's installer needs the man directory that slim images leave out.
RUN mkdir -p /usr/share/man/man1 \
 && apt-get update \
 && apt-get install --yes --no-install-recommends default-jre-headless zookeeper \
 && rm -rf /var/lib/apt/lists/*
RUN install -d -o zookeeper /data
USER zookeeper
ENTRYPOINT ["java", "-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", \
  "-cp", "/usr/share/java/zookeeper.jar:/usr/share/java/slf4j-simple.jar", \
  "org.apache.zookeeper.server.quorum.QuorumPeerMain"]
