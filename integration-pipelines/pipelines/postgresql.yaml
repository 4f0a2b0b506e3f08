name: PostgreSQL
is_enabled: true
filter:
  query: source:postgresql
integration:
  group: Data
  sources: [postgresql]
  formats:
    - Server log with the default prefixes of PostgreSQL, Debian, Red Hat, pgBadger, Amazon RDS, Azure and Cloud SQL; date and level with any other
    - csvlog, jsonlog and the JSON of CloudNativePG
    - Slow, failed and multi-line statements, connections and pgAudit
  multiline:
    start: '\d{4}-\d\d-\d\d[ T]|\{ ?"|[<\[] ?\d{4}-|[^\t\n]{0,200}?(?:LOG|ERROR|FATAL|PANIC|WARNING|NOTICE|INFO|DEBUG|DETAIL|HINT|CONTEXT|STATEMENT):  '
    continuation: \t
processors:
  - type: pipeline
    name: Text logs
    is_enabled: true
    filter:
      query: -@error_severity:*
    processors:
      - type: grok-parser
        name: Parse the line
        is_enabled: true
        source: message
        ignore_header: true
        grok:
          match_rules: |
            default %{_start}%{_date} \[%{integer:postgresql.pid}(?:-%{integer:postgresql.line_number})?\]:? (?:\[%{integer:postgresql.line_number}(?:-\d+)?\]:? )?(?:%{_user}@%{_database} )?%{_entry}
            rds %{_start}%{_date}:(?:%{_remote})?:%{_user}@%{_database}:\[%{integer:postgresql.pid}\]: ?%{_entry}
            csv %{_start}%{_date},%{_csv_session},%{_csv_entry}
            azure %{_start}%{date("yyyy-MM-dd HH:mm:ss 'UTC'", "UTC"):timestamp}-%{regex("[\\da-f]++\\.[\\da-f]++"):postgresql.session_id}-%{_entry}
            session %{_start}%{_date} \[%{integer:postgresql.pid}\] %{_database} %{regex("[^\\n]*?"):postgresql.application:nullIf("[unknown]")} %{_user} (?:%{_remote})? %{regex("[\\da-f]{8}\\.[\\da-f]++"):postgresql.session_id} %{_entry}
            any_prefix %{_start}(?:(?=[<\[]? ?\d{4}-)[<\[]? ?|%{regex("[^\\n]{1,120}?"):postgresql.before_date}(?=\d{4}-\d\d-\d\d \d))%{_date}\]?[ :>]*+%{regex("[^\\n]{0,300}?"):postgresql.prefix} ?%{_entry}
            undated %{_start}(?:%{regex("\\d{10}\\.\\d{3}"):timestamp:scale(1000)} )?%{regex("[^\\n]{0,300}?"):postgresql.prefix} ?%{_entry}
            json %{_json_then_text}
            continued %{_sequence}%{greedyData:msg}
            dated %{_date}\s*%{greedyData:msg}
          support_rules: |
            _start (?:(?=\[\d++-)%{_sequence}|(?:%{_sequence})??)
            _iso \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?
            _sequence \[%{integer:postgresql.sequence}(?:-%{integer:postgresql.chunk})?\] +
            _date (?:(?=\S++ \S++ UTC|%{regex("[\\d-]++ [\\d:.]++ (?:[+-]\\d++|[A-Z]{3,5}+\\b(?!:  ))"):local_time})(?:%{date("yyyy-MM-dd HH:mm:ss.SSS z"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss z"):timestamp})(?![A-Za-z\d])|(?:%{date("yyyy-MM-dd HH:mm:ss.SSS"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss,SSS"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss"):timestamp})(?![.\d]| [+-]\d| %{_zone})|%{_iso:timestamp})
            _zone (?:UTC|GMT|[A-Z]{1,2}[SD]T|[CEW]ET|MSK)\b
            _user %{regex("[^\\s:]*"):db.user:nullIf("[unknown]")}
            _database %{regex("[^\\s:@]*"):db.instance:nullIf("[unknown]")}
            _entry (?:%{regex("STATEMENT|QUERY"):level}: ++(?=%{greedyData:db.statement})|%{regex("LOG|ERROR|DETAIL|FATAL|WARNING|HINT|CONTEXT|NOTICE|INFO|DEBUG\\d?|PANIC|LOCATION|BACKTRACE"):level}:\s++|(?<!\p{L})%{regex("[\\p{Lu}\\p{Lo}]{2,}+"):level} ?:  )(?:%{regex("[\\dFHPX][\\dA-Z]{4}"):postgresql.sql_state}: )?%{greedyData:msg}
            _remote (?:\[local\]|(?:%{_ip}|%{regex("[\\w.-]++"):network.client.host})(?:\(%{_port}\))?)
            _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
            _port %{integer:network.client.port}
            _csv_session (?:"%{regex("[^\"]*+"):db.user}")?,(?:"%{regex("[^\"]*+"):db.instance}")?,%{integer:postgresql.pid},(?:"(?:%{_client}|%{regex("[^\"]*+"):network.client.host})")?,%{regex("[^,]*+"):postgresql.session_id},%{integer:postgresql.line_number},(?:"%{regex("[^\"]*+"):postgresql.command_tag}")?,%{regex("[^,]*+"):postgresql.session_start},%{regex("[^,]*+"):postgresql.virtual_transaction_id},(?:%{integer:postgresql.transaction_id})?
            _client /?\[?%{_ip}\]?:%{_port}
            _csv_entry %{regex("[^,]++"):level},%{regex("\\w*+"):postgresql.sql_state},%{regex(".*?")::csv("msg,postgresql.detail,postgresql.hint,postgresql.internal_query,postgresql.internal_query_position,postgresql.context,db.statement,postgresql.query_position,postgresql.location,postgresql.application,postgresql.backend_type")}(?:,(?:%{integer:postgresql.leader_pid})?,%{regex("-?\\d++"):postgresql.query_id})?
            _json_then_text %{regex("\\{ ?\"[^\\n]*\\}")::json}\s*\n%{greedyData:following_lines}
  - type: grok-parser
    name: Parse a custom prefix
    is_enabled: true
    source: postgresql.prefix
    grok:
      match_rules: |
        prefix (?=(?:.*?\[%{integer:postgresql.pid}\])?)(?=(?:.*?\b(?:user|usr)=%{_value:db.user})?)(?=(?:.*?\b(?:db|database)=%{_value:db.instance})?)(?=(?:.*?\bapp=%{_value:postgresql.application})?)(?:.*?\b(?:client|host|remote)=%{_ip}(?:\(%{_port}\))?)?.*
      support_rules: |
        _value [^\s,\[\]]*+
        _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
        _port %{integer:network.client.port}
  - type: pipeline
    name: JSON logs
    is_enabled: true
    filter:
      query: '@error_severity:* OR @record.error_severity:*'
    processors:
      - type: grok-parser
        name: Read the date
        is_enabled: true
        source: timestamp
        grok:
          match_rules: |
            date %{_date}
          support_rules: |
            _date (?:(?=\S++ \S++ UTC|%{regex("[\\d-]++ [\\d:.]++ (?:[+-]\\d++|[A-Z]{3,5}+\\b(?!:  ))"):local_time})(?:%{date("yyyy-MM-dd HH:mm:ss.SSS z"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss z"):timestamp})(?![A-Za-z\d])|(?:%{date("yyyy-MM-dd HH:mm:ss.SSS"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss,SSS"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss"):timestamp})(?![.\d]| [+-]\d| %{_zone})|%{_iso:timestamp})
            _zone (?:UTC|GMT|[A-Z]{1,2}[SD]T|[CEW]ET|MSK)\b
            _iso \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?
      - type: grok-parser
        name: Read the date of a record
        is_enabled: true
        source: record.log_time
        grok:
          match_rules: |
            date %{_date}
          support_rules: |
            _date (?:(?=\S++ \S++ UTC|%{regex("[\\d-]++ [\\d:.]++ (?:[+-]\\d++|[A-Z]{3,5}+\\b(?!:  ))"):local_time})(?:%{date("yyyy-MM-dd HH:mm:ss.SSS z"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss z"):timestamp})(?![A-Za-z\d])|(?:%{date("yyyy-MM-dd HH:mm:ss.SSS"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss,SSS"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss"):timestamp})(?![.\d]| [+-]\d| %{_zone})|%{_iso:timestamp})
            _zone (?:UTC|GMT|[A-Z]{1,2}[SD]T|[CEW]ET|MSK)\b
            _iso \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?
      - type: attribute-remapper
        name: Set level
        is_enabled: true
        sources: [error_severity, record.error_severity]
        target: level
        override_on_conflict: true
      - type: attribute-remapper
        name: Set msg
        is_enabled: true
        sources: [record.message]
        target: msg
      - type: message-remapper
        name: Set the message
        is_enabled: true
        sources: [msg]
      - type: attribute-remapper
        name: Set db.user
        is_enabled: true
        sources: [user, record.user_name]
        target: db.user
      - type: attribute-remapper
        name: Set db.instance
        is_enabled: true
        sources: [dbname, record.database_name]
        target: db.instance
      - type: attribute-remapper
        name: Set db.statement
        is_enabled: true
        sources: [statement, record.query]
        target: db.statement
      - type: grok-parser
        name: Parse the client
        is_enabled: true
        source: record.connection_from
        grok:
          match_rules: |
            client %{_client}
          support_rules: |
            _client /?\[?%{_ip}\]?:%{_port}
            _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
            _port %{integer:network.client.port}
      - type: grok-parser
        name: Parse the remote host
        is_enabled: true
        source: remote_host
        grok:
          match_rules: |
            address %{_ip}
          support_rules: |
            _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
      - type: attribute-remapper
        name: Set network.client.port
        is_enabled: true
        sources: [remote_port]
        target: network.client.port
      - type: attribute-remapper
        name: Set postgresql.pid
        is_enabled: true
        sources: [pid, record.process_id]
        target: postgresql.pid
        target_format: integer
      - type: attribute-remapper
        name: Set postgresql.sql_state
        is_enabled: true
        sources: [state_code, record.sql_state_code]
        target: postgresql.sql_state
      - type: attribute-remapper
        name: Set postgresql.application
        is_enabled: true
        sources: [application_name, record.application_name]
        target: postgresql.application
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
        duration duration: %{number:duration:scale(1000000)} ms(?:\s+(?:(?:statement|(?:execute|parse|bind) [^:\n]*+): %{greedyData:db.statement}|.*))?
        statement (?:statement|execute [^:\n]*+): %{greedyData:db.statement}
        connection_received connection received: host=%{_host}
        connection_authorized (?:replication )?connection authorized: user=%{notSpace:db.user}(?: ?database=%{notSpace:db.instance})?.*
        disconnection disconnection: session time: %{regex("\\S++"):postgresql.session_time} user=%{notSpace:db.user} database=%{regex("\\S*+"):db.instance} host=%{_host}
        authentication_failed \w+ authentication failed for user "%{regex("[^\"]*+"):db.user}".*
        no_hba_entry (?:no pg_hba.conf entry for|pg_hba.conf rejects connection for) host "(?:%{_ip}|[^"]*+)", user "%{regex("[^\"]*+"):db.user}", database "%{regex("[^\"]*+"):db.instance}".*
        audit AUDIT: %{word:postgresql.audit.type},\d+,\d+,%{word:postgresql.audit.class},%{regex("[^,]*+"):postgresql.audit.command},[^,]*+,%{regex("[^,]*+"):postgresql.audit.object},%{regex(".*")::csv("db.statement")}
      support_rules: |
        _host (?:%{_ip}|\S++)(?: port=%{_port})?
        _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
        _port %{integer:network.client.port}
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
    lookup_table: ['LOG,info', 'STATEMENT,info', 'DETAIL,info', 'HINT,info', 'QUERY,info', 'CONTEXT,info', 'LOCATION,info', 'BACKTRACE,info', 'INFO,info', 'NOTICE,notice', 'WARNING,warn', 'ERROR,error', 'FATAL,critical', 'PANIC,emergency', 'DEBUG,debug', 'DEBUG1,debug', 'DEBUG2,debug', 'DEBUG3,debug', 'DEBUG4,debug', 'DEBUG5,debug', 'FEHLER,error', 'ERREUR,error', 'ERRORE,error', 'ERRO,error', 'ОШИБКА,error', 'ВАЖНО,critical', '错误,error', '致命错误,critical', 'WARNUNG,warn', 'ATTENTION,warn', 'ПРЕДУПРЕЖДЕНИЕ,warn', '警告,warn', 'debug,debug', 'warn,warn', 'warning,warn', 'error,error']
    default_lookup: info
  - type: status-remapper
    name: Set the status
    is_enabled: true
    sources: [severity, level]
  - type: pipeline
    name: Errors
    is_enabled: true
    filter:
      query: status:(error OR critical OR emergency)
    processors:
      - type: grok-parser
        name: Set error.message
        is_enabled: true
        source: message
        ignore_header: true
        grok:
          match_rules: |
            error %{greedyData:error.message}
      - type: attribute-remapper
        name: Set error.kind
        is_enabled: true
        sources: [postgresql.sql_state]
        target: error.kind
        preserve_source: true
  - type: date-remapper
    name: Set the date
    is_enabled: true
    sources: [timestamp, ts, time]
