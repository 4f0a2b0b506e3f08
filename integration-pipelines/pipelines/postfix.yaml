name: Postfix
is_enabled: true
filter:
  query: source:postfix
integration:
  group: Systems
  sources: [postfix]
  formats:
    - Deliveries, queue events, connections, rejections and SASL failures
    - With a syslog header, or as `maillog_file` writes them
processors:
  - type: grok-parser
    name: Parse a tag that has no date
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        bare %{regex("postfix[\\w/-]*+"):syslog.appname}\[%{regex("\\d++"):syslog.procid}\]: %{greedyData:msg}
  - type: message-remapper
    name: Set the message
    is_enabled: true
    sources: [msg]
  - type: grok-parser
    name: Parse the message
    is_enabled: true
    source: message
    ignore_header: true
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
    sources: [severity, level]
  - type: pipeline
    name: Logs that no header has dated
    is_enabled: true
    filter:
      query: -@syslog.timestamp:*
    processors:
      - type: date-remapper
        name: Set the date
        is_enabled: true
        sources: [timestamp, time]
