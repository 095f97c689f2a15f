# yaml-language-server: $schema=../../docs/profile.schema.json
tracks:
  - hold: 1s
    rest: 500ms
    moves:
      - {fault: clock-jump, nodes: leader, offset: -1h}
      - {fault: clock-drift, nodes: one, per-second: 500ms}
