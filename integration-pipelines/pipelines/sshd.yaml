name: OpenSSH server
is_enabled: true
filter:
  query: source:sshd
integration:
  group: Systems
  sources: [sshd]
  formats:
    - Logins, failures, disconnections and PAM messages
    - With a syslog header, or with none, as `sshd -e` writes them
    - Log file of OpenSSH for Windows
processors:
  - type: grok-parser
    name: Parse the header of Windows
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        windows %{regex("\\d++"):syslog.procid} %{date("yyyy-MM-dd HH:mm:ss.SSS"):timestamp} %{greedyData:msg}
  - type: message-remapper
    name: Set the message
    is_enabled: true
    sources: [msg]
  - type: grok-parser
    name: Parse the message
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        authentication %{_lead}%{regex("Accepted|Failed|Postponed|Partial"):sshd.result} %{regex("\\S++"):sshd.method} for %{_invalid}%{regex(".*"):usr.name} from %{_peer}(?: ssh\d)?(?:: %{regex("[A-Z][\\w-]*+"):sshd.key_type} %{notSpace:sshd.key_fingerprint}.*|%{_tail})
        invalid_user %{_lead}(?=%{regex("Invalid|Illegal"):sshd.result})\w+ user %{regex(".*"):usr.name} from %{_peer}%{_tail}
        disconnection %{_lead}(?:Received disconnect from|Disconnected from|Disconnecting|Connection (?:closed|reset) by|Connection from|Closing connection to|Unable to negotiate with|Timeout before authentication for(?: connection from)?) (?:(?:authenticating |invalid )?user %{regex(".*?"):usr.name} )?%{_peer}(?:[: ,].*)?
        pam_failure (?:pam_\w+\(\S+\): |PAM \d+ more )?authentication %{regex("failure"):sshd.result}s?; .*? rhost=(?:%{_ip}(?!\S)|%{regex("\\S*+"):network.client.host})(?: +user=%{notSpace:usr.name})?.*
        pam_session (?:pam_\w+\(\S+\): )?session %{regex("opened|closed"):sshd.session} for user %{regex("[^\\s(]++"):usr.name}.*
        too_many_attempts %{_lead}maximum authentication attempts %{regex("exceeded"):sshd.result} for %{_invalid}%{regex(".*"):usr.name} from %{_peer}.*
        not_allowed User %{notSpace:usr.name} (?:from (?:%{_ip}|%{notSpace:network.client.host}) )?%{regex("not allowed"):sshd.result} .*
        user_request input_userauth_request: invalid user %{regex(".*?"):usr.name}(?: \[preauth\])?
        listening Server listening on %{ip:network.destination.ip} port %{integer:network.destination.port}\.
        other_peer (?:reverse mapping checking getaddrinfo for \S+ \[|Address |[^\n]*?\b(?:from|by|with) )%{_peer}(?:[\]:., ].*)?
      support_rules: |
        _lead (?:message repeated %{integer:sshd.repeats} times: \[ )?(?:error: |fatal: )?
        _invalid (?:(?:invalid|illegal) user )?
        _peer %{_ip}(?: port %{_port})?
        _ip %{regex("\\d+\\.\\d+\\.\\d+\\.\\d+|[\\da-fA-F]*:[\\da-fA-F]*:[\\da-fA-F:.]*(?:%\\w+)?"):network.client.ip}
        _port %{integer:network.client.port}
        _tail (?: \[preauth\])?\]?
  - type: grok-parser
    name: Find the level
    is_enabled: true
    source: message
    ignore_header: true
    grok:
      match_rules: |
        level %{regex("error|fatal|debug\\d"):level}: .*
  - type: lookup-processor
    name: Set the outcome
    is_enabled: true
    source: sshd.result
    target: evt.outcome
    lookup_table: ['Accepted,success', 'Failed,failure', 'Invalid,failure', 'Illegal,failure', 'failure,failure', 'exceeded,failure', 'not allowed,failure']
  - type: category-processor
    name: Name the event
    is_enabled: true
    target: evt.name
    categories:
      - name: authentication
        filter:
          query: '@evt.outcome:*'
  - type: category-processor
    name: Rate the message
    is_enabled: true
    target: severity
    categories:
      - name: critical
        filter:
          query: '@level:fatal'
      - name: warn
        filter:
          query: '@evt.outcome:failure -@level:*'
  - type: status-remapper
    name: Set the status
    is_enabled: true
    sources: [severity, level]
  - type: pipeline
    name: Logs that no header has dated
    is_enabled: true
    filter:
      query: -@syslog.timestamp:*
    processors:
      - type: date-remapper
        name: Set the date
        is_enabled: true
        sources: [timestamp, time]
