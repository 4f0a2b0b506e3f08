name: HDFS NameNode
is_enabled: true
filter:
  query: source:hdfs_namenode
integration:
  group: Data
  sources: [hdfs_namenode]
  formats:
    - Daemon log of Apache Hadoop, Cloudera, Hortonworks and Amazon EMR
    - Console log and early versions, with two-digit years
    - Audit log and block state changes
    - Garbage collection log, unified and of Java 8
    - JSON layouts of Log4j 2 and Logback
    - Stack traces
  multiline:
    start: '\d{4}-\d\d-\d\d[ T]|\{ ?"|\[\d{4}-\d\d-|\[\d+\.\d+s\]|\d\d/\d\d/\d\d |[A-Z][a-z]{2} \d+, \d{4} |Exception in thread |\d{6} \d{6} '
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
            log4j \[?%{_date}\]? +%{_level} +(?:\[%{regex("[^\\n]*?"):logger.thread_name}\]:? +)?%{_class}(?: %{_caller})?(?::| +-)(?:\s+|$)%{greedyData:msg}
            compact_date %{date("yyMMdd HHmmss"):timestamp} %{integer:logger.thread_id} %{_level} %{_class}: ?%{greedyData:msg}
            thread_first %{_date} +\[%{regex("[^\\n]*?"):logger.thread_name}\] +%{_level} +%{_class}(?::| +-+)?(?:\s+|$)%{greedyData:msg}
            gc (?:(?:\[%{_iso:timestamp}\](?=\[)|(?=\[\d+\.\d+s\]))%{_gc_tags}(?: +|$)|%{_iso:timestamp}: (?:%{number:jvm.uptime}: )?)%{greedyData:msg}
            java_util_logging %{date("MMM d, yyyy h:mm:ss a"):timestamp} %{_class}(?: %{notSpace:logger.method_name})?(?:\s+%{regex("[A-Z]+"):level}: %{greedyData:msg})?
            general (?!%{_iso} (?:std(?:out|err) [FP] |[a-z][\w.-]* [^\s:]++: |\{))(?:%{_level} +)?\[?%{_date}\]?:?\s*(?:\[?%{_level} *\]?:? +|(?=[^\n]{0,120}?\b%{_level}\b))?%{greedyData:msg}
            undated (?:%{integer:jvm.uptime:scale(0.001)} +)?(?:\[%{regex("[^\\]\\n]+"):logger.thread_name}\] )?%{_level}:? +(?:%{_class} +- )?%{greedyData:msg}
            json_then_text %{_json_then_text}
          support_rules: |
            _iso \d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?
            _date (?:%{date("yyyy-MM-dd HH:mm:ss,SSS"):timestamp}|%{_iso:timestamp}|(?:%{date("yy/MM/dd HH:mm:ss"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSS"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss"):timestamp}|%{date("yy/MM/dd HH:mm:ss.SSS"):timestamp}|%{date("yyyy/MM/dd HH:mm:ss"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS"):timestamp})|%{_zoned_date})(?![.,+\d-]| [+-]\d\d| %{_zone})
            _zoned_date (?:(?:%{date("yyyy-MM-dd HH:mm:ss,SSSZ"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSSZ"):timestamp}|%{date("yyyy-MM-dd HH:mm:ssZ"):timestamp})|(?=\S++ \S++ (?:[+-]|%{_zone}))(?:%{date("yyyy-MM-dd HH:mm:ss,SSS z"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss.SSS z"):timestamp}|%{date("yyyy-MM-dd HH:mm:ss z"):timestamp}))
            _zone (?:UTC|GMT|[A-Z]{1,2}[SD]T|[CEW]ET|MSK)\b
            _level %{regex("INFO|WARN(?:ING)?|ERROR|DEBUG|TRACE|FATAL|SEVERE"):level}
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
        audit (?:allowed=%{boolean:hdfs.allowed}\s+)?ugi=%{regex("[^\\s,]++"):usr.name}[^\t\n]*?\s+ip=(?:[^/\s]*/%{_ip}(?::%{_port})?|\S+)\s+cmd=%{regex("[^\\t]+?"):hdfs.operation}\s+src=%{regex("[^\\t]*?"):hdfs.source:nullIf("null")}\s+dst=%{regex("[^\\t]*?"):hdfs.destination:nullIf("null")}\s+perm=%{regex("\\S*"):hdfs.permission:nullIf("null")}(?:\s+proto=%{notSpace:hdfs.protocol})?.*
        call IPC Server handler \d+ on [^\n]*? from (?:[^/\s]*/)?%{_client}.*
        jvm_pause Detected pause in JVM [^\n]*? approximately %{number:duration:scale(1000000)}ms.*
        gc_pause (?:GC\(%{integer:jvm.gc.id}\) Pause [^\n]* %{number:duration:scale(1000000)}ms|\[(?:Full )?GC[^\n]*, %{number:duration:scale(1000000000)} secs\](?: \[Times.*|\s*\n.*)?|Total time for which application threads were stopped: %{number:duration:scale(1000000000)} seconds.*)
        block [^\n]*?%{_block}.*
      support_rules: |
        _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
        _port %{integer:network.client.port}
        _client /?\[?%{_ip}\]?:%{_port}
        _block %{regex("blk_-?\\d++"):hdfs.block_id}(?:_%{integer:hdfs.generation_stamp})?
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
