name: Docker
is_enabled: true
filter:
  query: source:docker
integration:
  group: Systems
  sources: [docker]
  formats:
    - 'Log of dockerd and containerd: key-value, terminal and JSON forms'
    - Output of `docker events`
  multiline:
    continuation: '\t|  +\S|\} '
processors:
  - type: grok-parser
    name: Parse the line
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        key_value time="(?:%{_iso:timestamp}|(?:%{date("yyyy-MM-dd HH:mm:ss.SSSSSSSSS"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss"):timestamp}))" level="?%{regex("[a-z]++"):level}"?(?: msg=(?:%{_quoted:msg:json}|"%{greedyData:msg}|%{notSpace:msg}))?(?: +%{greedyData:docker.fields})?
        terminal %{_color}%{regex("INFO|WARN|ERRO|DEBU|FATA|PANI|TRAC"):level}%{_color}\[(?:%{_iso:timestamp}|%{regex("\\d++"):docker.uptime:integer})\] ?%{greedyData:msg}
        event (?:%{_iso:timestamp} |(?=\S+ [a-z_-]++(?:: .*?)? [^\s(]++ \(\S+=))%{regex("container|image|network|volume|daemon|plugin|service|node|secret|config|builder"):docker.event.type} %{regex("[a-z_-]++"):evt.name}(?:: .*?)? %{regex("[^\\s(]++"):docker.event.actor}(?: \(%{regex(".*"):docker.event.attributes:keyvalue("=", "/:")}\))?
        go_log %{_go_date} %{greedyData:msg}
        desktop \[%{_iso:timestamp}\]\[%{regex("[^\\]\\s]++"):logger.name} *\](?:\[%{regex("[IWED]"):level}\])? ?%{greedyData:msg}
        undated level=%{regex("[a-z]++"):level} msg=(?:%{_quoted:msg:json}|%{notSpace:msg})(?: +%{greedyData:docker.fields})?
        json %{_json_then_text}
      support_rules: |
        _iso \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?
        _quoted "(?:[^"\\]++|\\.)*+"
        _color (?:\x1b\[[\d;]*m)*+
        _go_date (?:%{date("yyyy/MM/dd HH:mm:ss.SSSSSS"):timestamp}|%{date("yyyy/MM/dd HH:mm:ss"):timestamp})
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
    ignore_header: true
    grok:
      match_rules: |
        request (?:Handler for|Calling) %{regex("[A-Z]++"):http.method} %{notSpace:http.url}(?: returned error: %{greedyData:error.message})?
  - type: lookup-processor
    name: Translate the level
    is_enabled: true
    source: level
    target: severity
    lookup_table: ['fatal,critical', 'FATA,critical', 'panic,emergency', 'PANI,emergency']
  - type: status-remapper
    name: Set the status
    is_enabled: true
    sources: [severity, level]
  - type: date-remapper
    name: Set the date
    is_enabled: true
    sources: [timestamp, time]
