name: Docker
is_enabled: true
filter:
  query: source:docker
integration:
  group: Systems
  sources: [docker]
  formats:
    - 'Log of dockerd and containerd: key-value, terminal and JSON forms'
    - Container output in `json-file` and CRI files
    - Output of `docker events`
    - Syslog, container and svlogd prefixes
  multiline:
    continuation: '\t|  +\S|\} '
processors:
  - type: grok-parser
    name: Parse the line
    is_enabled: true
    source: message
    grok:
      match_rules: |
        key_value %{_prefix}time="(?:%{_iso:timestamp}|(?:%{date("yyyy-MM-dd HH:mm:ss.SSSSSSSSS"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss"):timestamp}))" level="?%{regex("[a-z]++"):level}"?(?: msg=(?:%{_quoted:msg:json}|"%{greedyData:msg}|%{notSpace:msg}))?(?: +%{greedyData:docker.fields})?
        terminal %{_prefix}%{_color}%{regex("INFO|WARN|ERRO|DEBU|FATA|PANI|TRAC"):level}%{_color}\[(?:%{_iso:timestamp}|%{regex("\\d++"):docker.uptime:integer})\] ?%{greedyData:msg}
        event %{_iso:timestamp} %{regex("container|image|network|volume|daemon|plugin|service|node|secret|config|builder"):docker.event.type} %{regex("[a-z_-]++"):evt.name}(?:: .*?)? %{regex("[^\\s(]++"):docker.event.actor}(?: \(%{regex(".*"):docker.event.attributes:keyvalue("=", "/:")}\))?
        go_log %{_prefix}%{_go_date} %{greedyData:msg}
        desktop \[%{_iso:timestamp}\]\[%{regex("[^\\]\\s]++"):logger.name} *\](?:\[%{regex("[IWED]"):level}\])? ?%{greedyData:msg}
        undated %{_prefix}level=%{regex("[a-z]++"):level} msg=(?:%{_quoted:msg:json}|%{notSpace:msg})(?: +%{greedyData:docker.fields})?
        json (?:%{_envelope}%{_json}|%{_json_then_text})
        enveloped %{_envelope}%{greedyData:msg}
      support_rules: |
        _prefix (?:%{_envelope})??
        _envelope (?:(?:<%{integer:syslog.priority}>)?(?:%{_rfc3164}|%{_rfc5424})|%{_container})
        _rfc3164 %{_syslog_date} (?:%{regex("\\w[\\w.:-]*"):syslog.hostname} |(?=[\w./-]++\[\d++\]:))%{regex("[^\\s\\[\\]:]++"):syslog.appname}(?:\[%{regex("\\d+"):syslog.procid}\])?:(?: |$)
        _syslog_date (?:%{_iso:syslog.timestamp}|(?:%{date("MMM d HH:mm:ss"):syslog.timestamp}|%{date("MMM  d HH:mm:ss"):syslog.timestamp}|%{date("MMM d HH:mm:ss.SSSSSS"):syslog.timestamp}))
        _iso \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?
        _rfc5424 %{regex("1"):syslog.version:integer} (?:-|%{_iso:syslog.timestamp}) (?:-|%{notSpace:syslog.hostname}) (?:-|%{notSpace:syslog.appname}) (?:-|%{notSpace:syslog.procid}) (?:-|%{notSpace:syslog.msgid})(?: -| %{_elements:syslog.structured_data})?(?: +\uFEFF?|$)
        _elements (?:\[[^\s\]]++(?: [^\s=\]]++="(?:[^"\\]++|\\.)*+")*+ ?\])++
        _container (?:%{_iso:container.timestamp} (?:%{regex("stdout|stderr"):container.stream} [FP] )?|%{regex("[a-z][\\w.-]*+"):container.name} ++\| |%{date("yyyy-MM-dd_HH:mm:ss.SSSSS", "UTC"):container.timestamp} )
        _quoted "(?:[^"\\]++|\\.)*+"
        _color (?:\x1b\[[\d;]*m)*+
        _go_date (?:%{date("yyyy/MM/dd HH:mm:ss.SSSSSS"):timestamp}|%{date("yyyy/MM/dd HH:mm:ss"):timestamp})
        _json %{regex("\\{\\s*\".*\\}")::json}
        _json_then_text %{regex("\\{ ?\"[^\\n]*\\}")::json}\s*\n%{greedyData:following_lines}
  - type: message-remapper
    name: Set the message
    is_enabled: true
    sources: [msg, message]
  - type: pipeline
    name: Errors of JSON logs
    is_enabled: true
    filter:
      query: '@error:* -@error.message:*'
    processors:
      - type: attribute-remapper
        name: Set error.message
        is_enabled: true
        sources: [error]
        target: error.message
  - type: grok-parser
    name: Parse the fields
    is_enabled: true
    source: docker.fields
    grok:
      match_rules: |
        fields (?=(?:(?:.*? )??err(?:or)?=(?:(?!"<nil>")%{_quoted:error.message:json}|%{regex("[^\"<\\s]\\S*+"):error.message}))?)%{regex(".*"):docker:keyvalue("=", "/:")}
      support_rules: |
        _quoted "(?:[^"\\]++|\\.)*+"
  - type: grok-parser
    name: Parse the message
    is_enabled: true
    source: message
    grok:
      match_rules: |
        request (?:Handler for|Calling) %{regex("[A-Z]++"):http.method} %{notSpace:http.url}(?: returned error: %{greedyData:error.message})?
  - type: pipeline
    name: Split the priority
    is_enabled: true
    filter:
      query: '@syslog.priority:[0 TO 191]'
    processors:
      - type: arithmetic-processor
        name: Divide by eight
        is_enabled: true
        expression: syslog.priority / 8
        target: syslog.facility
      - type: attribute-remapper
        name: Set syslog.facility
        is_enabled: true
        sources: [syslog.facility]
        target: syslog.facility
        target_format: integer
      - type: arithmetic-processor
        name: Take the remainder
        is_enabled: true
        expression: syslog.priority - syslog.facility * 8
        target: syslog.severity
      - type: attribute-remapper
        name: Set syslog.severity
        is_enabled: true
        sources: [syslog.severity]
        target: syslog.severity
        target_format: integer
  - type: lookup-processor
    name: Translate the level
    is_enabled: true
    source: level
    target: severity
    lookup_table: ['fatal,critical', 'FATA,critical', 'panic,emergency', 'PANI,emergency']
  - type: status-remapper
    name: Set the status
    is_enabled: true
    sources: [severity, level, syslog.severity]
  - type: date-remapper
    name: Set the date
    is_enabled: true
    sources: [timestamp, time, syslog.timestamp, container.timestamp]
