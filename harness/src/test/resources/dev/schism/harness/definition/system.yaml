# Every key of the format. The schema, the fuzzer and the other tests all start from it.
name: everything
image: debian:bookworm-slim
nodes: 5
client-port: ${port.http}
peer-ports: {http: 8000, raft: 7000}
lists:
  peers: {each: "${name}@${address.raft}", join: " ", of: others}
entrypoint: [/bin/server]
command:
  - --id=${number}/${count}
  - ${peers}
  - 010
  - no
  - $${HOME} $PATH
env:
  INDEX: ${index}
files:
  /etc/server.conf: |
    listen ${port.raft}
ready:
  request: POST /health
  headers: {X-Node: "${name}"}
  text: ping
  status: [200, 204]
  body: fine
  contains: fin
ready-timeout: 5s
leader:
  request: POST /status
  form: {verbose: 1}
  has: /term
  lacks: /error
  equals: {/state: "leader ${name}"}
  same: [/leader, /id]
timeout: 30s
hold: 2s..4s
rest: 500ms
workloads:
  register:
    read:
      request: GET /kv/${key}
      responses:
        - {status: 200, contains: encoded, outcome: ok, value: /encoded, decode: base64}
        - {status: 200, lacks: /value, outcome: ok, value: empty}
        - {status: [200, 203], outcome: ok, value: /value}
        - {status: 202, outcome: ok, value: body}
        - {status: 404, equals: {/missing: "${key}"}, outcome: ok, value: empty}
    write:
      request: PUT /kv/${key}
      headers: {Content-Type: application/x-store}
      json: {value: "${value|number}", as: ["${value|base64}", true, null, 1.5, "2", no]}
      responses: &changed
        - {status: 200, outcome: ok}
        - {status: 409, body: mismatch, outcome: fail}
        - {status: 503, outcome: info}
    cas:
      request: POST /kv/${key}/${expected}?old=${expected}&fixed=a%20b
      json: {old: "${expected}", new: "${value}"}
      responses: *changed
  append:
    read: &whole
      request: GET /log/${key}
      responses: [{status: 200, outcome: ok, value: body}]
    append:
      request: POST /log/${key}
      form: {piece: "${value}"}
      responses: *changed
  set:
    read:
      request: GET /set/${key}
      responses: [{status: 200, outcome: ok, value: /items/*/id}]
    add:
      request: POST /set/${key}
      text: ${value}
      responses: *changed
  counter:
    read:
      <<: *whole
      request: GET /sum/${key}
    add:
      request: POST /sum/${key}?by=${value}
      responses: *changed
