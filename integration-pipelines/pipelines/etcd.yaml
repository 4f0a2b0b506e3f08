name: etcd
is_enabled: true
filter:
  query: source:etcd
integration:
  group: Data
  sources: [etcd]
  formats:
    - JSON log of 3.4 and later, and its console form
    - Text log of 2.x to 3.4, with the lines of Raft and gRPC
    - Slow requests and rejected connections
processors:
  - type: pipeline
    name: Text logs
    is_enabled: true
    filter:
      query: -@ts:*
    processors:
      - type: grok-parser
        name: Parse the line
        is_enabled: true
        source: message
        ignore_header: true
        grok:
          match_rules: |
            capnslog %{date("yyyy-MM-dd HH:mm:ss.SSSSSS"):timestamp} %{regex("[CEWNIDT]"):level} \| (?:%{regex("[\\w./-]++"):logger.name}: )?%{greedyData:msg}
            go_log (?:%{regex("raft"):logger.name}|%{regex("[A-Z]++"):level}: |\[%{regex("\\w++"):logger.name}\] ?)?%{_go_date} (?:%{regex("INFO|WARN(?:ING)?|ERROR|DEBUG|FATAL|PANIC"):level}: |%{regex("[a-z][\\w./-]*+"):logger.name}: )?%{greedyData:msg}
            console %{_iso:timestamp}\t%{regex("[a-zA-Z]++"):level}\t(?:%{regex("[\\w.-]++"):logger.name}\t)?(?:%{regex("\\S+:\\d++"):caller}\t)?%{regex("[^\\t]*+"):msg}(?:\t%{_json})?
            klog %{_klog}%{greedyData:msg}
            undated \[%{regex("[A-Z]++"):level}\] %{greedyData:msg}
            json %{_json_then_text}
          support_rules: |
            _iso \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?
            _go_date (?:%{date("yyyy/MM/dd HH:mm:ss.SSSSSS"):timestamp}|%{date("yyyy/MM/dd HH:mm:ss"):timestamp})
            _json %{regex("\\{\\s*\".*\\}")::json}
            _klog %{regex("[IWEF]"):level}%{date("MMdd HH:mm:ss.SSSSSS"):timestamp} +%{regex("\\d+"):logger.thread_id:integer} %{regex("[^\\s:]++"):logger.name}:%{integer:logger.line}\] ?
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
            slow_request .*? took too long \(%{_go_duration}\).*
            slow_sync sync duration of %{_go_duration},.*
            rejected rejected connection from "%{_client}" \(error "%{regex(".*?"):error.message}", ServerName.*
          support_rules: |
            _go_duration (?:%{number:duration:scale(1000000)}ms|%{number:duration:scale(1000000000)}s|%{number:duration:scale(1000)}[µμu]s|%{number:duration}ns)
            _client /?\[?%{_ip}\]?:%{_port}
            _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
            _port %{integer:network.client.port}
  - type: pipeline
    name: Fields of JSON logs
    is_enabled: true
    filter:
      query: '@ts:*'
    processors:
      - type: attribute-remapper
        name: Set etcd.logger
        is_enabled: true
        sources: [logger]
        target: etcd.logger
      - type: attribute-remapper
        name: Set error.message
        is_enabled: true
        sources: [error]
        target: error.message
      - type: attribute-remapper
        name: Set error.stack
        is_enabled: true
        sources: [stacktrace]
        target: error.stack
  - type: grok-parser
    name: Parse the caller
    is_enabled: true
    source: caller
    grok:
      match_rules: |
        caller %{regex("[^:]++"):logger.name}:%{integer:logger.line}
  - type: grok-parser
    name: Parse the time taken
    is_enabled: true
    source: took
    grok:
      match_rules: |
        took %{_go_duration}
      support_rules: |
        _go_duration (?:%{number:duration:scale(1000000)}ms|%{number:duration:scale(1000000000)}s|%{number:duration:scale(1000)}[µμu]s|%{number:duration}ns)
  - type: grok-parser
    name: Parse the remote address
    is_enabled: true
    source: remote-addr
    grok:
      match_rules: |
        remote %{_client}
      support_rules: |
        _client /?\[?%{_ip}\]?:%{_port}
        _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
        _port %{integer:network.client.port}
  - type: pipeline
    name: Dates in epoch seconds
    is_enabled: true
    filter:
      query: '@ts:[1 TO 99999999999]'
    processors:
      - type: arithmetic-processor
        name: Convert to milliseconds
        is_enabled: true
        expression: ts * 1000
        target: timestamp
  - type: lookup-processor
    name: Translate the level
    is_enabled: true
    source: level
    target: severity
    lookup_table: ['fatal,critical', 'FATAL,critical', 'panic,emergency', 'dpanic,critical', 'PANIC,emergency']
  - type: status-remapper
    name: Set the status
    is_enabled: true
    sources: [severity, level]
  - type: date-remapper
    name: Set the date
    is_enabled: true
    sources: [timestamp, ts, time]
