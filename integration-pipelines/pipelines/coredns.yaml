name: CoreDNS
is_enabled: true
filter:
  query: source:coredns
integration:
  group: Systems
  sources: [coredns]
  formats:
    - Queries from the `log` plugin, in the formats of 1.0 and later
    - Messages of `errors` and other plugins, and of the Kubernetes client
    - Start-up lines
  multiline:
    continuation: 'Trace\[\d+\]: '
processors:
  - type: grok-parser
    name: Parse the line
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        query %{_start}(?:\[%{regex("INFO"):level}\] )?(?:%{_client}|\[?%{_ip}\]?) - (?:\[%{_access_date}\] )?(?:%{integer:dns.id} )?"%{notSpace:dns.question.type} %{notSpace:dns.question.class} %{notSpace:dns.question.name} %{word:dns.protocol} %{_request}" (?:-|%{notSpace:dns.flags.rcode}) (?:-|%{regex("\\S*+"):dns.flags.set:array(",")}) (?:-|%{integer:dns.answer.size}) %{_go_duration}(?: .*)?
        failed_query %{_start}\[%{regex("ERROR"):level}(?:\] (?:%{regex("plugin/errors"):logger.name}: )?| )%{integer:dns.error_code} %{notSpace:dns.question.name} %{word:dns.question.type}[:\]] %{greedyData:error.message}
        klog %{_start}(?:\[INFO\] plugin/kubernetes: )?%{_klog}%{greedyData:msg}
        levelled %{_start}\[%{regex("[A-Z]++"):level}\] ?(?:%{regex("plugin/\\w++"):logger.name}: )?%{greedyData:msg}
        banner %{_start}(?:CoreDNS-%{notSpace:coredns.version}|%{regex("[a-z]++/\\w++"):coredns.platform}, go.*|%{regex("(?:\\w+://)?[\\w.-]*\\."):coredns.zone}:%{integer:network.destination.port}(?: on \S+)?)
        dated %{_go_date} %{greedyData:msg}
        json %{_json_then_text}
      support_rules: |
        _start (?:(?:%{_iso:timestamp}|%{_go_date}|%{_access_date}) )?
        _iso \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?
        _go_date (?:%{date("yyyy/MM/dd HH:mm:ss.SSSSSS"):timestamp}|%{date("yyyy/MM/dd HH:mm:ss"):timestamp})
        _access_date %{date("dd/MMM/yyyy:HH:mm:ss Z"):timestamp}
        _client /?\[?%{_ip}\]?:%{_port}
        _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
        _port %{integer:network.client.port}
        _request %{integer:dns.question.size} %{boolean:dns.dnssec_ok} %{integer:dns.buffer_size}
        _go_duration (?:%{number:duration:scale(1000000)}ms|%{number:duration:scale(1000000000)}s|%{number:duration:scale(1000)}[µμu]s|%{number:duration}ns)
        _klog %{regex("[IWEF]"):level}%{date("MMdd HH:mm:ss.SSSSSS"):timestamp} +%{regex("\\d+"):logger.thread_id:integer} %{regex("[^\\s:]++"):logger.name}:%{integer:logger.line}\] ?
        _json_then_text %{regex("\\{ ?\"[^\\n]*\\}")::json}\s*\n%{greedyData:following_lines}
  - type: message-remapper
    name: Set the message
    is_enabled: true
    sources: [msg, message]
  - type: status-remapper
    name: Set the status
    is_enabled: true
    sources: [level]
  - type: date-remapper
    name: Set the date
    is_enabled: true
    sources: [container.timestamp, time, timestamp]
