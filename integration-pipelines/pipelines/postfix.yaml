name: Postfix
is_enabled: true
filter:
  query: source:postfix
integration:
  group: Systems
  sources: [postfix]
  formats:
    - Deliveries, queue events, connections, rejections and SASL failures
    - With any header that `syslog` reads for a host, or as `maillog_file` writes them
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
        bare %{regex("postfix[\\w/-]*+"):syslog.appname}\[%{regex("\\d++"):syslog.procid}\]: %{greedyData:msg}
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
        delivery %{_queue}to=<%{regex("[^>]*+"):postfix.to}>, (?:orig_to=<%{regex("[^>]*+"):postfix.orig_to}>, )?relay=%{regex("[^\\[,]++"):postfix.relay}(?:\[(?:%{ip:network.destination.ip}|[^\]]*+)\](?::%{integer:network.destination.port})?)?, (?:conn_use=\d+, )?delay=%{number:duration:scale(1000000000)}, (?:delays=%{regex("[^,]++"):postfix.delays}, )?(?:tls=\S+ )?(?:dsn=%{regex("[^,]++"):postfix.dsn}, )?status=%{word:postfix.status}(?: \(%{greedyData:postfix.response}\))?.*
        connection %{regex("connect|disconnect|lost connection|timeout|too many errors"):evt.name}(?: after %{regex("[^\\n]*?"):postfix.stage})? from %{_remote}.*
        queued %{_queue}(?:uid=%{integer:postfix.uid} )?from=<%{regex("[^>]*+"):postfix.from}>(?:, size=%{integer:postfix.size}, nrcpt=%{integer:postfix.recipients}|, status=%{word:postfix.status})?.*
        client %{_queue}client=%{_remote}(?:, sasl_method=%{regex("[^,]++"):postfix.sasl_method}, sasl_username=%{regex("[^,]++"):usr.name})?.*
        message_id %{_queue}(?:resent-)?message-id=<?%{regex("[^>]*+"):postfix.message_id}>?
        action (?:NOQUEUE: |%{_queue})%{regex("(?:milter-)?(?:reject|discard|hold)|reject_warning|filter|redirect"):postfix.action}: %{regex(".*?"):postfix.stage} from %{_remote}[:;] (?:%{regex("\\d{3}"):postfix.smtp_code:integer} )?(?:%{regex("\\d\\.\\d++\\.\\d++"):postfix.dsn} )?%{regex(".*?"):postfix.reason}(?:[;,]? from=<%{regex("[^>]*+"):postfix.from}>,?(?: to=<%{regex("[^>]*+"):postfix.to}>,?)?(?: proto=\w+,?)?(?: helo=<%{regex("[^>]*+"):postfix.helo}>)?.*)?
        sasl_failure %{regex("warning"):level}: %{_remote}: SASL %{notSpace:postfix.sasl_method} authentication failed(?:.*?, sasl_username=%{notSpace:usr.name})?.*
        problem %{regex("warning|error|fatal|panic"):level}: (?:%{_queue})?.*
        other_client (?:(?:\w+ TLS connection established|SSL_accept error|CONNECT|DNSBL rank \d+|PREGREET \d+ after \S+|HANGUP after \S+) (?:from|for)|PASS (?:OLD|NEW)|DISCONNECT) %{_remote}.*
        queue_event %{_queue}.*
      support_rules: |
        _queue %{regex("[\\dA-F]{5,}+|(?=[^z:]{10,}+z)[\\dB-Zb-z]++"):postfix.queue_id}:[ ]
        _remote %{regex("[^\\s\\[]*+"):network.client.host:nullIf("unknown")}\[(?:%{_ip}|unknown)\](?::%{_port})?
        _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
        _port %{integer:network.client.port}
  - type: grok-parser
    name: Name the daemon
    is_enabled: true
    source: syslog.appname
    grok:
      match_rules: |
        daemon postfix[^/]*+/%{notSpace:logger.name}
  - type: category-processor
    name: Rate the message
    is_enabled: true
    target: severity
    categories:
      - name: emergency
        filter:
          query: '@level:panic'
      - name: critical
        filter:
          query: '@level:fatal'
      - name: error
        filter:
          query: '@postfix.status:(bounced OR expired)'
      - name: warn
        filter:
          query: '@postfix.status:(deferred OR undeliverable) OR @postfix.action:*reject*'
  - type: status-remapper
    name: Set the status
    is_enabled: true
    sources: [severity, level, syslog.severity]
  - type: date-remapper
    name: Set the date
    is_enabled: true
    sources: [syslog.timestamp, timestamp, time]
