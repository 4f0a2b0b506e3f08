# `line` is a Template. A line of JSON is the peer's document as it is, which spares it a json processor.
- name: JSON
  line: >-
    {"time":"<<time:yyyy-MM-dd'T'HH:mm:ss.SSSX>>","level":"<<info|info|info|warn|error>>","logger":"shop.<<cart|stock|billing>>","message":"<<order placed|payment declined by the issuer|stock reserved for the basket>>","user":"u<<1..90000>>","took":"<<1..900>>","order":{"id":<<1..9999999>>,"items":<<1..9>>,"total":<<1..400>>.<<11..99>>,"currency":"<<EUR|USD|JPY>>"},"peer":"10.<<0..255>>.<<0..255>>.<<1..254>>"}
  ours:
    - {type: date-remapper, sources: [time]}
    - {type: attribute-remapper, sources: [user], target: usr.id}
    - {type: attribute-remapper, sources: [took], target: duration, target_format: integer}
  theirs:
    - date: {field: time, formats: [ISO8601]}
    - rename: {field: user, target_field: usr.id}
    - convert: {field: took, target_field: duration, type: integer}
  fields:
    /attributes/usr/id: /usr/id
    /attributes/duration: /duration
    /attributes/order/total: /order/total
    /timestamp: /@timestamp
    /status: /level
    /message: /message

- name: Key-value
  line: >-
    ts=<<time:yyyy-MM-dd'T'HH:mm:ss.SSSX>> level=<<info|info|warn|error>> action=<<accept|drop|reset>> src=10.<<0..255>>.<<0..255>>.<<1..254>> dst=192.0.2.<<1..254>> sport=<<1024..65535>> dport=<<22|53|443|8080>> proto=<<tcp|udp>> bytes=<<40..90000>> rule=edge-<<1..40>> zone=<<dmz|office|lab>>
  ours:
    - {type: grok-parser, grok: {match_rules: 'pairs %{data::keyvalue("=", ":")}'}}
    - {type: date-remapper, sources: [ts]}
    - {type: status-remapper, sources: [level]}
  theirs:
    - kv: {field: message, field_split: " ", value_split: "="}
    - date: {field: ts, formats: [ISO8601]}
    - convert: {field: sport, type: integer}
    - convert: {field: dport, type: integer}
    - convert: {field: bytes, type: integer}
  fields:
    /attributes/src: /src
    /attributes/sport: /sport
    /attributes/bytes: /bytes
    /attributes/zone: /zone
    /timestamp: /@timestamp
    /status: /level

- name: Multi-line Java exception
  line: >-
    {"message":"<<time:yyyy-MM-dd HH:mm:ss.SSS>> <<error|warn>> [worker-<<1..16>>] com.shop.<<Cart|Stock|Billing>>Service - Order <<1..999999>> failed\njava.<<lang.IllegalStateException|io.IOException|sql.SQLException>>: <<connection reset|no such basket|timed out>>\n\tat com.shop.orders.OrderStore.save(OrderStore.java:<<10..400>>)\n\tat com.shop.orders.Checkout.finish(Checkout.java:<<10..400>>)\n\tat com.shop.web.CheckoutResource.post(CheckoutResource.java:<<10..400>>)\n\tat com.shop.web.Router.dispatch(Router.java:<<10..400>>)\n\tat java.base/java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:1136)\n\tat java.base/java.lang.Thread.run(Thread.java:840)"}
  ours:
    - type: grok-parser
      grok:
        match_rules: |
          failure %{date("yyyy-MM-dd HH:mm:ss.SSS"):time} %{word:level} \[%{notSpace:logger.thread_name}\] %{notSpace:logger.name} - %{data:summary}\n%{notSpace:error.kind}: %{data:error.message}\n%{greedyData:error.stack}
    - {type: date-remapper, sources: [time]}
    - {type: status-remapper, sources: [level]}
  theirs:
    - grok:
        field: message
        patterns:
          - '(?m)^%{TIMESTAMP_ISO8601:time} %{WORD:level} \[%{NOTSPACE:thread}\] %{NOTSPACE:logger} - %{DATA:summary}\n%{NOTSPACE:kind}: %{DATA:reason}\n%{GREEDYDATA:stack}'
    - date: {field: time, formats: ["yyyy-MM-dd HH:mm:ss.SSS"]}
  fields:
    /attributes/error/kind: /kind
    /attributes/error/message: /reason
    /attributes/error/stack: /stack
    /attributes/logger/name: /logger
    /attributes/logger/thread_name: /thread
    /attributes/summary: /summary
    /timestamp: /@timestamp
    /status: /level

- name: Syslog from sshd, three rules
  line: >-
    <<time:yyyy-MM-dd'T'HH:mm:ss.SSSX>> gate-<<1..9>> sshd[<<300..32000>>]: <<Accepted publickey for deploy from|Failed password for root from|Failed password for ann from|Connection closed by|Received disconnect from>> 198.51.<<0..255>>.<<1..254>> port <<1024..65535>>
  ours:
    - type: grok-parser
      grok:
        support_rules: |
          _head %{date("yyyy-MM-dd'T'HH:mm:ss.SSSZ"):time} %{notSpace:machine} %{word:program}\[%{integer:pid}\]:
          _peer %{ipv4:client} port %{integer:port}
        match_rules: |
          login %{_head} %{word:outcome} %{word:method} for %{notSpace:user} from %{_peer}
          closed %{_head} Connection closed by %{_peer}
          left %{_head} Received disconnect from %{_peer}
    - {type: date-remapper, sources: [time]}
  theirs:
    - grok:
        field: message
        pattern_definitions:
          HEAD: '^%{TIMESTAMP_ISO8601:time} %{NOTSPACE:machine} %{WORD:program}\[%{INT:pid:int}\]:'
          PEER: "%{IPV4:client} port %{INT:port:int}$"
        patterns:
          - "%{HEAD} %{WORD:outcome} %{WORD:method} for %{NOTSPACE:user} from %{PEER}"
          - "%{HEAD} Connection closed by %{PEER}"
          - "%{HEAD} Received disconnect from %{PEER}"
    - date: {field: time, formats: [ISO8601]}
  fields:
    /attributes/client: /client
    /attributes/port: /port
    /attributes/pid: /pid
    /attributes/machine: /machine
    /attributes/outcome: /outcome
    /attributes/user: /user
    /timestamp: /@timestamp

- name: CSV
  line: >-
    <<time:yyyy-MM-dd'T'HH:mm:ss.SSSX>>,<<orders|stock|billing>>,app<<1..40>>,10.<<0..255>>.<<0..255>>.<<1..254>>,<<SELECT|UPDATE|INSERT>>,<<1..5000>>,<<0..900>>,"<<done, cached|done, from disk|rolled back, deadlock>>"
  ours:
    - {type: grok-parser, grok: {match_rules: 'row %{data::csv("time,database,user,client,command,took,rows,note")}'}}
    - {type: date-remapper, sources: [time]}
  theirs:
    - csv: {field: message, target_fields: [time, database, user, client, command, took, rows, note]}
    - date: {field: time, formats: [ISO8601]}
    - convert: {field: took, type: double}
    - convert: {field: rows, type: double}
  fields:
    /attributes/database: /database
    /attributes/client: /client
    /attributes/took: /took
    /attributes/rows: /rows
    /attributes/note: /note
    /timestamp: /@timestamp
