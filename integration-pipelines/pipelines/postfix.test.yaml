source: postfix
tests:
  - name: sent
    line: 'Mar  4 05:06:07 mail postfix/smtp[412]: 14D981263B2: to=<bob@example.net>, relay=mx.example.net[192.0.2.25]:25, delay=1.5, delays=0.1/0/0.4/1, dsn=2.0.0, status=sent (250 2.0.0 Ok: queued as 9F3)'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: postfix
      message: '14D981263B2: to=<bob@example.net>, relay=mx.example.net[192.0.2.25]:25, delay=1.5, delays=0.1/0/0.4/1, dsn=2.0.0, status=sent (250 2.0.0 Ok: queued as 9F3)'
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: mail
          appname: postfix/smtp
          procid: '412'
        postfix:
          queue_id: 14D981263B2
          to: bob@example.net
          relay: mx.example.net
          delays: 0.1/0/0.4/1
          dsn: 2.0.0
          status: sent
          response: '250 2.0.0 Ok: queued as 9F3'
        network:
          destination:
            ip: 192.0.2.25
            port: 25
        duration: 1.5E9
        logger:
          name: smtp
  - name: deferred with a long id
    line: '2025-03-04T05:06:07.089123+00:00 mail postfix/error[412]: 4Z6Nq35Xk2z9sWb: to=<bob@example.net>, orig_to=<bob>, relay=none, delay=300, delays=300/0/0/0, dsn=4.4.1, status=deferred (delivery temporarily suspended)'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: postfix
      message: '4Z6Nq35Xk2z9sWb: to=<bob@example.net>, orig_to=<bob>, relay=none, delay=300, delays=300/0/0/0, dsn=4.4.1, status=deferred (delivery temporarily suspended)'
      attributes:
        syslog:
          timestamp: '2025-03-04T05:06:07.089123+00:00'
          hostname: mail
          appname: postfix/error
          procid: '412'
        postfix:
          queue_id: 4Z6Nq35Xk2z9sWb
          to: bob@example.net
          orig_to: bob
          relay: none
          delays: 300/0/0/0
          dsn: 4.4.1
          status: deferred
          response: delivery temporarily suspended
        duration: 3.0E11
        logger:
          name: error
        severity: warn
  - name: connection
    line: 'Mar 04 05:06:07 mail postfix/submission/smtpd[412]: lost connection after AUTH from unknown[2001:db8::7]'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: postfix
      message: lost connection after AUTH from unknown[2001:db8::7]
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: mail
          appname: postfix/submission/smtpd
          procid: '412'
        evt:
          name: lost connection
        postfix:
          stage: AUTH
        network:
          client:
            ip: 2001:db8::7
        logger:
          name: submission/smtpd
  - name: queued
    line: '<22>1 2025-03-04T05:06:07Z mail postfix/qmgr 412 - - 14D981263B2: from=<ann@example.com>, size=322, nrcpt=1 (queue active)'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: postfix
      message: '14D981263B2: from=<ann@example.com>, size=322, nrcpt=1 (queue active)'
      attributes:
        syslog:
          priority: 22
          version: 1
          timestamp: '2025-03-04T05:06:07Z'
          hostname: mail
          appname: postfix/qmgr
          procid: '412'
          facility: 2
          severity: 6
        postfix:
          queue_id: 14D981263B2
          from: ann@example.com
          size: 322
          recipients: 1
        logger:
          name: qmgr
  - name: client
    line: 'Mar  4 05:06:07 mail postfix/smtpd[412]: 14D981263B2: client=pc.example.com[192.0.2.7], sasl_method=PLAIN, sasl_username=ann'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: postfix
      message: '14D981263B2: client=pc.example.com[192.0.2.7], sasl_method=PLAIN, sasl_username=ann'
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: mail
          appname: postfix/smtpd
          procid: '412'
        postfix:
          queue_id: 14D981263B2
          sasl_method: PLAIN
        network:
          client:
            host: pc.example.com
            ip: 192.0.2.7
        usr:
          name: ann
        logger:
          name: smtpd
  - name: message id
    line: 'postfix/cleanup[412]: 14D981263B2: message-id=<1@example.com>'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      source: postfix
      message: '14D981263B2: message-id=<1@example.com>'
      attributes:
        syslog:
          appname: postfix/cleanup
          procid: '412'
        postfix:
          queue_id: 14D981263B2
          message_id: 1@example.com
        logger:
          name: cleanup
  - name: rejection
    line: 'Mar  4 05:06:07 mail postfix/smtpd[412]: NOQUEUE: reject: RCPT from unknown[192.0.2.7]: 454 4.7.1 <x@example.net>: Relay access denied; from=<ann@example.com> to=<x@example.net> proto=ESMTP helo=<client.example.org>'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: warn
      source: postfix
      message: 'NOQUEUE: reject: RCPT from unknown[192.0.2.7]: 454 4.7.1 <x@example.net>: Relay access denied; from=<ann@example.com> to=<x@example.net> proto=ESMTP helo=<client.example.org>'
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: mail
          appname: postfix/smtpd
          procid: '412'
        postfix:
          action: reject
          stage: RCPT
          smtp_code: 454
          dsn: 4.7.1
          reason: '<x@example.net>: Relay access denied'
          from: ann@example.com
          to: x@example.net
          helo: client.example.org
        network:
          client:
            ip: 192.0.2.7
        logger:
          name: smtpd
        severity: warn
  - name: SASL failure
    line: 'Mar  4 05:06:07 mail postfix/smtpd[412]: warning: unknown[192.0.2.7]: SASL LOGIN authentication failed: (reason unavailable), sasl_username=bob'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: warn
      source: postfix
      message: 'warning: unknown[192.0.2.7]: SASL LOGIN authentication failed: (reason unavailable), sasl_username=bob'
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: mail
          appname: postfix/smtpd
          procid: '412'
        level: warning
        network:
          client:
            ip: 192.0.2.7
        postfix:
          sasl_method: LOGIN
        usr:
          name: bob
        logger:
          name: smtpd
  - name: fatal
    line: '<18>postfix/master[412]: fatal: bind 192.0.2.1 port 25: Address already in use'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: critical
      source: postfix
      message: 'fatal: bind 192.0.2.1 port 25: Address already in use'
      attributes:
        syslog:
          priority: 18
          appname: postfix/master
          procid: '412'
          facility: 2
          severity: 2
        level: fatal
        logger:
          name: master
        severity: critical
  - name: postscreen
    line: 'Mar  4 05:06:07 mail postfix/postscreen[412]: CONNECT from [192.0.2.7]:50412 to [192.0.2.1]:25'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: postfix
      message: CONNECT from [192.0.2.7]:50412 to [192.0.2.1]:25
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: mail
          appname: postfix/postscreen
          procid: '412'
        network:
          client:
            ip: 192.0.2.7
            port: 50412
        logger:
          name: postscreen
  - name: removed
    line: 'Mar  4 05:06:07 mail postfix/qmgr[412]: 14D981263B2: removed'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: postfix
      message: '14D981263B2: removed'
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: mail
          appname: postfix/qmgr
          procid: '412'
        postfix:
          queue_id: 14D981263B2
        logger:
          name: qmgr
  - name: no tag
    line: Mar  4 05:06:07 mail last message repeated 2 times
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: postfix
      message: last message repeated 2 times
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: mail
  - name: journalctl JSON
    line: '{"__REALTIME_TIMESTAMP":"1741064767089123","PRIORITY":"4","SYSLOG_FACILITY":"3","SYSLOG_IDENTIFIER":"postfix/master","_PID":"412","_HOSTNAME":"node1","MESSAGE":"Reloading"}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: postfix
      message: Reloading
      attributes:
        __REALTIME_TIMESTAMP: '1741064767089123'
        syslog:
          timestamp: 1741064767089
          severity: 4
          facility: 3
          appname: postfix/master
          hostname: node1
          procid: '412'
        logger:
          name: master
