name: Redis
is_enabled: true
filter:
  query: source:redis
integration:
  group: Data
  sources: [redis]
  formats:
    - Server and Sentinel logs of Redis 2.4 and later, and of Valkey
    - Crash reports and the start-up banner
    - Valkey's logfmt and ISO dates
  multiline:
    start: '\d{4}-\d\d-\d\d[ T]|\{ ?"|\d+:(?:[A-Z] |signal)|\[\d+[\] ]|pid=\d|(?:\x1b\[[\d;]*m)*[a-z-]* (?:\x1b\[[\d;]*m)*\d\d:\d\d:'
processors:
  - type: grok-parser
    name: Parse the line
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        line (?:%{integer:redis.pid}:%{regex("[A-Z]"):redis.role}|\[%{integer:redis.pid}\]) %{_date} %{regex("[.*#-]"):level}(?:\s+|$)%{greedyData:msg}
        signal_handler \[?%{integer:redis.pid}(?::signal-handler| \| signal handler\]) \(%{regex("\\d++"):timestamp:scale(1000)}\) %{greedyData:msg}
        logfmt pid=%{integer:redis.pid} role=%{notSpace:redis.role} timestamp="%{_date}" level=%{word:level} message="%{greedyData:msg}"
        bitnami %{_color}%{regex("[a-z-]*+"):logger.name} ?%{_color}%{regex("\\d\\d:\\d\\d:\\d\\d\\.\\d\\d"):time_of_day} %{_color}%{regex("[A-Z]++"):level} *%{_color} ==> ?%{greedyData:msg}
        json %{_json_then_text}
      support_rules: |
        _iso \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?
        _date (?:(?:%{date("d MMM yyyy HH:mm:ss.SSS"):timestamp}|%{date("d MMM HH:mm:ss.SSS"):timestamp}|%{date("d MMM HH:mm:ss"):timestamp})|%{_iso:timestamp}|%{regex("\\d{13}"):timestamp:integer})
        _color (?:\x1b\[[\d;]*m)*+
        _json_then_text %{regex("\\{ ?\"[^\\n]*\\}")::json}\s*\n%{greedyData:following_lines}
  - type: message-remapper
    name: Set the message
    is_enabled: true
    sources: [msg, message]
  - type: grok-parser
    name: Parse the message
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        client (?:Accepted|Replica|Slave|Synchronization with (?:replica|slave)|Connection with (?:replica|slave)) %{_client}(?: .*)?
        loaded DB loaded from [^:]+: %{number:duration:scale(1000000000)} seconds
        sentinel %{regex("[+-][a-z][\\w-]++"):evt.name} .*
      support_rules: |
        _client /?\[?%{_ip}\]?:%{_port}
        _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
        _port %{integer:network.client.port}
  - type: pipeline
    name: JSON log of Valkey
    is_enabled: true
    filter:
      query: '@role:*'
    processors:
      - type: grok-parser
        name: Read the date
        is_enabled: true
        source: timestamp
        grok:
          match_rules: |
            date %{date("d MMM yyyy HH:mm:ss.SSS"):timestamp}
  - type: lookup-processor
    name: Translate the level
    is_enabled: true
    source: level
    target: severity
    lookup_table: ['.,debug', '-,debug', '*,notice', '#,warn']
  - type: lookup-processor
    name: Name the role
    is_enabled: true
    source: redis.role
    target: redis.role
    lookup_table: ['M,master', 'S,replica', 'C,child', 'X,sentinel']
  - type: status-remapper
    name: Set the status
    is_enabled: true
    sources: [severity, level]
  - type: date-remapper
    name: Set the date
    is_enabled: true
    sources: [timestamp, time]
