name: Syslog
is_enabled: true
filter:
  query: source:syslog
integration:
  group: Systems
  sources: [syslog]
  formats:
    - RFC 3164 and RFC 5424, with or without a priority or an octet count
    - Files of rsyslog, syslog-ng, BusyBox, OpenWrt and macOS
    - 'Output of journalctl: `short` and its variants, and `json`'
    - Cisco IOS and ASA
  multiline:
    continuation: \t| {4}
processors:
  - type: grok-parser
    name: Parse the header
    is_enabled: true
    source: message
    grok:
      match_rules: |
        rfc3164 %{_priority}%{_syslog_date}:? +(?:%{_host} +)??(?:%{_selector} )?%{_tag}%{greedyData:msg}
        rfc5424 %{_priority}%{_rfc5424}%{greedyData:msg}
        cisco %{_priority}(?:%{integer:syslog.sequence}: )?(?:%{_host}: )?(?:\d+: )?[*.]?%{_syslog_date}(?: %{_host})? ?: %{regex("%[\\w-]+?"):syslog.msgid}-%{regex("[0-7]"):syslog.severity:integer}-%{regex("\\w++"):syslog.mnemonic}: ?%{greedyData:msg}
        spaced_tag %{_priority}%{_syslog_date} %{_host} +%{regex("[A-Za-z][^\\[\\]:\\n]{0,60}+"):syslog.appname}\[%{regex("\\d++"):syslog.procid}\](?: \(%{regex("[^\\n]*?"):syslog.subject}\))?(?: <%{word:level}>)?:? ?%{greedyData:msg}
        untagged %{_priority}%{_syslog_date}:?(?: +%{_host})?(?: +|$)%{greedyData:msg}
        monotonic \[ *%{number:syslog.uptime}\] (?:%{_host} %{_tag})?%{greedyData:msg}
        journal_marker -- %{regex("Logs begin|Journal begins|Boot|Reboot|No entries"):syslog.marker}.*
        undated (?=<)%{_priority}(?:%{_tag})?%{greedyData:msg}
      support_rules: |
        _priority (?:(?:\d+ )?<%{integer:syslog.priority}> ?)?
        _syslog_date (?:%{_iso:syslog.timestamp}|%{_dated_with_year}|(?:%{date("MMM d HH:mm:ss"):syslog.timestamp}|%{date("MMM  d HH:mm:ss"):syslog.timestamp})(?![.\d]| %{_zone_in_header})|%{_rare_date})
        _iso \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?
        _dated_with_year (?=\w+ +\d+ [\d:]{8} 20\d\d )(?:%{date("MMM d HH:mm:ss yyyy"):syslog.timestamp}|%{date("MMM  d HH:mm:ss yyyy"):syslog.timestamp})
        _zone_in_header (?:%{_zone}:|(?:UTC|GMT) )
        _zone (?:UTC|GMT|[A-Z]{1,2}[SD]T|[CEW]ET|MSK)\b
        _rare_date (?:%{_zoned_bsd_date}|%{_bsd_date}|%{_journal_date})(?![.,+\d]| %{_zone_in_header})
        _zoned_bsd_date (?=\w++ +\d++ [\d:.]++ %{_zone_in_header})(?:%{date("MMM d HH:mm:ss z"):syslog.timestamp}|%{date("MMM  d HH:mm:ss z"):syslog.timestamp}|%{date("MMM d HH:mm:ss.SSS z"):syslog.timestamp}|%{date("MMM  d HH:mm:ss.SSS z"):syslog.timestamp})\b
        _bsd_date (?:%{date("MMM d HH:mm:ss.SSS"):syslog.timestamp}|%{date("MMM  d HH:mm:ss.SSS"):syslog.timestamp}|%{date("MMM d HH:mm:ss.SSSSSS"):syslog.timestamp}|%{date("MMM  d HH:mm:ss.SSSSSS"):syslog.timestamp}|%{date("MMM d yyyy HH:mm:ss"):syslog.timestamp}|%{date("MMM  d yyyy HH:mm:ss"):syslog.timestamp}|%{date("yyyy MMM d HH:mm:ss"):syslog.timestamp}|%{date("yyyy MMM  d HH:mm:ss"):syslog.timestamp}|%{date("EEE MMM d HH:mm:ss yyyy"):syslog.timestamp}|%{date("EEE MMM  d HH:mm:ss yyyy"):syslog.timestamp})
        _journal_date (?:(?:%{date("EEE yyyy-MM-dd HH:mm:ss z"):syslog.timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSZ"):syslog.timestamp}|%{date("yyyy-MM-dd HH:mm:ssZ"):syslog.timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS"):syslog.timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSS"):syslog.timestamp}|%{date("yyyy-MM-dd HH:mm:ss"):syslog.timestamp})|%{regex("\\d{10}\\.\\d{6}"):syslog.timestamp:scale(1000)})
        _host (?!last message |(?:%{_facility})\.[a-z]++ )%{regex("[\\w:][\\w.:@/-]*(?<!:)"):syslog.hostname}
        _facility kern|user|mail|daemon|auth|authpriv|syslog|cron|local\d
        _selector %{_facility:syslog.facility_name}\.%{regex("emerg|alert|crit|err|warn(?:ing)?|notice|info|debug"):level}
        _tag (?!%)%{regex("[^\\s\\[\\]:]++"):syslog.appname}(?:\[%{regex("[^\\]\\s]*+"):syslog.procid}\])?:(?: +|$|(?<=\]:))
        _rfc5424 %{regex("1"):syslog.version:integer} (?:-|%{_iso:syslog.timestamp}) (?:-|%{notSpace:syslog.hostname}) (?:-|%{notSpace:syslog.appname}) (?:-|%{notSpace:syslog.procid}) (?:-|%{notSpace:syslog.msgid})(?: -| %{_elements:syslog.structured_data})?(?: +\uFEFF?|$)
        _elements (?:\[[^\s\]]++(?: [^\s=\]]++="(?:[^"\\]++|\\.)*+")*+ ?\])++
  - type: pipeline
    name: JSON of journalctl
    is_enabled: true
    filter:
      query: '@__REALTIME_TIMESTAMP:*'
    processors:
      - type: grok-parser
        name: Read the date
        is_enabled: true
        source: __REALTIME_TIMESTAMP
        grok:
          match_rules: |
            microseconds %{regex("\\d+"):syslog.timestamp:integer}\d{3}
      - type: message-remapper
        name: Set the message
        is_enabled: true
        sources: [MESSAGE]
      - type: attribute-remapper
        name: Set syslog.severity
        is_enabled: true
        sources: [PRIORITY]
        target: syslog.severity
        target_format: integer
      - type: attribute-remapper
        name: Set syslog.facility
        is_enabled: true
        sources: [SYSLOG_FACILITY]
        target: syslog.facility
        target_format: integer
      - type: attribute-remapper
        name: Set syslog.appname
        is_enabled: true
        sources: [SYSLOG_IDENTIFIER]
        target: syslog.appname
      - type: attribute-remapper
        name: Set syslog.hostname
        is_enabled: true
        sources: [_HOSTNAME]
        target: syslog.hostname
      - type: attribute-remapper
        name: Set syslog.procid
        is_enabled: true
        sources: [_PID]
        target: syslog.procid
  - type: message-remapper
    name: Set the message
    is_enabled: true
    sources: [msg]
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
  - type: grok-parser
    name: Parse structured data
    is_enabled: true
    source: syslog.structured_data
    grok:
      match_rules: |
        structured_data %{greedyData:syslog.parameters:keyvalue("=", "", "\"\"", " []")}
  - type: pipeline
    name: Levels in the text
    is_enabled: true
    filter:
      query: -@syslog.severity:* -@level:*
    processors:
      - type: grok-parser
        name: Find a level
        is_enabled: true
        source: message
        grok:
          match_rules: |
            level (?:[<\[]%{regex("(?i:error|warn(?:ing)?|info|debug)"):level}[>\]]|%{regex("(?i:error|warning|fatal)"):level}:|time="[^"]*+" level=%{regex("[a-z]++"):level}) .*
  - type: lookup-processor
    name: Translate the level
    is_enabled: true
    source: level
    target: severity
    lookup_table: ['fatal,critical', 'FATAL,critical', 'Fatal,critical']
  - type: status-remapper
    name: Set the status
    is_enabled: true
    sources: [syslog.severity, severity, level]
  - type: date-remapper
    name: Set the date
    is_enabled: true
    sources: [syslog.timestamp, timestamp, time]
  - type: service-remapper
    name: Set the service
    is_enabled: true
    sources: [syslog.appname]
