name: OpenSSH server
is_enabled: true
filter:
  query: source:sshd
integration:
  group: Systems
  sources: [sshd]
  formats:
    - Logins, failures, disconnections and PAM messages
    - With any header that `syslog` reads for a host, or with none, as `sshd -e` writes them
    - Log file of OpenSSH for Windows
processors:
  - type: grok-parser
    name: Parse the header
    is_enabled: true
    source: message
    grok:
      match_rules: |
        rfc3164 %{_priority}%{_syslog_date}:? +(?:%{_host} +)??(?:%{_selector} )?%{_tag}%{greedyData:msg}
        rfc5424 %{_priority}%{_rfc5424}%{greedyData:msg}
        untagged %{_priority}%{_syslog_date}:?(?: +%{_host})?(?: +|$)%{greedyData:msg}
        undated (?=<)%{_priority}(?:%{_tag})?%{greedyData:msg}
        windows %{regex("\\d++"):syslog.procid} %{date("yyyy-MM-dd HH:mm:ss.SSS"):timestamp} %{greedyData:msg}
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
    name: Parse the message
    is_enabled: true
    source: message
    grok:
      match_rules: |
        authentication %{_lead}%{regex("Accepted|Failed|Postponed|Partial"):sshd.result} %{regex("\\S++"):sshd.method} for %{_invalid}%{regex(".*"):usr.name} from %{_peer}(?: ssh\d)?(?:: %{regex("[A-Z][\\w-]*+"):sshd.key_type} %{notSpace:sshd.key_fingerprint}.*|%{_tail})
        invalid_user %{_lead}(?=%{regex("Invalid|Illegal"):sshd.result})\w+ user %{regex(".*"):usr.name} from %{_peer}%{_tail}
        disconnection %{_lead}(?:Received disconnect from|Disconnected from|Disconnecting|Connection (?:closed|reset) by|Connection from|Closing connection to|Unable to negotiate with|Timeout before authentication for(?: connection from)?) (?:(?:authenticating |invalid )?user %{regex(".*?"):usr.name} )?%{_peer}(?:[: ,].*)?
        pam_failure (?:pam_\w+\(\S+\): |PAM \d+ more )?authentication %{regex("failure"):sshd.result}s?; .*? rhost=(?:%{_ip}(?!\S)|%{regex("\\S*+"):network.client.host})(?: +user=%{notSpace:usr.name})?.*
        pam_session (?:pam_\w+\(\S+\): )?session %{regex("opened|closed"):sshd.session} for user %{regex("[^\\s(]++"):usr.name}.*
        too_many_attempts %{_lead}maximum authentication attempts %{regex("exceeded"):sshd.result} for %{_invalid}%{regex(".*"):usr.name} from %{_peer}.*
        not_allowed User %{notSpace:usr.name} (?:from (?:%{_ip}|%{notSpace:network.client.host}) )?%{regex("not allowed"):sshd.result} .*
        user_request input_userauth_request: invalid user %{regex(".*?"):usr.name}(?: \[preauth\])?
        listening Server listening on %{ip:network.destination.ip} port %{integer:network.destination.port}\.
        other_peer (?:reverse mapping checking getaddrinfo for \S+ \[|Address |[^\n]*?\b(?:from|by|with) )%{_peer}(?:[\]:., ].*)?
      support_rules: |
        _lead (?:message repeated %{integer:sshd.repeats} times: \[ )?(?:error: |fatal: )?
        _invalid (?:(?:invalid|illegal) user )?
        _peer %{_ip}(?: port %{_port})?
        _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
        _port %{integer:network.client.port}
        _tail (?: \[preauth\])?\]?
  - type: grok-parser
    name: Find the level
    is_enabled: true
    source: message
    grok:
      match_rules: |
        level %{regex("error|fatal|debug\\d"):level}: .*
  - type: lookup-processor
    name: Set the outcome
    is_enabled: true
    source: sshd.result
    target: evt.outcome
    lookup_table: ['Accepted,success', 'Failed,failure', 'Invalid,failure', 'Illegal,failure', 'failure,failure', 'exceeded,failure', 'not allowed,failure']
  - type: category-processor
    name: Name the event
    is_enabled: true
    target: evt.name
    categories:
      - name: authentication
        filter:
          query: '@evt.outcome:*'
  - type: category-processor
    name: Rate the message
    is_enabled: true
    target: severity
    categories:
      - name: critical
        filter:
          query: '@level:fatal'
      - name: warn
        filter:
          query: '@evt.outcome:failure -@level:*'
  - type: status-remapper
    name: Set the status
    is_enabled: true
    sources: [severity, level, syslog.severity]
  - type: date-remapper
    name: Set the date
    is_enabled: true
    sources: [syslog.timestamp, timestamp, time]
