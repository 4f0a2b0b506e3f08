source: syslog
tests:
  - name: RFC 3164
    line: '<75>Mar  4 05:06:07 node1 cron[412]: job failed'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: error
      source: syslog
      service: cron
      message: job failed
      attributes:
        syslog:
          priority: 75
          timestamp: 1741064767000
          hostname: node1
          appname: cron
          procid: '412'
          facility: 9
          severity: 3
  - name: traditional file
    line: 'Mar 14 05:06:07 node1 kernel: [   12.345678] usb 1-1: new device'
    expect:
      timestamp: '2025-03-14T05:06:07.000Z'
      status: info
      source: syslog
      service: kernel
      message: '[   12.345678] usb 1-1: new device'
      attributes:
        syslog:
          timestamp: 1741928767000
          hostname: node1
          appname: kernel
  - name: rsyslog file
    line: '2025-03-04T05:06:07.089123+01:00 node1 NetworkManager[412]: <warn>  [1741061167.0891] dhcp4: request timed out'
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: warn
      source: syslog
      service: NetworkManager
      message: '<warn>  [1741061167.0891] dhcp4: request timed out'
      attributes:
        syslog:
          timestamp: '2025-03-04T05:06:07.089123+01:00'
          hostname: node1
          appname: NetworkManager
          procid: '412'
        level: warn
  - name: host that looks like a zone
    line: 'Mar  4 05:06:07 TEST app: started'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: syslog
      service: app
      message: started
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: TEST
          appname: app
  - name: RFC 5424 without structured data
    line: <190>1 2025-03-04T05:06:07+00:00 node1 app web.3 - State changed
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: syslog
      service: app
      message: State changed
      attributes:
        syslog:
          priority: 190
          version: 1
          timestamp: '2025-03-04T05:06:07+00:00'
          hostname: node1
          appname: app
          procid: web.3
          facility: 23
          severity: 6
  - name: no host
    line: '<14>Mar  4 05:06:07 backup: done: 3 files'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: syslog
      service: backup
      message: 'done: 3 files'
      attributes:
        syslog:
          priority: 14
          timestamp: 1741064767000
          appname: backup
          facility: 1
          severity: 6
  - name: tag with a module
    line: 'Mar  4 05:06:07 2001:db8::1 su(pam_unix)[412]: session opened for user news'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: syslog
      service: su(pam_unix)
      message: session opened for user news
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: 2001:db8::1
          appname: su(pam_unix)
          procid: '412'
  - name: RFC 5424
    line: <165>1 2025-03-04T05:06:07.089Z node1.example.com shop 412 ORDER [order@32473 id="7" note="a \] b"][origin ip="192.0.2.1"] Order placed
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: notice
      source: syslog
      service: shop
      host: node1.example.com
      message: Order placed
      attributes:
        syslog:
          priority: 165
          version: 1
          timestamp: '2025-03-04T05:06:07.089Z'
          hostname: node1.example.com
          appname: shop
          procid: '412'
          msgid: ORDER
          structured_data: '[order@32473 id="7" note="a \] b"][origin ip="192.0.2.1"]'
          facility: 20
          severity: 5
          parameters:
            id: '7'
            note: a ] b
            ip: 192.0.2.1
  - name: RFC 5424 with nothing set
    line: 27 <0>1 - - - - - - Going down
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: emergency
      source: syslog
      message: Going down
      attributes:
        syslog:
          priority: 0
          version: 1
          facility: 0
          severity: 0
  - name: journalctl short-full
    line: 'Tue 2025-03-04 05:06:07 CET node1 systemd[1]: Started Daily cleanup.'
    expect:
      timestamp: '2025-03-04T04:06:07.000Z'
      status: info
      source: syslog
      service: systemd
      message: Started Daily cleanup.
      attributes:
        syslog:
          timestamp: 1741061167000
          hostname: node1
          appname: systemd
          procid: '1'
  - name: journalctl short-precise
    line: 'Mar 04 05:06:07.089123 node1 systemd[1]: Started Daily cleanup.'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: syslog
      service: systemd
      message: Started Daily cleanup.
      attributes:
        syslog:
          timestamp: 1741064767089
          hostname: node1
          appname: systemd
          procid: '1'
  - name: journalctl short-unix
    line: '1741064767.500000 node1 systemd[1]: Started Daily cleanup.'
    expect:
      timestamp: '2025-03-04T05:06:07.500Z'
      status: info
      source: syslog
      service: systemd
      message: Started Daily cleanup.
      attributes:
        syslog:
          timestamp: 1.7410647675E12
          hostname: node1
          appname: systemd
          procid: '1'
  - name: journalctl short-monotonic
    line: '[   12.345678] node1 systemd[1]: Started Daily cleanup.'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      source: syslog
      service: systemd
      message: Started Daily cleanup.
      attributes:
        syslog:
          uptime: 12.345678
          hostname: node1
          appname: systemd
          procid: '1'
  - name: journalctl marker
    line: -- Boot 4f2a9c --
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: info
      source: syslog
      message: -- Boot 4f2a9c --
      attributes:
        syslog:
          marker: Boot
  - name: BusyBox
    line: 'Mar  4 05:06:07 node1 daemon.err dnsmasq[412]: failed to start'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: error
      source: syslog
      service: dnsmasq
      message: failed to start
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          facility_name: daemon
          appname: dnsmasq
          procid: '412'
        level: err
  - name: OpenWrt
    line: 'Tue Mar  4 05:06:07 2025 daemon.notice netifd: Interface ''lan'' is now up'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: notice
      source: syslog
      service: netifd
      message: Interface 'lan' is now up
      attributes:
        syslog:
          timestamp: 1741064767000
          facility_name: daemon
          appname: netifd
        level: notice
  - name: year after the time
    line: 'Mar  4 05:06:07 2019 node1 app: started'
    expect:
      timestamp: '2019-03-04T05:06:07.000Z'
      status: info
      source: syslog
      service: app
      message: started
      attributes:
        syslog:
          timestamp: 1551675967000
          hostname: node1
          appname: app
  - name: macOS
    line: 'Mar  4 05:06:07 node1 com.apple.xpc.launchd[1] (com.example.agent[77]): Service exited'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: syslog
      service: com.apple.xpc.launchd
      message: Service exited
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: com.apple.xpc.launchd
          procid: '1'
          subject: com.example.agent[77]
  - name: tag with a space
    line: 'Mar  4 05:06:07 laptop Example Helper[412]: ready'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: syslog
      service: Example Helper
      message: ready
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: laptop
          appname: Example Helper
          procid: '412'
  - name: repeated message
    line: Mar  4 05:06:07 node1 last message repeated 3 times
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: syslog
      message: last message repeated 3 times
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
  - name: Cisco IOS
    line: '<187>52: *Mar  4 05:06:07.089 CET: %LINK-3-UPDOWN: Interface Gi0/1, changed state to down'
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: error
      source: syslog
      message: Interface Gi0/1, changed state to down
      attributes:
        syslog:
          priority: 187
          sequence: 52
          timestamp: 1741061167089
          msgid: '%LINK'
          mnemonic: UPDOWN
          facility: 23
          severity: 3
  - name: Cisco ASA
    line: 'Mar 04 2025 05:06:07 fw1 : %ASA-4-106023: Deny tcp'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: warn
      source: syslog
      message: Deny tcp
      attributes:
        syslog:
          hostname: fw1
          timestamp: 1741064767000
          msgid: '%ASA'
          severity: 4
          mnemonic: '106023'
  - name: no date
    line: '<11>app[412]: out of memory'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: error
      source: syslog
      service: app
      message: out of memory
      attributes:
        syslog:
          priority: 11
          appname: app
          procid: '412'
          facility: 1
          severity: 3
  - name: journalctl JSON
    line: '{"__REALTIME_TIMESTAMP":"1741064767089123","PRIORITY":"4","SYSLOG_FACILITY":"3","SYSLOG_IDENTIFIER":"APP","_PID":"412","_HOSTNAME":"node1","MESSAGE":"Reloading"}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: syslog
      service: APP
      message: Reloading
      attributes:
        __REALTIME_TIMESTAMP: '1741064767089123'
        syslog:
          timestamp: 1741064767089
          severity: 4
          facility: 3
          appname: APP
          hostname: node1
          procid: '412'
  - name: Cisco FTD without a colon after the host
    line: 'Mar 04 2025 05:06:07 edge2 %FTD-4-419002: Duplicate TCP SYN'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: warn
      source: syslog
      host: edge2
      message: Duplicate TCP SYN
      attributes:
        syslog:
          hostname: edge2
          timestamp: 1741064767000
          msgid: '%FTD'
          severity: 4
          mnemonic: '419002'
  - name: Cisco IOS with a host, a year and a zone
    line: '<187>: core1: Mar 14 2025 05:06:07.089 CET: %LINK-3-UPDOWN: Interface Gi0/2, changed state to down'
    expect:
      timestamp: '2025-03-14T04:06:07.089Z'
      status: error
      source: syslog
      host: core1
      message: Interface Gi0/2, changed state to down
      attributes:
        syslog:
          priority: 187
          hostname: core1
          timestamp: 1741925167089
          msgid: '%LINK'
          severity: 3
          mnemonic: UPDOWN
          facility: 23
  - name: Cisco ASA without a date
    line: '<164>%ASA-4-106023: Deny udp'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      source: syslog
      message: Deny udp
      attributes:
        syslog:
          priority: 164
          msgid: '%ASA'
          severity: 4
          mnemonic: '106023'
          facility: 20
  - name: source and tags in structured data
    line: '<134>0 2025-03-04T05:06:07Z node1 till - - [metas ddsource="shop" ddtags="env:test,team:pay"] Drawer opened'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: shop
      service: till
      host: node1
      message: Drawer opened
      tags:
        - env:test
        - team:pay
      attributes:
        syslog:
          priority: 134
          version: 0
          timestamp: '2025-03-04T05:06:07Z'
          hostname: node1
          appname: till
          structured_data: '[metas ddsource="shop" ddtags="env:test,team:pay"]'
          facility: 16
          severity: 6
  - name: JSON after the header
    line: '<134>Mar  4 05:06:07 node1 till[7]: {"level":"error","msg":"Drawer stuck","timestamp":"2025-03-04T05:06:05Z"}'
    expect:
      timestamp: '2025-03-04T05:06:05.000Z'
      status: error
      source: syslog
      service: till
      host: node1
      message: Drawer stuck
      attributes:
        syslog:
          priority: 134
          timestamp: 1741064767000
          hostname: node1
          appname: till
          procid: '7'
          facility: 16
          severity: 6
        level: error
        timestamp: '2025-03-04T05:06:05Z'
  - name: a daemon of Postfix goes to its source
    line: '<22>Mar  4 05:06:07 node1 postfix/submission/smtpd[412]: connect from unknown[192.0.2.1]'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: postfix
      service: postfix/submission/smtpd
      host: node1
      message: connect from unknown[192.0.2.1]
      attributes:
        syslog:
          priority: 22
          timestamp: 1741064767000
          hostname: node1
          appname: postfix/submission/smtpd
          procid: '412'
          facility: 2
          severity: 6
  - name: a known program goes to its source
    line: '<30>Mar  4 05:06:07 node1 redis-server[412]: Ready'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: redis
      service: redis-server
      host: node1
      message: Ready
      attributes:
        syslog:
          priority: 30
          timestamp: 1741064767000
          hostname: node1
          appname: redis-server
          procid: '412'
          facility: 3
          severity: 6
