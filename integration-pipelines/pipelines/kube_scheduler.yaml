name: Kubernetes scheduler
is_enabled: true
filter:
  query: source:kube_scheduler
integration:
  group: Systems
  sources: [kube_scheduler]
  formats:
    - klog text, plain and structured
    - JSON log
    - Scheduling results, with pod and node
  multiline:
    start: '\d{4}-\d\d-\d\d[ T]|\{ ?"|[IWEF]\d{4} |\d{4}/\d\d/|panic: |fatal error: '
processors:
  - type: pipeline
    name: Text logs
    is_enabled: true
    filter:
      query: -@ts:*
    processors:
      - type: grok-parser
        name: Parse the line
        is_enabled: true
        source: message
        ignore_header: true
        grok:
          match_rules: |
            klog %{_klog}%{greedyData:msg}
            go_log %{_go_date} %{greedyData:msg}
            panic (?=%{regex("panic|fatal error"):level}: %{regex("[^\\n]*+"):error.message})%{greedyData:error.stack}
            json %{_json_then_text}
          support_rules: |
            _klog %{regex("[IWEF]"):level}%{date("MMdd HH:mm:ss.SSSSSS"):timestamp} +%{regex("\\d+"):logger.thread_id:integer} %{regex("[^\\s:]++"):logger.name}:%{integer:logger.line}\] ?
            _go_date (?:%{date("yyyy/MM/dd HH:mm:ss.SSSSSS"):timestamp}|%{date("yyyy/MM/dd HH:mm:ss"):timestamp})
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
            structured %{_quoted:kubernetes.event:json}(?=(?:.*? err=%{_quoted:error.message:json})?)%{regex(".*"):kubernetes:keyvalue("=", "/:")}
            bound pod %{notSpace:kubernetes.pod} is bound successfully on node "?%{regex("[^\",]++"):kubernetes.node}"?, %{integer:kubernetes.evaluatedNodes} nodes evaluated, %{integer:kubernetes.feasibleNodes} nodes were found feasible.*
            attempt (?:Attempting to schedule pod:|About to try and schedule pod|Failed to schedule pod:|Unable to schedule) %{regex("[^\\s:/]++/[^\\s:]++"):kubernetes.pod}.*
          support_rules: |
            _quoted "(?:[^"\\]++|\\.)*+"
  - type: pipeline
    name: Fields of JSON logs
    is_enabled: true
    filter:
      query: '@ts:*'
    processors:
      - type: attribute-remapper
        name: Set kubernetes.logger
        is_enabled: true
        sources: [logger]
        target: kubernetes.logger
      - type: grok-parser
        name: Parse the caller
        is_enabled: true
        source: caller
        grok:
          match_rules: |
            caller %{regex("[^:]++"):logger.name}:%{integer:logger.line}
      - type: attribute-remapper
        name: Set error.message
        is_enabled: true
        sources: [err]
        target: error.message
      - type: string-builder-processor
        name: Name the pod
        is_enabled: true
        template: '%{pod.namespace}/%{pod.name}'
        target: kubernetes.pod
      - type: attribute-remapper
        name: Set kubernetes.node
        is_enabled: true
        sources: [node.name]
        target: kubernetes.node
        preserve_source: true
      - type: category-processor
        name: Rate the log, of which only errors have no verbosity
        is_enabled: true
        target: severity
        categories:
          - name: info
            filter:
              query: '@v:*'
          - name: error
            filter:
              query: -@level:*
  - type: pipeline
    name: Dates in epoch seconds
    is_enabled: true
    filter:
      query: '@ts:[1 TO 99999999999]'
    processors:
      - type: arithmetic-processor
        name: Convert to milliseconds
        is_enabled: true
        expression: ts * 1000
        target: timestamp
  - type: grok-parser
    name: Split the pod
    is_enabled: true
    source: kubernetes.pod
    grok:
      match_rules: |
        pod %{regex("[^/]++"):kubernetes.namespace}/%{notSpace:kubernetes.pod_name}
  - type: lookup-processor
    name: Translate the level
    is_enabled: true
    source: level
    target: severity
    lookup_table: ['F,critical', 'panic,critical']
  - type: status-remapper
    name: Set the status
    is_enabled: true
    sources: [severity, level]
  - type: date-remapper
    name: Set the date
    is_enabled: true
    sources: [container.timestamp, time, timestamp, ts]
