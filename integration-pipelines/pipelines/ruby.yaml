name: Ruby
is_enabled: true
filter:
  query: source:ruby
integration:
  group: Languages
  sources: [ruby]
  formats:
    - Logger
    - Rails requests, tagged or not
    - Lograge, as pairs and JSON
    - Sidekiq and Semantic Logger, in text and JSON
    - Rack, Puma and WEBrick
    - Backtraces
  multiline:
    continuation: \s+from \S+:\d+|\s*$|(?:\[[^\]]*\] +)*(?:\s*$|\s*(?:\S+ \([\w.]+\) )?\S+:\d+:in [`\x27][^\x27]*\x27$|[A-Z][\w:]+ \(.*\):$)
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
    name: Semantic Logger in JSON
    is_enabled: true
    filter:
      query: '@level_index:* OR @exception.name:*'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [name]
        target: logger.name
      - type: attribute-remapper
        is_enabled: true
        sources: [thread]
        target: logger.thread_name
      - type: attribute-remapper
        is_enabled: true
        sources: [exception.name]
        target: error.kind
      - type: attribute-remapper
        is_enabled: true
        sources: [exception.message]
        target: error.message
      - type: attribute-remapper
        is_enabled: true
        sources: [exception.stack_trace]
        target: error.stack
  - type: grok-parser
    name: Text layouts
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        logger [DIWEFA], \[%{_when} ?#%{integer:process.pid}\] +%{regex("[A-Z]+"):level} -- %{regex("[^\\n]*?"):logger.name}:(?: |$)%{_tags}%{greedyData:message}
        bracketed (?:\[%{regex("[^\\]\\s:]++"):process.name}(?::%{integer:process.pid})?\] )?\[%{_when}(?: ?#%{integer:process.pid})?\] +%{_level} -- %{regex("[^\\n]*?"):logger.name}:(?: |$)%{_tags}%{greedyData:message}
        sidekiq (?:%{_level} +)?%{_iso} (?:pid=)?%{integer:process.pid} (?:tid=|TID-)%{notSpace:logger.thread_name}(?: (?!%{_level_word}:)%{regex("[^\\n]*?"):sidekiq.context})??(?: %{_level})?: %{greedyData:message}
        semantic_logger %{_when} %{regex("[TDIWEF]"):level} \[%{integer:process.pid}:%{regex("[^\\]]*"):logger.thread_name}\] (?:%{regex("[^\\n]*?"):logger.context} )??%{notSpace:logger.name} -- %{greedyData:message}
        rack (?:\[%{integer:process.pid}\] )?%{_common}(?: (?:-1?|%{number:duration:scale(1000000000)})$|%{_agents})?%{_extra}
        dated \[?%{_when}\]?:?\s+(?:\[?%{_level} *\]?:?\s+)?%{greedyData:message}
        tagged (?=\[[\da-f-]{32,36}\] )%{_tags}%{greedyData:message}
      support_rules: |
        _level_word (?i:INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE|FATAL|SEVERE|CRITICAL|NOTICE|FINE(?:R|ST)?|CONFIG|VERBOSE|SILLY|D?PANIC)\b
        _when (?>%{_iso}|%{_local_time}|%{_offset_time}|%{_named_time})
        _iso %{regex("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"):logged_at}
        _local_time (?>%{date("yyyy-MM-dd HH:mm:ss,SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.S"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss:SSS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss"):logged_at})(?! ?(?:Z\b|[+-]\d\d:?\d\d\b|%{_zone_name}))
        _zone_name (?:UTC|GMT|[ECMP][SD]T|[CEW]ES?T|[BIJK]ST)\b
        _offset_time (?>%{date("yyyy-MM-dd HH:mm:ss Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ssZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSSSS Z"):logged_at})(?: %{_zone_name})?
        _named_time (?=\S+ \S+ %{_zone_name})(?>%{date("yyyy-MM-dd HH:mm:ss z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS z"):logged_at})
        _tags (?:\[%{regex("[\\da-f-]{32,36}"):http.request_id}\] +)?
        _level %{_level_word:level}
        _common %{_who}\[%{_clf_date}\] +(?:%{regex("[\\w-]+\\.[\\w.:-]+"):http.host} )?%{_request} +%{_status}(?: (?:%{integer:network.bytes_written}|-))?
        _who (?:%{_client} %{_identity}|%{_vhost} (?=%{ip} |\S+ - \S+ \[)%{_client} %{_identity}|(?:%{_vhost} )?%{_client}, ?%{regex("[^\\s,]+(?:, ?[^\\s,]+)*"):http.x_forwarded_for} %{_identity}|%{_client} - \[%{regex("[^\\]]*"):http.x_forwarded_for}\] %{_identity}|%{_client} - %{regex("[^\\[]*?"):usr.name:nullIf("-")}|%{_client}(?: %{regex("[^\\[]*?"):http.client_details:nullIf("-")})?) +(?=\[)
        _client %{regex("[^\\s,]++"):network.client.ip:nullIf("-")}
        _identity %{notSpace:http.ident:nullIf("-")} (?:""|%{notSpace:usr.name:nullIf("-")})
        _vhost %{regex("[^\\s:,]+"):http.host}(?::%{integer:network.destination.port})?
        _clf_date (?>%{date("d/MMM/yyyy:HH:mm:ss Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss.SSSSSS Z"):logged_at}|%{date("d/MMM/yyyy:HH:mm:ss"):logged_at}|%{date("d/MMM/yyyy HH:mm:ss"):logged_at}|%{_iso}|%{date("EEE, dd MMM yyyy HH:mm:ss z"):logged_at})
        _request "(?:%{_method} %{regex("[^ ]++"):http.url} %{_version}"|(?![A-Z]+ [^ ]++ HTTP/[\d.]++" )(?:%{_method} +%{data:http.url}(?: +%{_version})? *|%{data:http.request_line:nullIf("-")})"(?= +(?:\d{1,3}|-)(?: |$)|$))
        _method %{regex("[A-Z][A-Z_-]*+"):http.method}
        _version HTTP/%{regex("[\\d.]++"):http.version}
        _status (?:%{regex("\\d{1,3}"):http.status_code:integer}|-)
        _agents [ ]+(?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.referer:nullIf("-")}"|"%{data:http.referer}"|-) +(?:%{_agent}|-(?= |$))
        _agent (?:"%{regex("[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+"):http.useragent:nullIf("-")}"(?= |$)|"%{data:http.useragent}(?:"(?= |$)|$))
        _extra (?:,?\s+%{greedyData:http.extra_fields})?
  - type: message-remapper
    is_enabled: true
    sources: [message]
  - type: grok-parser
    name: Rails messages and backtraces
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        started %{_tags}Started %{_method} "%{data:http.url}" for %{_client} at %{greedyData:rails.started_at}
        processing %{_tags}Processing by %{regex("[\\w:]+"):rails.controller}#%{notSpace:rails.action} as ?%{regex("\\S*"):rails.format}.*
        completed %{_tags}Completed %{_status} [^\n]*?in (?:-1?|\+?%{number:duration:scale(1000000)})ms(?:(?=.*?Views: (?:-1?|\+?%{number:rails.view_time:scale(1000000)})ms))?(?:(?=.*?ActiveRecord: (?:-1?|\+?%{number:db.duration:scale(1000000)})ms))?.*
        query %{_tags}%{_colour} *%{_colour}%{regex("[\\w: ?]*?"):rails.query_name} ?\((?:-1?|\+?%{number:db.duration:scale(1000000)})ms\)%{_colour} +%{_colour}(?=%{regex("[A-Za-z]+"):db.operation})%{data:db.statement}(?:\x1b\[0m.*)?
        lograge %{_tags}(?=method=)(?=%{greedyData::keyvalue("=","/:*+?&%")}).*? path=.*
        backtrace (?=%{greedyData:error.stack})[^\s:]+:\d+:in [`'][^'\n]*': %{data:error.message} \(%{_kind}\)(?:\n.*)?
        logged_exception %{_tags}(?=%{greedyData:error.stack})%{regex("[^\\n]*"):error.message} \(%{_kind}\)\n(?:\s*\S+:\d+:in .*)?
        rails_exception \s*%{_tags}(?=%{greedyData:error.stack})%{_kind} \(%{data:error.message}\):(?:\s*\n.*)?
        rails_detail %{_tags} *(?:%{regex("Rendered|Rendering|Redirected to|Parameters"):rails.event}:? ).*
      support_rules: |
        _tags (?:\[[^\]\n]*\] +)*
        _method %{regex("[A-Z][A-Z_-]*+"):http.method}
        _client %{regex("[^\\s,]++"):network.client.ip:nullIf("-")}
        _status (?:%{regex("\\d{1,3}"):http.status_code:integer}|-)
        _colour (?:\x1b?\[[\d;]+m)*
        _kind %{regex("[A-Z]\\w*(?:::[A-Z]\\w*)*"):error.kind}
  - type: pipeline
    name: Date of a request without a Logger prefix
    is_enabled: true
    filter:
      query: '@rails.started_at:* -@logged_at:*'
    processors:
      - type: grok-parser
        name: Date
        is_enabled: true
        source: rails.started_at
        grok:
          match_rules: |
            started_at %{_when}
          support_rules: |
            _when (?>%{_iso}|%{_local_time}|%{_offset_time}|%{_named_time})
            _iso %{regex("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"):logged_at}
            _local_time (?>%{date("yyyy-MM-dd HH:mm:ss,SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SSS"):logged_at}\d*|%{date("yyyy-MM-dd HH:mm:ss.SS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.S"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss:SSS"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss"):logged_at})(?! ?(?:Z\b|[+-]\d\d:?\d\d\b|%{_zone_name}))
            _zone_name (?:UTC|GMT|[ECMP][SD]T|[CEW]ES?T|[BIJK]ST)\b
            _offset_time (?>%{date("yyyy-MM-dd HH:mm:ss Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ssZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSS Z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSZ"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSSSSSSSS Z"):logged_at})(?: %{_zone_name})?
            _named_time (?=\S+ \S+ %{_zone_name})(?>%{date("yyyy-MM-dd HH:mm:ss z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss.SSS z"):logged_at}|%{date("yyyy-MM-dd HH:mm:ss,SSS z"):logged_at})
  - type: pipeline
    name: Lograge
    is_enabled: true
    filter:
      query: '@method:* @path:*'
    processors:
      - type: attribute-remapper
        is_enabled: true
        sources: [method]
        target: http.method
      - type: attribute-remapper
        is_enabled: true
        sources: [path]
        target: http.url
      - type: attribute-remapper
        is_enabled: true
        sources: [status]
        target: http.status_code
        target_format: integer
      - type: attribute-remapper
        is_enabled: true
        sources: [controller]
        target: rails.controller
      - type: attribute-remapper
        is_enabled: true
        sources: [action]
        target: rails.action
      - type: attribute-remapper
        is_enabled: true
        sources: [format]
        target: rails.format
      - type: attribute-remapper
        is_enabled: true
        sources: [remote_ip, ip]
        target: network.client.ip
        preserve_source: true
      - type: arithmetic-processor
        is_enabled: true
        expression: duration * 1000000
        target: duration
  - type: lookup-processor
    name: Levels that the status remapper would misread
    is_enabled: true
    source: level
    target: logger.severity
    lookup_table: ['ANY,info']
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
    sources: [logger.severity, level, lvl, http.status_category]
