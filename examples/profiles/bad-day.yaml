# yaml-language-server: $schema=../../docs/profile.schema.json
tracks:
  - hold: 2s..3s
    rest: 1s
    moves:
      - partition/leader
      - {fault: crash, nodes: n3}
      - together:
          - {fault: cut, nodes: leader, peers: follower, direction: out}
          - {fault: pause, nodes: follower}
  - hold: 5s
    rest: 2s
    moves:
      - {fault: delay, nodes: all, latency: 40ms, jitter: 10ms}
