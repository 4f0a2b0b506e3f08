name: MongoDB
is_enabled: true
filter:
  query: source:mongodb
integration:
  group: Data
  sources: [mongodb]
  formats:
    - JSON log of 4.4 and later
    - Text log of 2.x to 4.2
    - Slow operations, connections and authentication
    - JSON audit log
  multiline:
    start: \d{4}-\d\d-\d\d[ T]|\{ ?"|[A-Z][a-z]{2} [A-Z][a-z]{2} +\d
processors:
  - type: pipeline
    name: Text logs
    is_enabled: true
    filter:
      query: -@t.$date:*
    processors:
      - type: grok-parser
        name: Parse the line
        is_enabled: true
        source: message
        ignore_header: true
        grok:
          match_rules: |
            version_3 %{_date} %{regex("[FEWI]|D\\d?"):s} +%{regex("\\S++"):c} +\[%{regex("[^\\]]*+"):ctx}\] ?%{greedyData:msg}
            version_2 %{_date} \[%{regex("[^\\]]*+"):ctx}\] ?(?=(?:%{regex("(?i:warning|error|severe)"):s}:)?)%{greedyData:msg}
            json %{_json_then_text}
            dated %{_date}\s*%{greedyData:msg}
          support_rules: |
            _iso \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?
            _date (?:%{_iso:timestamp}|(?:%{date("EEE MMM d HH:mm:ss.SSS"):timestamp}|%{date("EEE MMM  d HH:mm:ss.SSS"):timestamp}|%{date("EEE MMM d HH:mm:ss"):timestamp}|%{date("EEE MMM  d HH:mm:ss"):timestamp}))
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
            connection (?:connection accepted from|end connection|received client metadata from) %{_client}(?: .*)?
            slow_command command %{_namespace} (?:appName: "%{regex("[^\"]*+"):mongodb.application}" )?command: (?:%{word:db.operation} )?%{_operation}
            slow_operation %{regex("query|getmore|insert|update|remove|killcursors"):db.operation} %{_namespace} (?:appName: "%{regex("[^\"]*+"):mongodb.application}" )?(?:(?:query|command): )?%{_operation}
            authenticated Successfully authenticated as principal %{notSpace:db.user} on %{notSpace:db.instance}(?: from client %{_client})?.*
            authentication_failed (?:SASL )?\S+ authentication failed for %{notSpace:db.user} on %{notSpace:db.instance} from client %{_client}.*
          support_rules: |
            _client /?\[?%{_ip}\]?:%{_port}
            _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
            _port %{integer:network.client.port}
            _namespace %{regex("[^.\\s]++"):db.instance}\.%{regex("\\S++"):mongodb.collection}
            _operation (?:%{regex("\\{.*?\\}"):db.statement}(?= (?:planSummary: |[a-zA-Z]++:\d|exception: |originatingCommand: )))?%{regex(".*?"):mongodb.counters:keyvalue(":")}(?: ?locks[:(].*)? %{number:duration:scale(1000000)}ms
  - type: attribute-remapper
    name: Set level
    is_enabled: true
    sources: [s]
    target: level
  - type: attribute-remapper
    name: Set logger.name
    is_enabled: true
    sources: [c]
    target: logger.name
  - type: attribute-remapper
    name: Set logger.thread_name
    is_enabled: true
    sources: [ctx]
    target: logger.thread_name
  - type: pipeline
    name: Fields of JSON logs
    is_enabled: true
    filter:
      query: '@attr:*'
    processors:
      - type: arithmetic-processor
        name: Set the duration
        is_enabled: true
        expression: attr.durationMillis * 1000000
        target: duration
      - type: grok-parser
        name: Parse the namespace
        is_enabled: true
        source: attr.ns
        grok:
          match_rules: |
            namespace %{regex("[^.]++"):db.instance}(?:\.%{greedyData:mongodb.collection})?
      - type: grok-parser
        name: Parse the remote address
        is_enabled: true
        source: attr.remote
        grok:
          match_rules: |
            remote %{_client}
          support_rules: |
            _client /?\[?%{_ip}\]?:%{_port}
            _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
            _port %{integer:network.client.port}
      - type: grok-parser
        name: Parse the client address
        is_enabled: true
        source: attr.client
        grok:
          match_rules: |
            client %{_client}
          support_rules: |
            _client /?\[?%{_ip}\]?:%{_port}
            _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
            _port %{integer:network.client.port}
      - type: attribute-remapper
        name: Set db.user
        is_enabled: true
        sources: [attr.principalName, attr.user]
        target: db.user
        preserve_source: true
      - type: attribute-remapper
        name: Set db.instance
        is_enabled: true
        sources: [attr.authenticationDatabase, attr.db]
        target: db.instance
        preserve_source: true
      - type: category-processor
        name: Name the operation
        is_enabled: true
        target: db.operation
        categories:
          - name: find
            filter:
              query: '@attr.command.find:*'
          - name: aggregate
            filter:
              query: '@attr.command.aggregate:*'
          - name: insert
            filter:
              query: '@attr.command.insert:*'
          - name: findAndModify
            filter:
              query: '@attr.command.findAndModify:*'
          - name: update
            filter:
              query: '@attr.command.update:*'
          - name: delete
            filter:
              query: '@attr.command.delete:*'
          - name: getMore
            filter:
              query: '@attr.command.getMore:*'
          - name: count
            filter:
              query: '@attr.command.count:*'
          - name: distinct
            filter:
              query: '@attr.command.distinct:*'
          - name: createIndexes
            filter:
              query: '@attr.command.createIndexes:*'
      - type: grok-parser
        name: Name another operation
        is_enabled: true
        source: attr.type
        grok:
          match_rules: |
            other %{regex("update|remove"):db.operation}
      - type: attribute-remapper
        name: Set error.kind
        is_enabled: true
        sources: [attr.errName, attr.error.codeName]
        target: error.kind
        preserve_source: true
      - type: attribute-remapper
        name: Set error.message
        is_enabled: true
        sources: [attr.errMsg, attr.error.errmsg]
        target: error.message
        preserve_source: true
      - type: grok-parser
        name: Parse an error
        is_enabled: true
        source: attr.error
        grok:
          match_rules: |
            error (?:%{regex("[A-Z]\\w++"):error.kind}: )?%{greedyData:error.message}
  - type: pipeline
    name: Audit log
    is_enabled: true
    filter:
      query: '@atype:*'
    processors:
      - type: attribute-remapper
        name: Set evt.name
        is_enabled: true
        sources: [atype]
        target: evt.name
        preserve_source: true
      - type: attribute-remapper
        name: Set network.client.ip
        is_enabled: true
        sources: [remote.ip]
        target: network.client.ip
        preserve_source: true
      - type: attribute-remapper
        name: Set network.client.port
        is_enabled: true
        sources: [remote.port]
        target: network.client.port
        preserve_source: true
      - type: attribute-remapper
        name: Set db.user
        is_enabled: true
        sources: [users.0.user, param.user]
        target: db.user
        preserve_source: true
      - type: attribute-remapper
        name: Set db.instance
        is_enabled: true
        sources: [users.0.db, param.db]
        target: db.instance
        preserve_source: true
  - type: lookup-processor
    name: Translate the level
    is_enabled: true
    source: level
    target: severity
    lookup_table: ['F,critical', 'SEVERE,critical']
  - type: status-remapper
    name: Set the status
    is_enabled: true
    sources: [severity, level]
  - type: date-remapper
    name: Set the date
    is_enabled: true
    sources: [t.$date, ts.$date, timestamp, time]
