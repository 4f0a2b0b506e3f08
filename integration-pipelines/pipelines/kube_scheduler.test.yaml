source: kube_scheduler
tests:
  - name: structured
    line: I0304 05:06:07.089123       1 schedule_one.go:304] "Successfully bound pod to node" pod="shop/web-1" node="node1" evaluatedNodes=12 feasibleNodes=3
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: kube_scheduler
      message: '"Successfully bound pod to node" pod="shop/web-1" node="node1" evaluatedNodes=12 feasibleNodes=3'
      attributes:
        level: I
        timestamp: 1741064767089
        logger:
          thread_id: 1
          name: schedule_one.go
          line: 304
        kubernetes:
          event: Successfully bound pod to node
          pod: shop/web-1
          node: node1
          evaluatedNodes: 12
          feasibleNodes: 3
          namespace: shop
          pod_name: web-1
  - name: structured error
    line: E0304 05:06:07.089123       1 schedule_one.go:158] "Error selecting node for pod" err="plugin \"VolumeBinding\" failed" pod="shop/web-1"
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: error
      source: kube_scheduler
      message: '"Error selecting node for pod" err="plugin \"VolumeBinding\" failed" pod="shop/web-1"'
      attributes:
        level: E
        timestamp: 1741064767089
        logger:
          thread_id: 1
          name: schedule_one.go
          line: 158
        kubernetes:
          event: Error selecting node for pod
          pod: shop/web-1
          namespace: shop
          pod_name: web-1
        error:
          message: plugin "VolumeBinding" failed
  - name: plain
    line: I0304 05:06:07.089123    4120 scheduler.go:667] pod shop/web-1 is bound successfully on node "node1", 12 nodes evaluated, 3 nodes were found feasible.
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: kube_scheduler
      message: pod shop/web-1 is bound successfully on node "node1", 12 nodes evaluated, 3 nodes were found feasible.
      attributes:
        level: I
        timestamp: 1741064767089
        logger:
          thread_id: 4120
          name: scheduler.go
          line: 667
        kubernetes:
          pod: shop/web-1
          node: node1
          evaluatedNodes: 12
          feasibleNodes: 3
          namespace: shop
          pod_name: web-1
  - name: year from the container prefix
    line: '2019-03-04T05:06:07.089200000Z stderr F W0304 05:06:07.089123       1 factory.go:517] Unable to schedule shop/web-1: no fit'
    expect:
      timestamp: '2019-03-04T05:06:07.089Z'
      status: warn
      source: kube_scheduler
      message: 'Unable to schedule shop/web-1: no fit'
      attributes:
        container:
          timestamp: '2019-03-04T05:06:07.089200000Z'
          stream: stderr
        level: W
        timestamp: 1741064767089
        logger:
          thread_id: 1
          name: factory.go
          line: 517
        kubernetes:
          pod: shop/web-1
          namespace: shop
          pod_name: web-1
  - name: fatal behind syslog
    line: 'Mar  4 05:06:07 node1 kube-scheduler[412]: F0304 05:06:07.089123     412 server.go:199] leaderelection lost'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: critical
      source: kube_scheduler
      message: leaderelection lost
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: kube-scheduler
          procid: '412'
        level: F
        timestamp: 1741064767089
        logger:
          thread_id: 412
          name: server.go
          line: 199
        severity: critical
  - name: JSON in milliseconds
    line: '{"ts":1741064767089.123,"caller":"scheduler/schedule_one.go:304","msg":"Successfully bound pod to node","v":2,"pod":{"name":"web-1","namespace":"shop"},"node":{"name":"node1"}}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: kube_scheduler
      message: Successfully bound pod to node
      attributes:
        ts: 1.741064767089123E12
        caller: scheduler/schedule_one.go:304
        v: 2
        pod:
          name: web-1
          namespace: shop
        node:
          name: node1
        logger:
          name: scheduler/schedule_one.go
          line: 304
        kubernetes:
          pod: shop/web-1
          node: node1
          namespace: shop
          pod_name: web-1
        severity: info
  - name: JSON error in seconds
    line: '{"ts":1741064767.5,"msg":"Failed to update lock","err":"timeout"}'
    expect:
      timestamp: '2025-03-04T05:06:07.500Z'
      status: error
      source: kube_scheduler
      message: Failed to update lock
      attributes:
        ts: 1.7410647675E9
        error:
          message: timeout
        severity: error
        timestamp: 1.7410647675E12
  - name: standard Go log
    line: '2025/03/04 05:06:07 http: TLS handshake error'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: kube_scheduler
      message: 'http: TLS handshake error'
      attributes:
        timestamp: 1741064767000
  - name: panic
    line: |-
      panic: runtime error: index out of range

      goroutine 1 [running]:
      main.main()
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: critical
      source: kube_scheduler
      message: "panic: runtime error: index out of range\n\ngoroutine 1 [running]:\nmain.main()"
      attributes:
        level: panic
        error:
          message: 'runtime error: index out of range'
          stack: "panic: runtime error: index out of range\n\ngoroutine 1 [running]:\nmain.main()"
        severity: critical
  - name: JSON behind a container prefix
    line: 2025-03-04T05:06:07.089Z stderr F {"level":"warn","msg":"Probe failed"}
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: kube_scheduler
      message: Probe failed
      attributes:
        container:
          timestamp: '2025-03-04T05:06:07.089Z'
          stream: stderr
        level: warn
  - name: syslog prefix alone
    line: '<30>Mar  4 05:06:07 node1 start.sh[412]: Starting the service'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: kube_scheduler
      service: start.sh
      host: node1
      message: Starting the service
      attributes:
        syslog:
          priority: 30
          timestamp: 1741064767000
          hostname: node1
          appname: start.sh
          procid: '412'
          facility: 3
          severity: 6
