name: PgBouncer
is_enabled: true
filter:
  query: source:pgbouncer
integration:
  group: Data
  sources: [pgbouncer]
  formats:
    - Log of every version, with or without a time zone
    - Client and server connections, and statistics
processors:
  - type: grok-parser
    name: Parse the line
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        line %{_date} \[?%{integer:pgbouncer.pid}\]? %{regex("[A-Z]++"):level} (?:@%{regex("\\S++"):logger.name} in function %{regex("\\w++"):logger.method_name}\(\): )?%{greedyData:msg}
        json %{_json_then_text}
        dated %{_date}\s*%{greedyData:msg}
      support_rules: |
        _iso \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?
        _date (?:(?=\S++ \S++ UTC|%{regex("[\\d-]++ [\\d:.]++ (?:[+-]\\d++|[A-Z]{3,5}+\\b(?!:  ))"):local_time})(?:%{date("yyyy-MM-dd HH:mm:ss.SSS z"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss z"):timestamp})(?![A-Za-z\d])|(?:%{date("yyyy-MM-dd HH:mm:ss.SSS"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss,SSS"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss"):timestamp})(?![.\d]| [+-]\d| %{_zone})|%{_iso:timestamp})
        _zone (?:UTC|GMT|[A-Z]{1,2}[SD]T|[CEW]ET|MSK)\b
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
        client C-%{regex("\\w++"):pgbouncer.connection_id}: %{_pool}@(?:%{_client}|\S++) %{_event}
        server S-%{regex("\\w++"):pgbouncer.connection_id}: %{_pool}@(?:\[?%{ip:network.destination.ip}\]?:%{integer:network.destination.port}|\S++) %{_event}
        stats [sS]tats: %{integer:pgbouncer.transactions_per_second} xacts/s, %{integer:pgbouncer.queries_per_second} queries/s,.*? %{_traffic}, xact %{integer:pgbouncer.transaction_micros} us, query %{integer:pgbouncer.query_micros} us,? wait(?: time)? %{integer:pgbouncer.wait_micros} us.*
        request_stats Stats: %{integer:pgbouncer.queries_per_second} req/s, %{_traffic}, ?query %{integer:pgbouncer.query_micros} us
      support_rules: |
        _pool %{regex("[^/\\s]*+"):db.instance:nullIf("(nodb)")}/%{regex("\\S*"):db.user:nullIf("(nouser)")}
        _client /?\[?%{_ip}\]?:%{_port}
        _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
        _port %{integer:network.client.port}
        _event (?:closing because: %{regex(".*"):pgbouncer.close_reason} \(age=%{number:duration:scale(1000000000)}s?\)|(?i:pooler error): %{greedyData:error.message}|.*)
        _traffic in %{integer:pgbouncer.bytes_in_per_second} [bB]/s, out %{integer:pgbouncer.bytes_out_per_second} [bB]/s
  - type: lookup-processor
    name: Translate the level
    is_enabled: true
    source: level
    target: severity
    lookup_table: ['NOISE,debug', 'FATAL,critical']
  - type: status-remapper
    name: Set the status
    is_enabled: true
    sources: [severity, level]
  - type: date-remapper
    name: Set the date
    is_enabled: true
    sources: [timestamp, time]
