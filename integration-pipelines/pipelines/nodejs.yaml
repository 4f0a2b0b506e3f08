name: Node.js
is_enabled: true
filter:
  query: source:nodejs
integration:
  group: Languages
  sources: [nodejs]
  formats:
    - 'JSON: pino, pino-http, Bunyan and winston'
    - 'Text: winston, log4js, NestJS, pino-pretty, debug, PM2 and AWS Lambda'
    - 'morgan: combined, common, short, tiny and dev'
    - Stack traces and process warnings
  multiline:
    continuation: \s+\S|[}\]]$|Node\.js v\d|\(Use `node |\^+$
    unfinished: (?:/|file:|node:|[A-Z]:\\)\S+:\d+$|\s*\^+$
processors:
  - type: pipeline
    name: Date of a JSON log
    is_enabled: true
    filter:
      query: '@time:* OR @startTime:* OR (@timestamp:* -@timestamp:>99999999999)'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [time, startTime, timestamp]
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
    name: Errors in JSON
    is_enabled: true
    filter:
      query: '@err.message:* OR @err.stack:* OR @stack:*'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [err.stack, stack]
        target: error.stack
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [err.type, err.name]
        target: error.kind
        preserve_source: true
      - type: attribute-remapper
        is_enabled: true
        sources: [err.message]
        target: error.message
      - type: grok-parser
        name: Kind and message of a stack trace
        is_enabled: true
        source: error.stack
        grok:
          match_rules: |
            stack_head %{regex("[\\w$.]+"):error.kind}(?: \[\w+\])?(?:: %{regex("[^\\r\\n]*"):error.message})?(?:\r?\n.*)?
  - type: pipeline
    name: Requests in JSON
    is_enabled: true
    filter:
      query: '@req.method:* OR @res.statusCode:*'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [req.method]
        target: http.method
      - type: attribute-remapper
        is_enabled: true
        sources: [req.url]
        target: http.url
      - type: attribute-remapper
        is_enabled: true
        sources: [res.statusCode]
        target: http.status_code
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [req.remoteAddress]
        target: network.client.ip
      - type: attribute-remapper
        is_enabled: true
        sources: [req.remotePort]
        target: network.client.port
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [req.headers.user-agent]
        target: http.useragent
      - type: attribute-remapper
        is_enabled: true
        sources: [req.headers.referer]
        target: http.referer
      - type: arithmetic-processor
        is_enabled: true
        expression: responseTime * 1000000
        target: duration
  - type: pipeline
    name: winston's Logstash format
    is_enabled: true
    filter:
      query: '@@fields.level:*'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: ['@fields.level']
        target: level
      - type: attribute-remapper
        is_enabled: true
        sources: ['@fields.stack']
        target: error.stack
      - type: message-remapper
        is_enabled: true
        sources: ['@message']
  - type: pipeline
    name: pino and Bunyan name the logger
    is_enabled: true
    filter:
      query: '@name:* @pid:*'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [name]
        target: logger.name
        preserve_source: true
  - type: grok-parser
    name: Text layouts
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        morgan %{_start}%{_common}(?:%{_agents})?%{_extra}
        morgan_short %{_start}(?:%{_stamp}:? )?%{_colour}(?:%{_client} %{notSpace:usr.name:nullIf("-")} )?%{_method} %{regex("[/*h]\\S*"):http.url}(?: %{_version})? %{_colour}%{_status}%{_colour} %{_colour}(?:(?:-1?|\+?%{number:duration:scale(1000000)}) ms - (?:%{integer:network.bytes_written}|-)|(?:%{integer:network.bytes_written}|-) - (?:-1?|\+?%{number:duration:scale(1000000)}) ms)%{_colour}
        log4js %{_start}%{_colour}\[%{_when}\] \[%{_level}\] %{notSpace:logger.name} - %{_colour}%{greedyData:message}
        nest %{_start}%{_colour}\[Nest\] %{integer:process.pid} +- %{_colour}(?:(?=\S+ [\d:]+.[AP]M)(?:%{date("M/d/yyyy, h:mm:ss a"):logged_at}|%{date("M/d/yyyy, h:mm:ss a"):logged_at})|%{regex("\\S+ [\\d:.]+(?:.[ap]m)?"):nest.local_time}) +%{_colour} *(?:%{regex("[A-Z]+"):level}%{_colour} +)?%{_colour}(?:\[%{regex("[^\\]]+"):logger.name}\] )?%{_colour}%{greedyData:message}
        pino_pretty %{_start}\[(?:%{_when}|%{date("HH:mm:ss.SSS"):logged_at}|%{regex("\\d{13}"):logged_at:integer})\] +%{_level} \((?:%{regex("[^/()]+"):logger.name}/)?%{integer:process.pid}(?: on %{notSpace:process.host})?\): ?%{greedyData:message}
        dated_with_level %{_start}%{_stamp}(?::| +[-|])?\s+(?:%{regex("[\\da-f-]{36}|undefined"):lambda.request_id}\t|\[(?!%{_level_word}\])%{regex("[^\\]]+"):logger.name}\] )?%{_any_level}(?:\[%{regex("[^\\]\\n]+"):logger.name}\]| \[%{regex("[^\\]\\n]+"):logger.name}\](?=:))?(?::| +[-|])?(?:\s+|$)%{greedyData:message}
        dated %{_start}(?:%{_stamp}|%{date("EEE, dd MMM yyyy HH:mm:ss z"):logged_at}|%{date("d MMM HH:mm:ss"):logged_at})(?::| +-)?\s+(?:%{regex("[\\w-]+(?::[\\w-]+)+"):logger.name} )?%{greedyData:message}
        level_first %{_start}%{_any_level}(?::\s+| +(?=\[?\d{4}-)|(?<=\]) +)(?:%{_stamp}:? |(?=.*"timestamp":"%{_when}"))?%{greedyData:message}
        process_warning %{_start}(?:\(node:%{integer:process.pid}\) (?=(?:\[\w+\] )?\w*%{regex("Warning"):level:lowercase})|npm %{regex("ERR|WARN|error|warn|notice"):level}!? ?)%{greedyData:message}
        prefixed_line %{_pm2}%{greedyData:message}
      support_rules: |
        _start (?:%{_pm2})?
        _level_word (?i:INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE|FATAL|SEVERE|CRITICAL|NOTICE|FINE(?:R|ST)?|CONFIG|VERBOSE|SILLY|D?PANIC)\b
        _pm2 %{integer:pm2.id}\|%{regex("[^\\s|]+"):pm2.name} *\| ?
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
        _stamp (?:%{date("yyyy-MM-dd HH:mm:ss"):logged_at}:\d{2,4}|%{_when}|\[%{_when}\])
        _when (?>%{_iso}|%{_local_time}|%{_offset_time}|%{_named_time})
        _local_time (?>%{date("yyyy-MM-dd HH:mm:ss,SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.S"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss:SSS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss"):logged_at})(?! ?(?:Z\b|[+-]\d\d:?\d\d\b|%{_zone_name}))
        _zone_name (?:UTC|GMT|[ECMP][SD]T|[CEW]ES?T|[BIJK]ST)\b
        _offset_time (?>%{date("yyyy-MM-dd HH:mm:ss Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ssZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSSSS Z"):logged_at})(?: %{_zone_name})?
        _named_time (?=\S+ \S+ %{_zone_name})(?>%{date("yyyy-MM-dd HH:mm:ss z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS z"):logged_at})
        _colour (?:\x1b?\[[\d;]+m)*
        _level %{_level_word:level}
        _any_level %{_colour}(?:\[%{_colour}%{_level}%{_colour} *\]|%{_level}|%{regex("http"):level}(?=[:\x1b]))%{_colour}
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
        stack_trace (?=.*?\n\s+at )(?:.*?(?<![\w$.]))%{_trace:error.stack}
      support_rules: |
        _trace %{regex("[\\w$]*(?:Error|Exception)"):error.kind}(?: \[%{regex("\\w+"):error.code}\])?(?:: %{regex("(?:[^\\r\\n]|\\r?\\n(?!\\s+at ))*+"):error.message})?\r?\n\s+at .*
  - type: lookup-processor
    name: Levels that the status remapper would misread
    is_enabled: true
    source: level
    target: logger.severity
    lookup_table: ['10,debug', '20,debug', '30,info', '40,warn', '50,error', '60,emergency', 'silly,debug', 'SILLY,debug']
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
    sources: [logger.severity, level, http.status_category]
