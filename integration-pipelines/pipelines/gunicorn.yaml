name: Gunicorn
is_enabled: true
filter:
  query: source:gunicorn
integration:
  group: Web
  sources: [gunicorn]
  formats:
    - Access log, with extra fields
    - Error log, old and new
    - Uvicorn workers
    - Applications' own lines, in text and JSON
    - Tracebacks
  multiline:
    start: '\[?(?:\d{4}[-/]\d\d[-/]\d\d|\d\d[-/ ]\w{2,3}[-/ ]\d\d|\d\d:\d\d:\d\d|\d{6} \d{6} )|\{|\[?(?:INFO|DEBUG|WARNING|ERROR|CRITICAL)\b|\[[DIWEC] \d|\[pid: |Traceback \(|\S+ \S+ \S+ \[\d\d/|\S+\.py:\d+: \w+Warning'
    continuation: Traceback \(most recent|  File "|During handling of the above|The above exception was
processors:
  - type: pipeline
    name: Date of a JSON log
    is_enabled: true
    filter:
      query: '@asctime:* OR @time:* OR @created:* OR @record.time.timestamp:* OR @ts:* OR (@timestamp:* -@timestamp:>99999999999)'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [asctime, time, created, record.time.timestamp, ts, timestamp]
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
    name: JSON formatters
    is_enabled: true
    filter:
      query: '@levelname:* OR @exc_info:* OR @exception:* OR @record.level.name:* OR @event:*'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [levelname, record.level.name, log.level]
        target: level
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [name, record.name]
        target: logger.name
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [threadName, record.thread.name]
        target: logger.thread_name
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [exc_info, exception]
        target: error.stack
        preserve_source: true
      - type: grok-parser
        name: Kind and message of a traceback
        is_enabled: true
        source: error.stack
        grok:
          match_rules: |
            traceback_end .*\n[ |]+File [^\n]*+(?:\n[ |>][^\n]*+)*+\n%{_python_kind}(?:: %{greedyData:error.message})?
          support_rules: |
            _python_kind %{regex("(?:[A-Za-z_][\\w<>]*\\.)*[A-Za-z_]\\w*"):error.kind}
  - type: grok-parser
    name: Access and error logs
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        access (?:%{_header})?%{_common}(?:%{_agents})?%{_extra}
        error \[?%{_when}\]? \[%{integer:process.pid}\] \[%{word:level}\] ?%{greedyData:message}
        logger_then_level %{_python_stamp}%{_separator}\[?(?!%{_level_word})%{_python_logger}\]?%{_separator}\[?%{_python_level} *\]?(?:%{_separator}|$)%{greedyData:message}
        level_then_logger %{_python_stamp}%{_separator}(?:\[?%{integer:process.pid}\]? |\{%{regex("[^:}]+"):logger.file}:%{integer:logger.line}\} )?(?:%{_python_level}|\[%{_level} *\])(?: in %{_python_logger}: | +\| %{_python_logger}:%{regex("[^\\s:]+"):logger.method_name}:%{integer:logger.line} - | +\(%{regex("[^)]+"):logger.thread_name}\) \[%{_python_logger}\] |%{_separator}(?:\[%{_python_logger}\]:? |%{_python_logger}(?: +[-|] +|(?<=[a-z_]):(?=\S)(?<![ ]\w{1,40}:))|%{regex("[a-z_]\\w*(?:\\.\\w+)+|root|__main__"):logger.name}: |%{regex("[a-z_]\\w*(?:\\.\\w+)+"):logger.name} (?=\[))?|$)%{greedyData:message}
        basic_config %{_python_level}:%{regex("[^\\s:]+"):logger.name}:%{greedyData:message}
        other_dated %{_python_stamp}(?:(?=[^\n]{0,160}?[ \[|:]%{_python_level}))?[ :|-]+%{greedyData:message}
        undated (?:\[%{_python_level}\](?:\t%{_iso}\t%{notSpace:lambda.request_id})?\s*|%{_python_level}(?::| +-)?\s+|%{regex("\\S+\\.py"):logger.file}:%{integer:logger.line}: (?=\w*%{regex("Warning"):level:lowercase}: ))%{greedyData:message}
      support_rules: |
        _level_word (?i:INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE|FATAL|SEVERE|CRITICAL|NOTICE|FINE(?:R|ST)?|CONFIG|VERBOSE|SILLY|D?PANIC)\b
        _header \[[^\]]+\] \[%{integer:process.pid}\] \[INFO\] 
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
        _when (?>%{_iso}|%{_local_time}|%{_offset_time}|%{_named_time})
        _local_time (?>%{date("yyyy-MM-dd HH:mm:ss,SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.S"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss:SSS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss"):logged_at})(?! ?(?:Z\b|[+-]\d\d:?\d\d\b|%{_zone_name}))
        _zone_name (?:UTC|GMT|[ECMP][SD]T|[CEW]ES?T|[BIJK]ST)\b
        _offset_time (?>%{date("yyyy-MM-dd HH:mm:ss Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ssZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSSSS Z"):logged_at})(?: %{_zone_name})?
        _named_time (?=\S+ \S+ %{_zone_name})(?>%{date("yyyy-MM-dd HH:mm:ss z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS z"):logged_at})
        _python_stamp (?:%{_when}|\[%{_when}\]|%{_slashed}|%{date("MM/dd/yyyy hh:mm:ss a"):logged_at})
        _slashed (?>%{date("yyyy/MM/dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy/MM/dd HH:mm:ss"):logged_at})
        _separator (?: +[-|:]+ +|: ?| +)
        _python_logger %{regex("[A-Za-z_][\\w.-]*"):logger.name}
        _python_level %{regex("(?:INFO|DEBUG|WARNING|WARN|ERROR|CRITICAL|FATAL|TRACE|SUCCESS|NOTICE)\\b"):level}
        _level %{_level_word:level}
  - type: message-remapper
    is_enabled: true
    sources: [message]
  - type: grok-parser
    name: Traceback
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        traceback (?=.*?Traceback \()(?:.*?\n)??%{_traceback:error.stack}
      support_rules: |
        _traceback [ +]*(?:Exception Group )?Traceback \(most recent call last\):(?:.*\n[ |]+File [^\n]*+(?:\n[ |>][^\n]*+|\n(?=\n))*+\n%{_python_kind}(?:: %{greedyData:error.message})?\s*|.*)
        _python_kind %{regex("(?:[A-Za-z_][\\w<>]*\\.)*[A-Za-z_]\\w*"):error.kind}
  - type: grok-parser
    name: A request inside a message
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        uvicorn %{_uvicorn}
      support_rules: |
        _uvicorn %{_client_port} - %{_request} %{_status}(?: .*)?
        _client_port \[?%{regex("[^\\s\\[\\]]+"):network.client.ip}\]?:%{integer:network.client.port}
        _request "(?:%{_method} %{regex("[^ ]++"):http.url} %{_version}"|(?![A-Z]+ [^ ]++ HTTP/[\d.]++" )(?:%{_method} +%{data:http.url}(?: +%{_version})? *|%{data:http.request_line:nullIf("-")})"(?= +(?:\d{1,3}|-)(?: |$)|$))
        _method %{regex("[A-Z][A-Z_-]*+"):http.method}
        _version HTTP/%{regex("[\\d.]++"):http.version}
        _status (?:%{regex("\\d{1,3}"):http.status_code:integer}|-)
  - type: category-processor
    name: An uncaught error has no level
    is_enabled: true
    target: logger.severity
    categories:
      - name: error
        filter:
          query: '@error.stack:* -@level:* -@severity:*'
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
