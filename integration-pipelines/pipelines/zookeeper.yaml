name: ZooKeeper
is_enabled: true
filter:
  query: source:zookeeper
integration:
  group: Data
  sources: [zookeeper]
  formats:
    - Server log of 3.3 and later, with or without `myid`
    - The layouts of Kafka and Hadoop distributions
    - Audit log
    - Garbage collection log, unified and of Java 8
    - JSON layouts of Log4j 2 and Logback
    - Stack traces
  multiline:
    start: '\d{4}-\d\d-\d\d[ T]|\{ ?"|\[\d{4}-\d\d-|\[\d+\.\d+s\]|\d\d/\d\d/\d\d |[A-Z][a-z]{2} \d+, \d{4} |Exception in thread '
    continuation: '\s+at |\s+\.\.\. \d+ |Caused by: |\s+Suppressed: '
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
            server %{_date} (?:\[myid:(?:%{integer:zookeeper.myid}|%{notSpace:zookeeper.server})?\] )?- %{_level} +\[%{regex("[^\\n]*?"):logger.thread_name}:%{regex("[\\w$.?]++"):logger.name}@(?:%{integer:logger.line}|\?)\] -(?: |$)%{greedyData:msg}
            kafka_layout \[?%{_date}\]? %{_level} +%{data:msg} ?\(%{regex("[a-z][\\w$-]*+(?:\\.[\\w$-]++)++"):logger.name}(?::%{integer:logger.line})?\)(?: \[%{regex("[^\\n]*"):logger.thread_name}\])?(?:\s*\n%{_trace:error.stack})?
            log4j \[?%{_date}\]? +%{_level} +(?:\[%{regex("[^\\n]*?"):logger.thread_name}\]:? +)?%{_class}(?: %{_caller})?(?::| +-)(?:\s+|$)%{greedyData:msg}
            thread_first %{_date} +\[%{regex("[^\\n]*?"):logger.thread_name}\] +%{_level} +%{_class}(?::| +-+)?(?:\s+|$)%{greedyData:msg}
            gc (?:(?:\[%{_iso:timestamp}\](?=\[)|(?=\[\d+\.\d+s\]))%{_gc_tags}(?: +|$)|%{_iso:timestamp}: (?:%{number:jvm.uptime}: )?)%{greedyData:msg}
            general (?!%{_iso} (?:std(?:out|err) [FP] |[a-z][\w.-]* [^\s:]++: |\{))(?:%{_level} +)?\[?%{_date}\]?:?\s*(?:\[?%{_level} *\]?:? +|(?=[^\n]{0,120}?\b%{_level}\b))?%{greedyData:msg}
            undated (?:%{integer:jvm.uptime:scale(0.001)} +)?(?:\[%{regex("[^\\]\\n]+"):logger.thread_name}\] )?%{_level}:? +(?:%{_class} +- )?%{greedyData:msg}
            json_then_text %{_json_then_text}
          support_rules: |
            _iso \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?
            _date (?:%{date("yyyy-MM-dd HH:mm:ss,SSS"):timestamp}|%{_iso:timestamp}|(?:%{date("yy/MM/dd HH:mm:ss"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSS"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss"):timestamp}|%{date("yy/MM/dd HH:mm:ss.SSS"):timestamp}|%{date("yyyy/MM/dd HH:mm:ss"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS"):timestamp})|%{_zoned_date})(?![.,+\d-]| [+-]\d\d| %{_zone})
            _zoned_date (?:(?:%{date("yyyy-MM-dd HH:mm:ss,SSSZ"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSSZ"):timestamp}|%{date("yyyy-MM-dd HH:mm:ssZ"):timestamp})|(?=\S++ \S++ (?:[+-]|%{_zone}))(?:%{date("yyyy-MM-dd HH:mm:ss,SSS z"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSS z"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss z"):timestamp}))
            _zone (?:UTC|GMT|[A-Z]{1,2}[SD]T|[CEW]ET|MSK)\b
            _level %{regex("INFO|WARN(?:ING)?|ERROR|DEBUG|TRACE|FATAL|SEVERE"):level}
            _trace (?!Exception\b|Error\b)%{regex("(?:[\\w$]++\\.)*+[\\w$]*(?:Exception|Error|Throwable)[\\w$]*+(?=[:\\[\\n]|$)|(?:[\\w$]++\\.)++[A-Z][\\w$]*+(?=(?::[^\\n]*+)?\\n\\s+at )"):error.kind}(?::? ?%{regex("[^\\r\\n]++"):error.message})?.*
            _class %{regex("[\\w$.-]++"):logger.name}(?::%{integer:logger.line})?
            _caller \((?:%{regex("\\w+\\.(?:java|scala)"):logger.file}:%{regex("[^\\s(]+"):logger.method_name}\(%{integer:logger.line}\)|%{regex("[^\\n]+?"):logger.thread_name})\)
            _gc_tags (?:\[%{number:jvm.uptime}s\])?(?:\[%{integer:jvm.pid} *\])?(?:\[%{integer:logger.thread_id} *\])?(?:\[%{regex("info|debug|trace|warning|error"):level} *\])?(?:\[%{regex("[a-z][\\w,]*"):logger.name} *\])?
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
        audit (?:session=%{notSpace:zookeeper.session_id}\s+)?user=%{notSpace:usr.name}\s+(?:ip=%{_ip}\s+)?operation=%{word:evt.name}\s+(?:znode=%{notSpace:zookeeper.znode}\s+)?.*?result=%{word:evt.outcome}
        client (?:Accepted|Closed|Client|Established|Processing|Refusing|Connection|Received|Unable)\b(?:[^\n]*?%{_session})?[^/\n]*?(?:from|client|at|request|address =) %{_client}(?:[^\n]*?%{_session})?.*
        session [^\n]*?%{_session}.*
        gc_pause (?:GC\(%{integer:jvm.gc.id}\) Pause [^\n]* %{number:duration:scale(1000000)}ms|\[(?:Full )?GC[^\n]*, %{number:duration:scale(1000000000)} secs\](?: \[Times.*|\s*\n.*)?|Total time for which application threads were stopped: %{number:duration:scale(1000000000)} seconds.*)
      support_rules: |
        _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
        _session [sS]ession(?:id)?[: ] ?%{regex("0x[\\da-f]++"):zookeeper.session_id}
        _client /?\[?%{_ip}\]?:%{_port}
        _port %{integer:network.client.port}
  - type: pipeline
    name: JSON layouts
    is_enabled: true
    filter:
      query: '@loggerName:* OR @logger_name:* OR @log.logger:*'
    processors:
      - type: attribute-remapper
        name: Set logger.name
        is_enabled: true
        sources: [loggerName, logger_name, log.logger]
        target: logger.name
      - type: attribute-remapper
        name: Set logger.thread_name
        is_enabled: true
        sources: [thread, thread_name, process.thread.name]
        target: logger.thread_name
      - type: attribute-remapper
        name: Set error.kind
        is_enabled: true
        sources: [thrown.name, exception.exception_class, error.type]
        target: error.kind
      - type: attribute-remapper
        name: Set error.message
        is_enabled: true
        sources: [thrown.message, exception.exception_message]
        target: error.message
      - type: attribute-remapper
        name: Set error.stack
        is_enabled: true
        sources: [stack_trace, exception.stacktrace, error.stack_trace]
        target: error.stack
      - type: arithmetic-processor
        name: Read the instant
        is_enabled: true
        expression: instant.epochSecond * 1000 + instant.nanoOfSecond / 1000000
        target: timestamp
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
