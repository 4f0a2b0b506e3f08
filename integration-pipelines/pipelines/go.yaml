name: Go
is_enabled: true
filter:
  query: source:go
integration:
  group: Languages
  sources: [go]
  formats:
    - The log package and slog
    - logrus, zap, zerolog and go-kit, in text and JSON
    - klog and glog
    - Gin
    - Panics
  multiline:
    continuation: \s|$|goroutine \d+ \[|created by |\[signal |exit status \d|panic\(|runtime stack:|[\w./-]+\.(?:\(\*?[\w.\[\]]+\)\.)?[\w.\[\]]+(?:\(.*\))?$
processors:
  - type: pipeline
    name: Date of a JSON log
    is_enabled: true
    filter:
      query: '@time:* OR @ts:* OR (@timestamp:* -@timestamp:>99999999999)'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [time, ts, timestamp]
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
    name: An error that is text
    is_enabled: true
    filter:
      query: '@error:* -@error.message:*'
    processors:
      - type: grok-parser
        name: Error
        is_enabled: true
        source: error
        grok:
          match_rules: |
            error_text %{greedyData:error.message}
  - type: grok-parser
    name: Text layouts
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        standard (?:\[(?:%{_level}|%{regex("[^\\]]+"):logger.name})\] ?|%{_level}:? |%{regex("[A-Za-z][\\w-]*"):logger.name}:? )?%{_slashed} (?:%{_caller}: )?(?:\[%{_level}\]:? |(?=[A-Z]{4})%{_level}:? )?%{greedyData:message}
        logfmt (?=(?:\w+=(?:"[^"]*"|\S*) +){0,6}?(?:level|lvl|msg)=)(?:(?=(?:.*? )??(?:time|ts|t)="?%{_when}))?(?:(?=(?:.*? )??(?:level|lvl)="?%{word:level}))?(?:(?=(?:.*? )??msg=(?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):message}"|%{notSpace:message})))?(?:(?=.*? err(?:or)?=(?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):error.message:nullIf("-")}"|%{notSpace:error.message})))?(?:(?=.*[^\w\s=".:/+@-])(?=%{greedyData:go.line}))?%{greedyData:go.fields:keyvalue("=","/:+")}
        zap_console (?:%{_when}|%{regex("1\\.\\d+e\\+09"):logged_at:scale(1000)})\t%{_colour}%{_level}%{_colour}\t(?:%{regex("[\\w.-]+"):logger.name}\t(?=[^{]))?(?:%{_caller}\t)?%{regex("[^\\t\\n]*"):message}(?:\t%{regex("\\{[^\\n]*\\}"):go.fields:json}|\t%{regex("[^\\n]*"):go.line})?(?:\n%{greedyData:error.stack})?
        klog %{_klog}
        gin \[GIN\] %{date("yyyy/MM/dd - HH:mm:ss"):logged_at} \|%{_colour} *%{_status} *%{_colour}\| *(?:%{number:duration}ns|%{number:duration:scale(1000)}[µμu]s|(?:-1?|\+?%{number:duration:scale(1000000)})ms|(?:-1?|%{number:duration:scale(1000000000)})s|%{notSpace:gin.latency}) *\| *%{regex("[^\\s|]*"):network.client.ip} *\|%{_colour} *%{_method} *%{_colour} +"?%{regex("[^\\s\"]*"):http.url}"?%{_extra}
        zerolog_console %{_colour}(?:%{_when}|%{regex("\\d\\d?:\\d\\d[AP]M"):go.clock})%{_colour} %{_colour}%{regex("TRC|DBG|INF|WRN|ERR|FTL|PNC"):level}%{_colour} (?:%{_caller} > )?%{greedyData:message}
        logrus_terminal %{_colour}%{regex("TRAC|DEBU|INFO|WARN|ERRO|FATA|PANI"):level}%{_colour} ?\[(?:%{_when}|%{integer:logger.uptime_seconds})\] ?%{greedyData:message}
        access %{_common}(?:%{_agents})?%{_extra}
        other_line (?:\[?%{_when}\]?:?\s+(?:\[?%{_level} *\]?:?\s+)?|\[GIN-%{regex("debug"):level}\] |(?=%{regex("panic|fatal"):level}(?: error)?: ))%{greedyData:message}
      support_rules: |
        _level_word (?i:INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE|FATAL|SEVERE|CRITICAL|NOTICE|FINE(?:R|ST)?|CONFIG|VERBOSE|SILLY|D?PANIC)\b
        _level %{_level_word:level}
        _slashed (?>%{date("yyyy/MM/dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy/MM/dd HH:mm:ss"):logged_at})
        _caller %{regex("[^\\s:]+\\.go"):logger.file}:%{integer:logger.line}
        _when (?>%{_iso}|%{_local_time}|%{_offset_time}|%{_named_time})
        _iso %{regex("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"):logged_at}
        _local_time (?>%{date("yyyy-MM-dd HH:mm:ss,SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.S"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss:SSS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss"):logged_at})(?! ?(?:Z\b|[+-]\d\d:?\d\d\b|%{_zone_name}))
        _zone_name (?:UTC|GMT|[ECMP][SD]T|[CEW]ES?T|[BIJK]ST)\b
        _offset_time (?>%{date("yyyy-MM-dd HH:mm:ss Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ssZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSSSS Z"):logged_at})(?: %{_zone_name})?
        _named_time (?=\S+ \S+ %{_zone_name})(?>%{date("yyyy-MM-dd HH:mm:ss z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS z"):logged_at})
        _colour (?:\x1b?\[[\d;]+m)*
        _klog %{regex("[IWEF]"):level}%{date("MMdd HH:mm:ss.SSSSSS"):logged_at} +%{integer:process.tid} %{regex("[^\\s:]+"):logger.file}:%{integer:logger.line}\] ?%{greedyData:message}
        _status (?:%{regex("\\d{1,3}"):http.status_code:integer}|-)
        _method %{regex("[A-Z][A-Z_-]*+"):http.method}
        _extra (?:,?\s+%{greedyData:http.extra_fields})?
        _common %{_who}\[%{_clf_date}\] +(?:%{regex("[\\w-]+\\.[\\w.:-]+"):http.host} )?%{_request} +%{_status}(?: (?:%{integer:network.bytes_written}|-))?
        _who (?:%{_client} %{_identity}|%{_vhost} (?=%{ip} |\S+ - \S+ \[)%{_client} %{_identity}|(?:%{_vhost} )?%{_client}, ?%{regex("[^\\s,]+(?:, ?[^\\s,]+)*"):http.x_forwarded_for} %{_identity}|%{_client} - \[%{regex("[^\\]]*"):http.x_forwarded_for}\] %{_identity}|%{_client} - %{regex("[^\\[]*?"):usr.name:nullIf("-")}|%{_client}(?: %{regex("[^\\[]*?"):http.client_details:nullIf("-")})?) +(?=\[)
        _client %{regex("[^\\s,]++"):network.client.ip:nullIf("-")}
        _identity %{notSpace:http.ident:nullIf("-")} (?:""|%{notSpace:usr.name:nullIf("-")})
        _vhost %{regex("[^\\s:,]+"):http.host}(?::%{integer:network.destination.port})?
        _clf_date (?>%{date("d/MMM/yyyy:HH:mm:ss Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSSSSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss"):logged_at}|%{date("d/MMM/yyyy HH:mm:ss"):logged_at}|%{_iso}|%{date("EEE, dd MMM yyyy HH:mm:ss z"):logged_at})
        _request "(?:%{_method} %{regex("[^ ]++"):http.url} %{_version}"|(?![A-Z]+ [^ ]++ HTTP/[\d.]++" )(?:%{_method} +%{data:http.url}(?: +%{_version})? *|%{data:http.request_line:nullIf("-")})"(?= +(?:\d{1,3}|-)(?: |$)|$))
        _version HTTP/%{regex("[\\d.]++"):http.version}
        _agents [ ]+(?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.referer:nullIf("-")}"|"%{data:http.referer}"|-) +(?:%{_agent}|-(?= |$))
        _agent (?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.useragent:nullIf("-")}"(?= |$)|"%{data:http.useragent}(?:"(?= |$)|$))
  - type: message-remapper
    is_enabled: true
    sources: [message]
  - type: grok-parser
    name: Panic
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        panic (?:%{regex("panic|fatal error"):error.kind}: |http: %{regex("panic"):error.kind} serving \S+ )%{regex("[^\\n]*"):error.message}(?:.*?\n(?=goroutine )%{greedyData:error.stack}|\n.*)?
  - type: pipeline
    name: Stack trace of zap
    is_enabled: true
    filter:
      query: '@stacktrace:*'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [stacktrace]
        target: error.stack
  - type: lookup-processor
    name: Levels that the status remapper would misread
    is_enabled: true
    source: level
    target: logger.severity
    lookup_table: ['panic,emergency', 'PANIC,emergency', 'PANI,emergency', 'PNC,emergency', 'dpanic,critical', 'DPANIC,critical']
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
  - type: pipeline
    name: The response decides the status of a routine request log
    is_enabled: true
    filter:
      query: '@http.status_category:* @level:(INFO OR info OR 30)'
    processors:
      - type: status-remapper
        is_enabled: true
        sources: [http.status_category]
  - type: status-remapper
    is_enabled: true
    sources: [logger.severity, level, lvl, http.status_category]
