source: sshd
tests:
  - name: accepted key
    line: 'Mar  4 05:06:07 node1 sshd[412]: Accepted publickey for ann from 192.0.2.7 port 50412 ssh2: ED25519 SHA256:Zm9vYmFy'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: sshd
      message: 'Accepted publickey for ann from 192.0.2.7 port 50412 ssh2: ED25519 SHA256:Zm9vYmFy'
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: sshd
          procid: '412'
        sshd:
          result: Accepted
          method: publickey
          key_type: ED25519
          key_fingerprint: SHA256:Zm9vYmFy
        usr:
          name: ann
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        evt:
          outcome: success
          name: authentication
  - name: failed password
    line: '2025-03-04T05:06:07.089123+00:00 node1 sshd-session[412]: Failed password for invalid user admin from 2001:db8::7 port 50412 ssh2'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: sshd
      message: Failed password for invalid user admin from 2001:db8::7 port 50412 ssh2
      attributes:
        syslog:
          timestamp: '2025-03-04T05:06:07.089123+00:00'
          hostname: node1
          appname: sshd-session
          procid: '412'
        sshd:
          result: Failed
          method: password
        usr:
          name: admin
        network:
          client:
            ip: 2001:db8::7
            port: 50412
        evt:
          outcome: failure
          name: authentication
        severity: warn
  - name: user name that imitates an address
    line: 'Mar  4 05:06:07 node1 sshd[412]: Invalid user a from 198.51.100.1 from 192.0.2.7 port 50412'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: warn
      source: sshd
      message: Invalid user a from 198.51.100.1 from 192.0.2.7 port 50412
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: sshd
          procid: '412'
        sshd:
          result: Invalid
        usr:
          name: a from 198.51.100.1
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        evt:
          outcome: failure
          name: authentication
        severity: warn
  - name: repeated
    line: 'Mar  4 05:06:07 node1 sshd[412]: message repeated 5 times: [ Failed password for root from 192.0.2.7 port 50412 ssh2]'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: warn
      source: sshd
      message: 'message repeated 5 times: [ Failed password for root from 192.0.2.7 port 50412 ssh2]'
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: sshd
          procid: '412'
        sshd:
          repeats: 5
          result: Failed
          method: password
        usr:
          name: root
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        evt:
          outcome: failure
          name: authentication
        severity: warn
  - name: disconnection without a header
    line: Connection closed by authenticating user ann 192.0.2.7 port 50412 [preauth]
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      source: sshd
      message: Connection closed by authenticating user ann 192.0.2.7 port 50412 [preauth]
      attributes:
        usr:
          name: ann
        network:
          client:
            ip: 192.0.2.7
            port: 50412
  - name: old disconnection
    line: '<38>1 2025-03-04T05:06:07Z node1 sshd 412 - - Received disconnect from 192.0.2.7: 11: Bye Bye [preauth]'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: sshd
      message: 'Received disconnect from 192.0.2.7: 11: Bye Bye [preauth]'
      attributes:
        syslog:
          priority: 38
          version: 1
          timestamp: '2025-03-04T05:06:07Z'
          hostname: node1
          appname: sshd
          procid: '412'
          facility: 4
          severity: 6
        network:
          client:
            ip: 192.0.2.7
  - name: PAM failure
    line: 'Mar  4 05:06:07 node1 sshd[412]: pam_unix(sshd:auth): authentication failure; logname= uid=0 euid=0 tty=ssh ruser= rhost=192.0.2.7  user=root'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: warn
      source: sshd
      message: 'pam_unix(sshd:auth): authentication failure; logname= uid=0 euid=0 tty=ssh ruser= rhost=192.0.2.7  user=root'
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: sshd
          procid: '412'
        sshd:
          result: failure
        network:
          client:
            ip: 192.0.2.7
        usr:
          name: root
        evt:
          outcome: failure
          name: authentication
        severity: warn
  - name: PAM session
    line: 'Mar  4 05:06:07 node1 sshd[412]: pam_unix(sshd:session): session opened for user ann(uid=1000) by (uid=0)'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: sshd
      message: 'pam_unix(sshd:session): session opened for user ann(uid=1000) by (uid=0)'
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: sshd
          procid: '412'
        sshd:
          session: opened
        usr:
          name: ann
  - name: too many attempts
    line: 'Mar  4 05:06:07 node1 sshd[412]: error: maximum authentication attempts exceeded for root from 192.0.2.7 port 50412 ssh2 [preauth]'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: error
      source: sshd
      message: 'error: maximum authentication attempts exceeded for root from 192.0.2.7 port 50412 ssh2 [preauth]'
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: sshd
          procid: '412'
        sshd:
          result: exceeded
        usr:
          name: root
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        level: error
        evt:
          outcome: failure
          name: authentication
  - name: not allowed
    line: 'Mar  4 05:06:07 node1 sshd[412]: User bob from 192.0.2.7 not allowed because not listed in AllowUsers'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: warn
      source: sshd
      message: User bob from 192.0.2.7 not allowed because not listed in AllowUsers
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: sshd
          procid: '412'
        usr:
          name: bob
        network:
          client:
            ip: 192.0.2.7
        sshd:
          result: not allowed
        evt:
          outcome: failure
          name: authentication
        severity: warn
  - name: user request
    line: '<38>sshd[412]: input_userauth_request: invalid user admin [preauth]'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      source: sshd
      message: 'input_userauth_request: invalid user admin [preauth]'
      attributes:
        syslog:
          priority: 38
          appname: sshd
          procid: '412'
          facility: 4
          severity: 6
        usr:
          name: admin
  - name: Windows
    line: '412 2025-03-04 05:06:07.089 Server listening on :: port 22.'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: sshd
      message: 'Server listening on :: port 22.'
      attributes:
        syslog:
          procid: '412'
        timestamp: 1741064767089
        network:
          destination:
            ip: '::'
            port: 22
  - name: no identification
    line: 'Mar  4 05:06:07 node1 sshd[412]: Did not receive identification string from 192.0.2.7'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: sshd
      message: Did not receive identification string from 192.0.2.7
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: sshd
          procid: '412'
        network:
          client:
            ip: 192.0.2.7
  - name: fatal
    line: 'Mar  4 05:06:07 node1 sshd[412]: fatal: Cannot bind any address.'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: critical
      source: sshd
      message: 'fatal: Cannot bind any address.'
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: sshd
          procid: '412'
        level: fatal
        severity: critical
  - name: no tag
    line: Mar  4 05:06:07 node1 last message repeated 2 times
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: sshd
      message: last message repeated 2 times
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
  - name: journalctl JSON
    line: '{"__REALTIME_TIMESTAMP":"1741064767089123","PRIORITY":"4","SYSLOG_FACILITY":"3","SYSLOG_IDENTIFIER":"sshd","_PID":"412","_HOSTNAME":"node1","MESSAGE":"Reloading"}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: sshd
      message: Reloading
      attributes:
        __REALTIME_TIMESTAMP: '1741064767089123'
        syslog:
          timestamp: 1741064767089
          severity: 4
          facility: 3
          appname: sshd
          hostname: node1
          procid: '412'
