name: MySQL
is_enabled: true
filter:
  query: source:mysql
integration:
  group: Data
  sources: [mysql]
  formats:
    - Error log of MySQL 5.1 and later, MariaDB and Percona Server, as text and JSON
    - Slow query log
    - General query log
    - Audit logs of MariaDB, Amazon Aurora, Percona and MySQL Enterprise (one JSON object a line)
  multiline:
    start: '\d{4}-\d\d-\d\d[ T]|\{ ?"|\d{6,8} [ \d]\d:|\d{16},|# Time: |# User@Host: |\t\t *\d+ [A-Z]|\S+, Version: |[\d:]{8} UTC - |WSREP_SST: '
    unfinished: '# Time: '
processors:
  - type: grok-parser
    name: Parse the line
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        error %{_date} +(?:%{_thread} +)?\[%{regex("Note|Warning|ERROR|System|Error|Warn|WARNING|Info|INFO|NOTE"):level}\]:? ?(?:\[%{regex("MY-\\d++"):mysql.error_code}\] \[%{regex("[^\\]]++"):logger.name}\] ?|\[%{regex("Entrypoint"):logger.name}\]: )?%{greedyData:msg}
        slow_query (?:# Time: %{_slow_time}\s*\n)?(?:# User@Host: %{_account}\s*\n)?(?=# (?!Time: |User@Host: ))%{regex("(?:#(?! administrator)[^\\n]*+(?:\\n|$))++"):mysql.slow_query:keyvalue(": ")}(?:use `?%{regex("[^`;\\n]++"):db.instance}`?;\s*)?(?:SET (?:\w+=\d+,)*timestamp=%{regex("\\d++(?:\\.\\d++)?"):mysql.query_start:scale(1000)};\s*)?%{greedyData:db.statement}
        slow_query_header # (?:Time: %{_slow_time}|User@Host: %{_account})
        general (?:%{_date}(?:\s+|(?<=Z)))?%{integer:mysql.thread_id} (?:%{regex("Query|Execute|Prepare"):mysql.command}(?:\s+%{greedyData:db.statement})?|%{regex("Connect"):mysql.command}\s+%{regex("[^@\\s]++"):db.user}@(?:%{_ip}|\S++) (?:as \S+ )?on %{regex("\\S*+"):db.instance}.*|%{regex("Init DB"):mysql.command}\s+%{notSpace:db.instance}|%{regex("[A-Z][a-z]++(?: [A-Za-z]++)?"):mysql.command}(?:\t.*|(?<=Quit|stmt|Ping|Statistics)))
        audit (?:%{date("yyyyMMdd HH:mm:ss"):timestamp},|%{regex("\\d{13}"):timestamp:integer}\d{3},)?%{regex("[\\w.-]++"):mysql.server_host},%{regex("[^,]*+"):db.user},(?:%{_ip}|%{regex("[^,]*+"):network.client.host}),%{integer:mysql.thread_id},%{integer:mysql.query_id},%{regex("[A-Z_]++"):evt.name},%{regex("[^,]*+"):db.instance},(?:'%{greedyData:db.statement}'|%{regex("[^,]*+"):db.table}),(?:%{integer:mysql.return_code})?(?:,.*)?
        banner %{regex("[^\\s,]++"):mysql.program}, Version: %{regex("\\S++"):mysql.version} .*
        dated (?!%{_iso} (?:std(?:out|err) [FP] |[a-z][\w.-]* [^\s:]++: |\{))%{_date}(?: +%{_thread})?(?:\s+|$|(?=InnoDB))%{greedyData:msg}
        undated (?:(?:%{regex("WSREP_SST"):logger.name}: )?\[%{regex("Note|Warning|ERROR|INFO|WARNING"):level}\] (?=(?:.* \(%{date("yyyyMMdd HH:mm:ss.SSS"):timestamp}\)$)?)|\[%{regex("Entrypoint"):logger.name}\] |(?=%{regex("InnoDB|mysqld_safe"):logger.name}\b|[\d:]{8} UTC - ))%{greedyData:msg}
        json %{_json_then_text}
      support_rules: |
        _iso \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?
        _date (?:%{_iso:timestamp}|(?:%{date("yyyy-MM-dd H:mm:ss"):timestamp}|%{date("yyyy-MM-dd  H:mm:ss"):timestamp}|%{date("yyMMdd H:mm:ss"):timestamp}|%{date("yyMMdd  H:mm:ss"):timestamp}|%{date("yyyy-MM-dd HH:mm:ssZ"):timestamp}))
        _thread (?:%{regex("\\d{1,18}+"):mysql.thread_id:integer}(?= )|%{regex("0x[\\da-f]++|[\\da-f]{8,}+"):logger.thread_name})
        _slow_time (?:%{_iso:timestamp}|(?:%{date("yyMMdd H:mm:ss"):mysql.local_time}|%{date("yyMMdd  H:mm:ss"):mysql.local_time}|%{date("yyMMdd H:mm:ss.SSSSSS"):mysql.local_time}|%{date("yyMMdd  H:mm:ss.SSSSSS"):mysql.local_time}))
        _account (?:%{regex("[^\\[\\n]++"):db.user}\[[^\]\n]*+\]|\[%{regex("[^\\]\\n]*+"):db.user}\]) @ %{regex("[^\\s\\[]*+"):network.client.host} *\[(?:%{_ip})?\](?: +Id: +%{integer:mysql.thread_id})?
        _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
        _json_then_text %{regex("\\{ ?\"[^\\n]*\\}")::json}\s*\n%{greedyData:following_lines}
  - type: message-remapper
    name: Set the message
    is_enabled: true
    sources: [msg, message]
  - type: pipeline
    name: Slow queries
    is_enabled: true
    filter:
      query: '@mysql.slow_query:*'
    processors:
      - type: arithmetic-processor
        name: Set the duration
        is_enabled: true
        expression: mysql.slow_query.Query_time * 1000000000
        target: duration
      - type: attribute-remapper
        name: Set db.instance
        is_enabled: true
        sources: [mysql.slow_query.Schema]
        target: db.instance
      - type: attribute-remapper
        name: Set mysql.thread_id
        is_enabled: true
        sources: [mysql.slow_query.Thread_id]
        target: mysql.thread_id
  - type: grok-parser
    name: Parse the message
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        access_denied Access denied for user '%{regex("[^']*+"):db.user}'@'%{_host}'.*
        aborted Aborted connection \d+ to db: '%{regex("[^']*+"):db.instance:nullIf("unconnected")}' user: '%{regex("[^']*+"):db.user:nullIf("unauthenticated")}' host: '%{_host}'.*
        crash [^\n]*?\b(?:mysqld|mariadbd) got (?:signal|exception) %{regex("\\w++"):mysql.signal}.*
        query_start SET timestamp=%{regex("\\d++"):mysql.query_start:scale(1000)};
      support_rules: |
        _host (?:%{_ip}|%{regex("[^']*+"):network.client.host})
        _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
  - type: pipeline
    name: JSON logs
    is_enabled: true
    filter:
      query: '@label:* OR @audit_record:* OR @connection_id:*'
    processors:
      - type: attribute-remapper
        name: Set level
        is_enabled: true
        sources: [label]
        target: level
      - type: attribute-remapper
        name: Set logger.name
        is_enabled: true
        sources: [subsystem]
        target: logger.name
      - type: grok-parser
        name: Read the date of a Percona record
        is_enabled: true
        source: audit_record.timestamp
        grok:
          match_rules: |
            percona %{date("yyyy-MM-dd'T'HH:mm:ss z"):timestamp}|%{_iso:timestamp}
          support_rules: |
            _iso \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?
      - type: grok-parser
        name: Read the date of an Enterprise record
        is_enabled: true
        source: timestamp
        grok:
          match_rules: |
            enterprise %{date("yyyy-MM-dd HH:mm:ss", "UTC"):timestamp}
      - type: attribute-remapper
        name: Set db.statement
        is_enabled: true
        sources: [audit_record.sqltext, general_data.query]
        target: db.statement
      - type: attribute-remapper
        name: Set db.user
        is_enabled: true
        sources: [audit_record.user, account.user]
        target: db.user
        preserve_source: true
      - type: attribute-remapper
        name: Set db.instance
        is_enabled: true
        sources: [audit_record.db]
        target: db.instance
      - type: attribute-remapper
        name: Set network.client.ip
        is_enabled: true
        sources: [audit_record.ip, login.ip]
        target: network.client.ip
  - type: grok-parser
    name: Name the operation
    is_enabled: true
    source: db.statement
    grok:
      match_rules: |
        operation [\s(]*+(?:(?:/\*.*?\*/|--[^\n]*+)\s*+)*+%{regex("[A-Za-z]++"):db.operation:uppercase}.*
  - type: lookup-processor
    name: Translate the level
    is_enabled: true
    source: level
    target: severity
    lookup_table: ['Note,info', 'NOTE,info', 'System,info']
  - type: category-processor
    name: Rate a crash
    is_enabled: true
    target: severity
    categories:
      - name: critical
        filter:
          query: '@mysql.signal:*'
  - type: status-remapper
    name: Set the status
    is_enabled: true
    sources: [severity, level]
  - type: date-remapper
    name: Set the date
    is_enabled: true
    sources: [timestamp, mysql.query_start, mysql.local_time, time]
