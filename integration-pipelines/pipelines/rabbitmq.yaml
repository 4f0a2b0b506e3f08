name: RabbitMQ
is_enabled: true
filter:
  query: source:rabbitmq
integration:
  group: Data
  sources: [rabbitmq]
  formats:
    - Log of 3.7 and later, as text (coloured or not) and JSON
    - Reports of 3.6 and earlier, and the crash log
    - Connections and authentication
  multiline:
    start: \d{4}-\d\d-\d\d[ T]|\{ ?"|=[A-Z]+ REPORT=|(?:\x1b\[[\d;]*m)+\d{4}-
processors:
  - type: grok-parser
    name: Parse the line
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        line %{_color}%{_date} \[%{regex("[a-z]++"):level} *\] ?(?:%{regex("<[\\d.]++>"):rabbitmq.pid}(?:@%{notSpace:logger.name})? ?)?(?:%{regex("[^\\x1b]*+"):msg}%{_color}|%{greedyData:msg})
        report (?:%{_date} )?=%{regex("[A-Z]++"):level} REPORT====(?: (?:%{date("d-MMM-yyyy::HH:mm:ss"):timestamp}|%{date("d-MMM-yyyy::HH:mm:ss.SSSSSS"):timestamp}) ===)?\s*%{greedyData:msg}
        json %{_json_then_text}
        dated %{_date}\s*%{greedyData:msg}
      support_rules: |
        _iso \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?
        _color (?:\x1b?\[[\d;]*m)*+
        _date (?:(?:%{date("yyyy-MM-dd HH:mm:ss.SSSSSSZ"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSS"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSSZ"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS"):timestamp}|%{date("yyyy-MM-dd HH:mm:ssZ"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss"):timestamp})(?![.+\d-])|%{_iso:timestamp})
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
        connection [^<\n]*+%{regex("<[\\d.]++>"):rabbitmq.connection} \(%{_client} -> \[?%{ip:network.destination.ip}\]?:%{integer:network.destination.port}(?:[^\n]*?(?:vhost: '%{regex("[^']*+"):rabbitmq.vhost}', user: '%{regex("[^']*+"):usr.name}'|user '%{regex("[^']*+"):usr.name}' authenticated and granted access to vhost '%{regex("[^']*+"):rabbitmq.vhost}'))?.*
        refused [^\n]*?(?:login refused|access denied): user '%{regex("[^']*+"):usr.name}'.*
      support_rules: |
        _client /?\[?%{_ip}\]?:%{_port}
        _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
        _port %{integer:network.client.port}
  - type: grok-parser
    name: Read the date of a JSON log
    is_enabled: true
    source: time
    grok:
      match_rules: |
        time %{date("yyyy-MM-dd HH:mm:ss.SSSSSSZ"):timestamp}
  - type: lookup-processor
    name: Translate the level
    is_enabled: true
    source: level
    target: severity
    lookup_table: ['CRASH,error', 'SUPERVISOR,error', 'PROGRESS,info']
  - type: status-remapper
    name: Set the status
    is_enabled: true
    sources: [severity, level]
  - type: date-remapper
    name: Set the date
    is_enabled: true
    sources: [timestamp, time]
