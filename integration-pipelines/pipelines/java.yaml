name: Java
is_enabled: true
filter:
  query: source:java
integration:
  group: Languages
  sources: [java]
  formats:
    - Logback, Log4j 1 and 2, Spring Boot, Quarkus, WildFly, Dropwizard and SLF4J simple layouts
    - java.util.logging, on one line or two
    - 'JSON: Logstash encoder, Log4j, Logback and ECS, and the first event format of Logstash'
    - Stack traces
  multiline:
    start: \[?(?:\d{4}[-/]\d\d[-/]\d\d|\d\d[-/ ]\w{2,3}[-/ ]\d\d|\d\d:\d\d:\d\d|\d{6} \d{6} )|\{|[A-Z][a-z]{2} \d\d?, \d{4} |\[? ?(?:INFO|DEBUG|WARN|ERROR|TRACE|FATAL|SEVERE)|[A-Z][a-z]{2} [A-Z][a-z]{2} \d\d |\d\d\.\d\d\.\d{4} |(?:\d+ +)?\[[^\]]+\] +[A-Z]{4,5} |Exception in thread |\S+ \S+ \S+ \[\d\d/
    continuation: '\s+at |\s*\.\.\. \d+ (?:more|common frames)|\s*(?:Caused by|Suppressed): '
    unfinished: '[A-Z][a-z]{2} \d\d?, \d{4} \d\d?:\d\d:\d\d.[AP]M \S+(?: \S+)?$'
processors:
  - type: pipeline
    name: Date of a JSON log
    is_enabled: true
    filter:
      query: '@timeMillis:* OR @time:* OR (@timestamp:* -@timestamp:>99999999999)'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [timeMillis, time, timestamp]
        target: date_text
        preserve_source: true
        target_format: string
      - type: grok-parser
        name: Only what can be a date
        is_enabled: true
        source: date_text
        grok:
          match_rules: |
            text_date \[?(?:%{_when}|%{_clf_date}|%{_slashed})\]?
            epoch_seconds %{regex("[12]\\d{9}(?:\\.\\d+)?|[12]\\.\\d+E9"):logged_at:scale(1000)}
            epoch_millis_or_finer %{regex("[12]\\d{12}"):logged_at:integer}(?:\d{3}|\d{6}|\.\d+)?
          support_rules: |
            _when (?>%{_iso}|%{_local_time}|%{_offset_time}|%{_named_time})
            _iso %{regex("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"):logged_at}
            _local_time (?>%{date("yyyy-MM-dd HH:mm:ss,SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.S"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss:SSS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss"):logged_at})(?! ?(?:Z\b|[+-]\d\d:?\d\d\b|%{_zone_name}))
            _zone_name (?:UTC|GMT|[ECMP][SD]T|[CEW]ES?T|[BIJK]ST)\b
            _offset_time (?>%{date("yyyy-MM-dd HH:mm:ss Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ssZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSSSS Z"):logged_at})(?: %{_zone_name})?
            _named_time (?=\S+ \S+ %{_zone_name})(?>%{date("yyyy-MM-dd HH:mm:ss z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS z"):logged_at})
            _clf_date (?>%{date("d/MMM/yyyy:HH:mm:ss Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSSSSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss"):logged_at}|%{date("d/MMM/yyyy HH:mm:ss"):logged_at}|%{_iso}|%{date("EEE, dd MMM yyyy HH:mm:ss z"):logged_at})
            _slashed (?>%{date("yyyy/MM/dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy/MM/dd HH:mm:ss"):logged_at})
      - type: exclude-attribute
        is_enabled: true
        attribute_to_exclude: date_text
  - type: pipeline
    name: A logger that is named in one word
    is_enabled: true
    filter:
      query: '@logger:* -@logger.name:*'
    processors:
      - type: grok-parser
        name: Logger
        is_enabled: true
        source: logger
        grok:
          match_rules: |
            logger_name %{greedyData:logger.name}
  - type: pipeline
    name: First event format of Logstash
    is_enabled: true
    filter:
      query: '@\@message:* OR @\@source_host:*'
    processors:
      - type: message-remapper
        is_enabled: true
        sources: ['@message']
      - type: attribute-remapper
        is_enabled: true
        sources: ['@fields.timestamp']
        target: logged_at
      - type: attribute-remapper
        is_enabled: true
        sources: ['@fields.level']
        target: level
      - type: attribute-remapper
        is_enabled: true
        sources: ['@fields.loggerName', '@fields.logger_name']
        target: logger.name
      - type: attribute-remapper
        is_enabled: true
        sources: ['@fields.threadName', '@fields.thread_name']
        target: logger.thread_name
      - type: attribute-remapper
        is_enabled: true
        sources: ['@fields.exception.exception_class']
        target: error.kind
      - type: attribute-remapper
        is_enabled: true
        sources: ['@fields.exception.exception_message']
        target: error.message
      - type: attribute-remapper
        is_enabled: true
        sources: ['@fields.exception.stacktrace']
        target: error.stack
  - type: pipeline
    name: JSON layouts
    is_enabled: true
    filter:
      query: '@logger_name:* OR @loggerName:* OR @thread_name:* OR @thread:* OR @threadName:* OR @log.logger:* OR @log.level:* OR @stack_trace:*'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [logger_name, loggerName, log.logger]
        target: logger.name
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [thread_name, threadName, process.thread.name, thread]
        target: logger.thread_name
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [log.level]
        target: level
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [stack_trace, stackTrace, error.stack_trace, exception.stacktrace, thrown.extendedStackTrace]
        target: error.stack
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [error.type, thrown.name, exception.exception_class, throwable.className, exception.exceptionType]
        target: error.kind
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [thrown.message, exception.exception_message, throwable.message, exception.message]
        target: error.message
        preserve_source: true
      - type: grok-parser
        name: Kind and message of a stack trace
        is_enabled: true
        source: error.stack
        grok:
          match_rules: |
            stack_head %{regex("[\\w$.]+"):error.kind}(?:: %{regex("[^\\r\\n]*"):error.message})?(?:\r?\n.*)?
      - type: arithmetic-processor
        is_enabled: true
        expression: instant.epochSecond * 1000 + instant.nanoOfSecond / 1000000
        target: logged_at
  - type: grok-parser
    name: Text layouts
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        spring_boot %{_java_date} +%{_level} +(?:\[%{regex("[^\\]]*"):spring.tracing}\] )?%{integer:process.pid} --- (?:\[%{regex("[^\\]]*"):spring.application}\] (?=\[))?%{_thread} (?:\[%{regex("[^\\]]*"):spring.correlation}\] )?%{notSpace:logger.name} *:%{_text}
        thread_then_level %{_stamp} +%{_thread} *%{_padded_level} +(?:%{_logger} +(?:\[%{regex("[^\\]]*"):logger.context}\] +)?(?:--?|:)(?=\s|$)|%{_class}:?(?=\s)|-(?= ))? ?%{greedyData:message}
        juli %{_juli}
        level_then_logger %{_stamp} +%{_padded_level} +\[%{_class}\] \(%{regex("(?:[^()]|\\([^()]*\\))*"):logger.thread_name}\)%{_text}
        level_then_thread %{_stamp}(?: +[-|])? *%{_padded_level}(?: +[-|](?= ))? *(?:\[%{_class} *\](?! +[\w$]+\.[\w$.]+:? )|%{_thread})? *(?:%{_class}(?: +[-|]| *:)?(?=\s|$)|%{_logger}(?: +-|:)(?=\s|$)|[-:](?= ))? ?%{greedyData:message}
        level_first %{_padded_level} +(?:%{_thread} +)?%{_stamp}:? +(?:%{_thread} +)?(?:%{_class}(?: +-|:)? |%{_logger} +- )?%{greedyData:message}
        java_util_logging (?:%{_jul})
        other_dated %{_stamp}(?:(?=[^\n]{0,160}?[\s\[|:*/-]%{regex("INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE|FATAL|SEVERE"):level}\b))?(?:[ :|-]+|(?=\[))%{greedyData:message}
        undated (?:(?:%{integer:logger.uptime_ms} +)?%{_thread} +%{_level} +%{_logger} +-|(?=\[?[A-Z]{4})%{_padded_level}:?(?: +%{_thread})?(?: +%{_class}(?: +-|:))?)%{_text}
      support_rules: |
        _level_word (?i:INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE|FATAL|SEVERE|CRITICAL|NOTICE|FINE(?:R|ST)?|CONFIG|VERBOSE|SILLY|D?PANIC)\b
        _java_date (?>%{_when}|%{date("dd-MMM-yyyy HH:mm:ss.SSS"):logged_at}|%{date("dd MMM yyyy HH:mm:ss,SSS"):logged_at}|%{date("yy/MM/dd HH:mm:ss"):logged_at}|%{date("yyyy/MM/dd HH:mm:ss,SSS"):logged_at}|%{_slashed}|%{date("yyMMdd HHmmss"):logged_at}|%{date("HH:mm:ss.SSS"):logged_at}|%{date("HH:mm:ss,SSS"):logged_at}|%{date("HH:mm:ss"):logged_at}|%{date("dd.MM.yyyy HH:mm:ss.SSS"):logged_at}|%{date("EEE MMM dd HH:mm:ss z yyyy"):logged_at}|%{date("MMM dd HH:mm:ss"):logged_at}|%{_clf_date})
        _when (?>%{_iso}|%{_local_time}|%{_offset_time}|%{_named_time})
        _iso %{regex("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"):logged_at}
        _local_time (?>%{date("yyyy-MM-dd HH:mm:ss,SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.S"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss:SSS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss"):logged_at})(?! ?(?:Z\b|[+-]\d\d:?\d\d\b|%{_zone_name}))
        _zone_name (?:UTC|GMT|[ECMP][SD]T|[CEW]ES?T|[BIJK]ST)\b
        _offset_time (?>%{date("yyyy-MM-dd HH:mm:ss Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ssZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSSSS Z"):logged_at})(?: %{_zone_name})?
        _named_time (?=\S+ \S+ %{_zone_name})(?>%{date("yyyy-MM-dd HH:mm:ss z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS z"):logged_at})
        _slashed (?>%{date("yyyy/MM/dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy/MM/dd HH:mm:ss"):logged_at})
        _clf_date (?>%{date("d/MMM/yyyy:HH:mm:ss Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSSSSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss"):logged_at}|%{date("d/MMM/yyyy HH:mm:ss"):logged_at}|%{_iso}|%{date("EEE, dd MMM yyyy HH:mm:ss z"):logged_at})
        _level %{_level_word:level}
        _thread \[ *%{regex("(?:[^\\[\\]\\n]|\\[[^\\]\\n]*\\])*?"):logger.thread_name} *\]
        _text (?:\s+|$)%{greedyData:message}
        _stamp (?:%{_java_date}|\[%{_java_date}\])
        _padded_level (?:%{_level}|\[ *%{_level} *\])
        _logger %{regex("[\\w$.\\[\\]/-]*[\\w$\\]]"):logger.name}(?::%{integer:logger.line})?
        _class %{regex("[\\w$]+(?:\\.[\\w$]+|\\.\\[[^\\]\\s]*\\])+"):logger.name}(?::%{integer:logger.line})?
        _juli %{date("dd-MMM-yyyy HH:mm:ss.SSS"):logged_at} %{regex("\\S+"):level} %{_thread} %{regex("\\S+"):logger.name}\.%{regex("[^\\s.]+"):logger.method_name}%{_text}
        _jul %{_jul_date} %{notSpace:logger.name}(?: %{notSpace:logger.method_name})?(?:\r?\n%{regex("[^\\s:]+"):level}: ?%{greedyData:message})?
        _jul_date (?>%{date("MMM d, yyyy h:mm:ss a"):logged_at}|%{date("MMM d, yyyy h:mm:ss a"):logged_at})
  - type: message-remapper
    is_enabled: true
    sources: [message]
  - type: grok-parser
    name: Stack trace
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        exception (?=.*?\n\s+at )(?:Exception in thread "%{regex("[^\"]*"):logger.thread_name}" |.*?(?<![\w$.]))%{_exception:error.stack}
        other_throwable (?=.*?\n\s+at )(?:Exception in thread "%{regex("[^\"]*"):logger.thread_name}" |(?:[^\n]*+\n)*?[ \t]*)%{_throwable:error.stack}
        first_line_only (?:Exception in thread "%{regex("[^\"]*"):logger.thread_name}" |Caused by: |[^\n]*+\n)?%{_kind}(?:: %{greedyData:error.message})?
      support_rules: |
        _exception (?<!Caused by: )%{_kind}%{_frames}
        _kind %{regex("(?:[a-z][\\w$]*+\\.)+[\\w$]*(?:Exception|Error|Throwable)(?:\\$\\w+)?"):error.kind}
        _frames (?:: %{regex("(?:[^\\r\\n]|\\r?\\n(?!\\s+at ))*+"):error.message})?\r?\n\s+at .*
        _throwable %{regex("(?:[\\w$]++\\.)*[A-Z][\\w$]*+"):error.kind}%{_frames}
  - type: category-processor
    name: An uncaught error has no level
    is_enabled: true
    target: logger.severity
    categories:
      - name: error
        filter:
          query: '@error.stack:* -@level:* -@severity:*'
  - type: lookup-processor
    name: Levels that the status remapper would misread
    is_enabled: true
    source: level
    target: logger.severity
    lookup_table: ['SEVERE,error', 'FINE,debug', 'FINER,debug', 'FINEST,debug', 'CONFIG,info']
  - type: date-remapper
    is_enabled: true
    sources: [logged_at]
  - type: status-remapper
    is_enabled: true
    sources: [logger.severity, level]
