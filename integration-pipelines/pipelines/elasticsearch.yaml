name: Elasticsearch
is_enabled: true
filter:
  query: source:(elasticsearch OR opensearch)
integration:
  group: Data
  sources: [elasticsearch, opensearch]
  formats:
    - Server and deprecation logs of Elasticsearch 1 to 9 and OpenSearch, as text, JSON and ECS
    - Search and indexing slow logs
    - Audit log, as text and JSON
    - Garbage collection log, unified and of Java 8
    - Stack traces
  multiline:
    start: '\d{4}-\d\d-\d\d[ T]|\{ ?"|\[\d{4}-\d\d-|\[\d+\.\d+s\]|\d\d/\d\d/\d\d |[A-Z][a-z]{2} \d+, \d{4} |Exception in thread |WARNING: '
    continuation: '\s+at |\s+\.\.\. \d+ |Caused by: |\s+Suppressed: '
    unfinished: '[A-Z][a-z]{2} \d+, \d{4} [\d:]+ [AP]M '
processors:
  - type: pipeline
    name: Text logs
    is_enabled: true
    filter:
      query: -@component:* -@log.logger:* -@loggerName:* -@logger_name:* -@ts:*
    processors:
      - type: grok-parser
        name: Parse the line
        is_enabled: true
        source: message
        ignore_header: true
        grok:
          match_rules: |
            server \[%{_date}\] ?\[%{regex("[A-Z]++"):level} *\] ?\[%{regex("[^\\]\\s]*+"):logger.name} *\] ?(?:\[%{regex("[^\\]\\n]*+"):elasticsearch.node.name}\](?!\[\d+\]) ?)?%{greedyData:msg}
            gc (?:(?:\[%{_iso:timestamp}\](?=\[)|(?=\[\d+\.\d+s\]))%{_gc_tags}(?: +|$)|%{_iso:timestamp}: (?:%{number:jvm.uptime}: )?)%{greedyData:msg}
            audit \[%{_date}\] (?:\[%{regex("[^\\]]*+"):elasticsearch.node.name}\] )?\[%{regex("rest|transport|ip_filter"):elasticsearch.audit.layer} *\] \[%{word:evt.name}\]\s+%{greedyData:msg}
            status_logger %{_date} %{regex("[\\w-]++"):logger.thread_name} %{_level} %{greedyData:msg}
            java_util_logging %{date("MMM d, yyyy h:mm:ss a"):timestamp} %{_class}(?: %{notSpace:logger.method_name})?(?:\s+%{regex("[A-Z]+"):level}: %{greedyData:msg})?
            general (?!%{_iso} (?:std(?:out|err) [FP] |[a-z][\w.-]* [^\s:]++: |\{))(?:%{_level} +)?\[?%{_date}\]?:?\s*(?:\[?%{_level} *\]?:? +|(?=[^\n]{0,120}?\b%{_level}\b))?%{greedyData:msg}
            undated (?:%{integer:jvm.uptime:scale(0.001)} +)?(?:\[%{regex("[^\\]\\n]+"):logger.thread_name}\] )?%{_level}:? +(?:%{_class} +- )?%{greedyData:msg}
            json_then_text %{_json_then_text}
          support_rules: |
            _iso \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?
            _date (?:%{date("yyyy-MM-dd HH:mm:ss,SSS"):timestamp}|%{_iso:timestamp}|(?:%{date("yy/MM/dd HH:mm:ss"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSS"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss"):timestamp}|%{date("yy/MM/dd HH:mm:ss.SSS"):timestamp}|%{date("yyyy/MM/dd HH:mm:ss"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS"):timestamp})|%{_zoned_date})(?![.,+\d-]| [+-]\d\d| %{_zone})
            _zoned_date (?:(?:%{date("yyyy-MM-dd HH:mm:ss,SSSZ"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSSZ"):timestamp}|%{date("yyyy-MM-dd HH:mm:ssZ"):timestamp})|(?=\S++ \S++ (?:[+-]|%{_zone}))(?:%{date("yyyy-MM-dd HH:mm:ss,SSS z"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSS z"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss z"):timestamp}))
            _zone (?:UTC|GMT|[A-Z]{1,2}[SD]T|[CEW]ET|MSK)\b
            _gc_tags (?:\[%{number:jvm.uptime}s\])?(?:\[%{integer:jvm.pid} *\])?(?:\[%{integer:logger.thread_id} *\])?(?:\[%{regex("info|debug|trace|warning|error"):level} *\])?(?:\[%{regex("[a-z][\\w,]*"):logger.name} *\])?
            _level %{regex("INFO|WARN(?:ING)?|ERROR|DEBUG|TRACE|FATAL|SEVERE"):level}
            _class %{regex("[\\w$.-]++"):logger.name}(?::%{integer:logger.line})?
            _json_then_text %{regex("\\{ ?\"[^\\n]*\\}")::json}\s*\n%{greedyData:following_lines}
  - type: message-remapper
    name: Set the message
    is_enabled: true
    sources: [msg, message]
  - type: grok-parser
    name: Parse a stack trace
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        trace (?:[^\n]*+\n)*?(?:Exception in thread "[^"\n]*" |Caused by: )?%{_trace:error.stack}
        trace_after_text (?=[^\n]*+\n\s+at )[^\n]*? %{_trace:error.stack}
      support_rules: |
        _trace (?!Exception\b|Error\b)%{regex("(?:[\\w$]++\\.)*+[\\w$]*(?:Exception|Error|Throwable)[\\w$]*+(?=[:\\[\\n]|$)|(?:[\\w$]++\\.)++[A-Z][\\w$]*+(?=(?::[^\\n]*+)?\\n\\s+at )"):error.kind}(?::? ?%{regex("[^\\r\\n]++"):error.message})?.*
  - type: grok-parser
    name: Parse the message
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        slow_log %{_index} took\[[^\]]*\], took_millis\[%{number:duration:scale(1000000)}\](?:, total_hits\[%{integer:elasticsearch.total_hits})?(?:.*?, search_type\[%{word:elasticsearch.search_type}\], total_shards\[%{integer:elasticsearch.total_shards}\])?(?:.*?, source\[%{data:db.statement}(?:\](?:, (?:id|extra_source)\[.*|,)?)?|.*)
        gc_monitor \[gc\]\[(?:%{word:jvm.gc.collector}\]\[\d+\]\[\d+\] duration|\d+\] overhead, spent) \[%{_go_duration}\].*
        audit origin_(?:type=\[\w+\], origin_)?address=\[%{_ip}\](?:, principal=\[%{regex("[^\\]]*"):usr.name}\])?.*
        index %{_index}(?: (?:creating index|deleting index|update_mapping|create_mapping).*|(?<=\d\]).*)
        gc_pause (?:GC\(%{integer:jvm.gc.id}\) Pause [^\n]* %{number:duration:scale(1000000)}ms|\[(?:Full )?GC[^\n]*, %{number:duration:scale(1000000000)} secs\](?: \[Times.*|\s*\n.*)?|Total time for which application threads were stopped: %{number:duration:scale(1000000000)} seconds.*)
      support_rules: |
        _index \[%{regex("[^\\]/\\s]++"):db.instance}(?:/[\w-]++)?\](?:\[%{integer:elasticsearch.shard}\])?
        _go_duration (?:%{number:duration:scale(1000000)}ms|%{number:duration:scale(1000000000)}s|%{number:duration:scale(1000)}[µμu]s|%{number:duration}ns)
        _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
  - type: pipeline
    name: JSON logs
    is_enabled: true
    filter:
      query: '@component:* OR @log.logger:* OR @type:audit OR @event.action:* OR @audit_category:*'
    processors:
      - type: attribute-remapper
        name: Set logger.name
        is_enabled: true
        sources: [component, log.logger]
        target: logger.name
      - type: attribute-remapper
        name: Set logger.thread_name
        is_enabled: true
        sources: [process.thread.name]
        target: logger.thread_name
      - type: attribute-remapper
        name: Set elasticsearch.node.name
        is_enabled: true
        sources: [node.name]
        target: elasticsearch.node.name
      - type: attribute-remapper
        name: Set elasticsearch.cluster.name
        is_enabled: true
        sources: [cluster.name]
        target: elasticsearch.cluster.name
      - type: grok-parser
        name: Parse the first line of the stack trace
        is_enabled: true
        source: stacktrace.0
        grok:
          match_rules: |
            first_line %{_trace}
          support_rules: |
            _trace (?!Exception\b|Error\b)%{regex("(?:[\\w$]++\\.)*+[\\w$]*(?:Exception|Error|Throwable)[\\w$]*+(?=[:\\[\\n]|$)|(?:[\\w$]++\\.)++[A-Z][\\w$]*+(?=(?::[^\\n]*+)?\\n\\s+at )"):error.kind}(?::? ?%{regex("[^\\r\\n]++"):error.message})?.*
      - type: attribute-remapper
        name: Set error.kind
        is_enabled: true
        sources: [error.type]
        target: error.kind
      - type: attribute-remapper
        name: Set error.stack
        is_enabled: true
        sources: [error.stack_trace, stacktrace]
        target: error.stack
        override_on_conflict: true
      - type: arithmetic-processor
        name: Set the duration of a slow log
        is_enabled: true
        expression: took_millis * 1000000
        target: duration
      - type: arithmetic-processor
        name: Set the duration of an ECS slow log
        is_enabled: true
        expression: elasticsearch.slowlog.took_millis * 1000000
        target: duration
      - type: attribute-remapper
        name: Set db.statement
        is_enabled: true
        sources: [elasticsearch.slowlog.source, source]
        target: db.statement
      - type: attribute-remapper
        name: Set db.instance
        is_enabled: true
        sources: [elasticsearch.index.name]
        target: db.instance
        preserve_source: true
      - type: attribute-remapper
        name: Set usr.name
        is_enabled: true
        sources: [user.name, audit_request_effective_user]
        target: usr.name
      - type: attribute-remapper
        name: Set evt.name
        is_enabled: true
        sources: [event.action, audit_category]
        target: evt.name
      - type: grok-parser
        name: Parse the origin
        is_enabled: true
        source: origin.address
        grok:
          match_rules: |
            origin %{_client}
          support_rules: |
            _client /?\[?%{_ip}\]?:%{_port}
            _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
            _port %{integer:network.client.port}
      - type: attribute-remapper
        name: Set network.client.ip
        is_enabled: true
        sources: [audit_request_remote_address]
        target: network.client.ip
  - type: pipeline
    name: Slow logs
    is_enabled: true
    filter:
      query: '@duration:*'
    processors:
      - type: grok-parser
        name: Name the operation
        is_enabled: true
        source: logger.name
        grok:
          match_rules: |
            operation (?:index\.(?:search|indexing)\.slowlog|i\.[si]\.s)\.%{word:db.operation}.*
  - type: lookup-processor
    name: Rate deprecations
    is_enabled: true
    source: level
    target: severity
    lookup_table: ['DEPRECATION,warn', 'CRITICAL,warn']
  - type: category-processor
    name: Rate FATAL, SEVERE and bare stack traces
    is_enabled: true
    target: severity
    categories:
      - name: critical
        filter:
          query: '@level:FATAL'
      - name: error
        filter:
          query: '@level:SEVERE OR (@error.stack:* -@level:* -@log.level:*)'
  - type: status-remapper
    name: Set the status
    is_enabled: true
    sources: [severity, level, log.level]
  - type: date-remapper
    name: Set the date
    is_enabled: true
    sources: [timestamp, '@timestamp', timeMillis, time]
