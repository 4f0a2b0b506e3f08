source: docker
tests:
  - name: daemon
    line: time="2025-03-04T05:06:07.089123456+01:00" level=info msg="loading plugin \"io.containerd.grpc.v1.cri\"..." type=io.containerd.grpc.v1
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: info
      source: docker
      message: loading plugin "io.containerd.grpc.v1.cri"...
      attributes:
        timestamp: '2025-03-04T05:06:07.089123456+01:00'
        level: info
        docker:
          fields: type=io.containerd.grpc.v1
          type: io.containerd.grpc.v1
  - name: error field behind journalctl
    line: 'Mar 04 05:06:07 dockerd[412]: time="2025-03-04T05:06:07.089123456Z" level=warning msg="cleanup failed" container=4f2a9c error="exec: \"runc\": not found"'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: docker
      message: cleanup failed
      attributes:
        syslog:
          timestamp: 1741064767000
          appname: dockerd
          procid: '412'
        timestamp: '2025-03-04T05:06:07.089123456Z'
        level: warning
        docker:
          fields: 'container=4f2a9c error="exec: \"runc\": not found"'
          container: 4f2a9c
        error:
          message: 'exec: "runc": not found'
  - name: failed request
    line: 'time="2025-03-04T05:06:07Z" level=error msg="Handler for GET /v1.43/containers/web/json returned error: No such container: web"'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: error
      source: docker
      message: 'Handler for GET /v1.43/containers/web/json returned error: No such container: web'
      attributes:
        timestamp: '2025-03-04T05:06:07Z'
        level: error
        http:
          method: GET
          url: /v1.43/containers/web/json
        error:
          message: 'No such container: web'
  - name: version 1.5
    line: time="2015-03-04T05:06:07Z" level="info" msg="+job serveapi(unix:///var/run/docker.sock)"
    expect:
      timestamp: '2015-03-04T05:06:07.000Z'
      status: info
      source: docker
      message: +job serveapi(unix:///var/run/docker.sock)
      attributes:
        timestamp: '2015-03-04T05:06:07Z'
        level: info
  - name: line cut short
    line: 'time="2025-03-04T05:06:07Z" level=fatal msg="Error starting daemon: pid file fo'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: critical
      source: docker
      message: 'Error starting daemon: pid file fo'
      attributes:
        timestamp: '2025-03-04T05:06:07Z'
        level: fatal
        severity: critical
  - name: terminal
    line: ERRO[2025-03-04T05:06:07.089123456-07:00] failed to mount overlay    storage-driver=overlay2
    expect:
      timestamp: '2025-03-04T12:06:07.089Z'
      status: error
      source: docker
      message: failed to mount overlay    storage-driver=overlay2
      attributes:
        level: ERRO
        timestamp: '2025-03-04T05:06:07.089123456-07:00'
  - name: terminal with seconds since the start
    line: WARN[0002] Your kernel does not support swap memory limit
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      source: docker
      message: Your kernel does not support swap memory limit
      attributes:
        level: WARN
        docker:
          uptime: 2
  - name: no date
    line: 'Mar  4 05:06:07 node1 dockerd[412]: level=info msg=Started'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: docker
      message: Started
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: dockerd
          procid: '412'
        level: info
  - name: JSON
    line: '{"error":"context canceled","level":"error","msg":"stream copy error","time":"2025-03-04T05:06:07.089123456Z"}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: error
      source: docker
      message: stream copy error
      attributes:
        level: error
        time: '2025-03-04T05:06:07.089123456Z'
        error:
          message: context canceled
  - name: json-file
    line: '{"log":"Listening on port 8080\n","stream":"stdout","time":"2025-03-04T05:06:07.089123456Z"}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: docker
      message: Listening on port 8080
      attributes:
        stream: stdout
        time: '2025-03-04T05:06:07.089123456Z'
  - name: event
    line: 2025-03-04T05:06:07.089123456+01:00 container die 4f2a9c (exitCode=137, image=example/web:1.2, name=web)
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: info
      source: docker
      message: 2025-03-04T05:06:07.089123456+01:00 container die 4f2a9c (exitCode=137, image=example/web:1.2, name=web)
      attributes:
        timestamp: '2025-03-04T05:06:07.089123456+01:00'
        docker:
          event:
            type: container
            actor: 4f2a9c
            attributes:
              exitCode: 137
              image: example/web:1.2
              name: web
        evt:
          name: die
  - name: standard Go log
    line: '2025/03/04 05:06:07 http: superfluous response.WriteHeader call'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: docker
      message: 'http: superfluous response.WriteHeader call'
      attributes:
        timestamp: 1741064767000
  - name: Docker Desktop
    line: '[2025-03-04T05:06:07.089123000Z][com.docker.backend][W] engine is not running'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: docker
      message: engine is not running
      attributes:
        timestamp: '2025-03-04T05:06:07.089123000Z'
        logger:
          name: com.docker.backend
        level: W
  - name: JSON behind a container prefix
    line: 2025-03-04T05:06:07.089Z stderr F {"level":"warn","msg":"Probe failed"}
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: docker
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
      source: docker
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
  - name: event in UTC
    line: '2025-03-04T05:06:07.089123456Z network connect 4f2a9c (name=bridge, type=bridge)'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: info
      source: docker
      message: network connect 4f2a9c (name=bridge, type=bridge)
      attributes:
        container:
          timestamp: '2025-03-04T05:06:07.089123456Z'
        docker:
          event:
            type: network
            actor: 4f2a9c
            attributes:
              name: bridge
              type: bridge
        evt:
          name: connect
