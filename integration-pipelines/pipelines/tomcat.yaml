name: Tomcat
is_enabled: true
filter:
  query: source:tomcat
integration:
  group: Web
  sources: [tomcat]
  formats:
    - 'Access log: common, combined, with extra fields, and JSON'
    - catalina and localhost logs of Tomcat 6 to 11
    - Applications that log to catalina.out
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
      query: '@time:* OR (@timestamp:* -@timestamp:>99999999999)'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [time, timestamp]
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
    name: JSON access log
    is_enabled: true
    filter:
      query: '@statusCode:*'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [remoteAddr, host]
        target: network.client.ip
        preserve_source: true
      - type: grok-parser
        name: Request line
        is_enabled: true
        source: request
        grok:
          match_rules: |
            request_line %{_method} %{data:http.url} %{_version}
          support_rules: |
            _method %{regex("[A-Z][A-Z_-]*+"):http.method}
            _version HTTP/%{regex("[\\d.]++"):http.version}
      - type: attribute-remapper
        is_enabled: true
        sources: [statusCode]
        target: http.status_code
        target_format: integer
      - type: grok-parser
        name: Size
        is_enabled: true
        source: size
        grok:
          match_rules: |
            size (?:%{integer:network.bytes_written}|-)
      - type: grok-parser
        name: User
        is_enabled: true
        source: user
        grok:
          match_rules: |
            user %{notSpace:usr.name:nullIf("-")}
      - type: attribute-remapper
        is_enabled: true
        sources: [requestHeaders.User-Agent]
        target: http.useragent
      - type: attribute-remapper
        is_enabled: true
        sources: [requestHeaders.Referer]
        target: http.referer
  - type: grok-parser
    name: Access and server logs
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        access %{_common}(?:%{_agents})?%{_extra}
        juli %{_juli}
        spring_boot %{_java_date} +%{_level} +(?:\[%{regex("[^\\]]*"):spring.tracing}\] )?%{integer:process.pid} --- (?:\[%{regex("[^\\]]*"):spring.application}\] (?=\[))?%{_thread} (?:\[%{regex("[^\\]]*"):spring.correlation}\] )?%{notSpace:logger.name} *:%{_text}
        thread_then_level %{_stamp} +%{_thread} *%{_padded_level} +(?:%{_logger} +(?:\[%{regex("[^\\]]*"):logger.context}\] +)?(?:--?|:)(?=\s|$)|%{_class}:?(?=\s)|-(?= ))? ?%{greedyData:message}
        level_then_thread %{_stamp}(?: +[-|])? *%{_padded_level}(?: +[-|](?= ))? *(?:\[%{_class} *\](?! +[\w$]+\.[\w$.]+:? )|%{_thread})? *(?:%{_class}(?: +[-|]| *:)?(?=\s|$)|%{_logger}(?: +-|:)(?=\s|$)|[-:](?= ))? ?%{greedyData:message}
        level_first %{_padded_level} +(?:%{_thread} +)?%{_stamp}:? +(?:%{_thread} +)?(?:%{_class}(?: +-|:)? |%{_logger} +- )?%{greedyData:message}
        java_util_logging (?:%{_jul})
        other_dated %{_stamp}(?:(?=[^\n]{0,160}?[\s\[|:*/-]%{regex("INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE|FATAL|SEVERE"):level}\b))?(?:[ :|-]+|(?=\[))%{greedyData:message}
        undated (?:(?:%{integer:logger.uptime_ms} +)?%{_thread} +%{_level} +%{_logger} +-|(?=\[?[A-Z]{4})%{_padded_level}:?(?: +%{_thread})?(?: +%{_class}(?: +-|:))?)%{_text}
      support_rules: |
        _level_word (?i:INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE|FATAL|SEVERE|CRITICAL|NOTICE|FINE(?:R|ST)?|CONFIG|VERBOSE|SILLY|D?PANIC)\b
        _common %{_who}\[%{_clf_date}\] +(?:%{regex("[\\w-]+\\.[\\w.:-]+"):http.host} )?%{_request} +%{_status}(?: (?:%{integer:network.bytes_written}|-))?
        _who (?:%{_client} %{_identity}|%{_vhost} (?=%{ip} |\S+ - \S+ \[)%{_client} %{_identity}|(?:%{_vhost} )?%{_client}, ?%{regex("[^\\s,]+(?:, ?[^\\s,]+)*"):http.x_forwarded_for} %{_identity}|%{_client} - \[%{regex("[^\\]]*"):http.x_forwarded_for}\] %{_identity}|%{_client} - %{regex("[^\\[]*?"):usr.name:nullIf("-")}|%{_client}(?: %{regex("[^\\[]*?"):http.client_details:nullIf("-")})?) +(?=\[)
        _client %{regex("[^\\s,]++"):network.client.ip:nullIf("-")}
        _identity %{notSpace:http.ident:nullIf("-")} (?:""|%{notSpace:usr.name:nullIf("-")})
        _vhost %{regex("[^\\s:,]+"):http.host}(?::%{integer:network.destination.port})?
        _clf_date (?>%{date("d/MMM/yyyy:HH:mm:ss Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSSSSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss"):logged_at}|%{date("d/MMM/yyyy HH:mm:ss"):logged_at}|%{_iso}|%{date("EEE, dd MMM yyyy HH:mm:ss z"):logged_at})
        _iso %{regex("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"):logged_at}
        _request "(?:%{_method} %{regex("[^ ]++"):http.url} %{_version}"|(?![A-Z]+ [^ ]++ HTTP/[\d.]++" )(?:%{_method} +%{data:http.url}(?: +%{_version})? *|%{data:http.request_line:nullIf("-")})"(?= +(?:\d{1,3}|-)(?: |$)|$))
        _method %{regex("[A-Z][A-Z_-]*+"):http.method}
        _version HTTP/%{regex("[\\d.]++"):http.version}
        _status (?:%{regex("\\d{1,3}"):http.status_code:integer}|-)
        _agents [ ]+(?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.referer:nullIf("-")}"|"%{data:http.referer}"|-) +(?:%{_agent}|-(?= |$))
        _agent (?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.useragent:nullIf("-")}"(?= |$)|"%{data:http.useragent}(?:"(?= |$)|$))
        _extra (?:,?\s+%{greedyData:http.extra_fields})?
        _juli %{date("dd-MMM-yyyy HH:mm:ss.SSS"):logged_at} %{regex("\\S+"):level} %{_thread} %{regex("\\S+"):logger.name}\.%{regex("[^\\s.]+"):logger.method_name}%{_text}
        _thread \[ *%{regex("(?:[^\\[\\]\\n]|\\[[^\\]\\n]*\\])*?"):logger.thread_name} *\]
        _text (?:\s+|$)%{greedyData:message}
        _java_date (?>%{_when}|%{date("dd-MMM-yyyy HH:mm:ss.SSS"):logged_at}|%{date("dd MMM yyyy HH:mm:ss,SSS"):logged_at}|%{date("yy/MM/dd HH:mm:ss"):logged_at}|%{date("yyyy/MM/dd HH:mm:ss,SSS"):logged_at}|%{_slashed}|%{date("yyMMdd HHmmss"):logged_at}|%{date("HH:mm:ss.SSS"):logged_at}|%{date("HH:mm:ss,SSS"):logged_at}|%{date("HH:mm:ss"):logged_at}|%{date("dd.MM.yyyy HH:mm:ss.SSS"):logged_at}|%{date("EEE MMM dd HH:mm:ss z yyyy"):logged_at}|%{date("MMM dd HH:mm:ss"):logged_at}|%{_clf_date})
        _when (?>%{_iso}|%{_local_time}|%{_offset_time}|%{_named_time})
        _local_time (?>%{date("yyyy-MM-dd HH:mm:ss,SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.S"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss:SSS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss"):logged_at})(?! ?(?:Z\b|[+-]\d\d:?\d\d\b|%{_zone_name}))
        _zone_name (?:UTC|GMT|[ECMP][SD]T|[CEW]ES?T|[BIJK]ST)\b
        _offset_time (?>%{date("yyyy-MM-dd HH:mm:ss Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ssZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSSSS Z"):logged_at})(?: %{_zone_name})?
        _named_time (?=\S+ \S+ %{_zone_name})(?>%{date("yyyy-MM-dd HH:mm:ss z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS z"):logged_at})
        _slashed (?>%{date("yyyy/MM/dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy/MM/dd HH:mm:ss"):logged_at})
        _level %{_level_word:level}
        _stamp (?:%{_java_date}|\[%{_java_date}\])
        _padded_level (?:%{_level}|\[ *%{_level} *\])
        _logger %{regex("[\\w$.\\[\\]/-]*[\\w$\\]]"):logger.name}(?::%{integer:logger.line})?
        _class %{regex("[\\w$]+(?:\\.[\\w$]+|\\.\\[[^\\]\\s]*\\])+"):logger.name}(?::%{integer:logger.line})?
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
    lookup_table: ['SEVERE,error', 'FINE,debug', 'FINER,debug', 'FINEST,debug', 'CONFIG,info', 'GRAVE,error', 'SCHWERWIEGEND,error', 'AVERTISSEMENT,warn', 'ADVERTENCIA,warn', '严重,error', '警告,warn']
  - type: url-parser
    is_enabled: true
    sources: [http.url]
    target: http.url_details
  - type: user-agent-parser
    is_enabled: true
    sources: [http.useragent]
    target: http.useragent_details
  - type: category-processor
    name: Status of a response
    is_enabled: true
    target: http.status_category
    categories:
      - name: ok
        filter:
          query: '@http.status_code:[200 TO 299]'
      - name: notice
        filter:
          query: '@http.status_code:[300 TO 399]'
      - name: warning
        filter:
          query: '@http.status_code:[400 TO 499]'
      - name: error
        filter:
          query: '@http.status_code:[500 TO 599]'
  - type: date-remapper
    is_enabled: true
    sources: [logged_at]
  - type: status-remapper
    is_enabled: true
    sources: [http.status_category, logger.severity, level]
