source: spark
tests:
  - name: finished task
    line: '17/03/04 05:06:07 INFO scheduler.TaskSetManager: Finished task 3.0 in stage 2.0 (TID 41) in 812 ms on 192.0.2.7 (executor 5) (4/8)'
    expect:
      timestamp: '2017-03-04T05:06:07.000Z'
      status: info
      source: spark
      message: Finished task 3.0 in stage 2.0 (TID 41) in 812 ms on 192.0.2.7 (executor 5) (4/8)
      attributes:
        timestamp: 1488603967000
        level: INFO
        logger:
          name: scheduler.TaskSetManager
        spark:
          task_index: 3
          task_attempt: 0
          stage_id: 2
          stage_attempt: 0
          task_id: 41
          executor_id: '5'
        duration: 8.12E8
  - name: failed task
    line: "25/03/04 05:06:07 ERROR Executor: Exception in task 0.1 in stage 4.0 (TID 9)\njava.lang.ArithmeticException: / by zero\n\tat org.example.Job.run(Job.scala:20)"
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: error
      source: spark
      message: "Exception in task 0.1 in stage 4.0 (TID 9)\njava.lang.ArithmeticException: / by zero\n\tat org.example.Job.run(Job.scala:20)"
      attributes:
        timestamp: 1741064767000
        level: ERROR
        logger:
          name: Executor
        error:
          stack: "java.lang.ArithmeticException: / by zero\n\tat org.example.Job.run(Job.scala:20)"
          kind: java.lang.ArithmeticException
          message: / by zero
        spark:
          task_index: 0
          task_attempt: 1
          stage_id: 4
          stage_attempt: 0
          task_id: 9
  - name: job
    line: '2018-03-04 05:06:07 INFO  DAGScheduler:54 - Job 0 finished: reduce at Pi.scala:38, took 0.750000 s'
    expect:
      timestamp: '2018-03-04T05:06:07.000Z'
      status: info
      source: spark
      message: 'Job 0 finished: reduce at Pi.scala:38, took 0.750000 s'
      attributes:
        timestamp: 1520139967000
        level: INFO
        logger:
          name: DAGScheduler
          line: 54
        spark:
          job_id: 0
        evt:
          outcome: finished
        duration: 7.5E8
  - name: stage
    line: '25/03/04 05:06:07 INFO DAGScheduler: ResultStage 0 (reduce at Pi.scala:38) finished in 0.500 s'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: spark
      message: ResultStage 0 (reduce at Pi.scala:38) finished in 0.500 s
      attributes:
        timestamp: 1741064767000
        level: INFO
        logger:
          name: DAGScheduler
        spark:
          stage_id: 0
        evt:
          outcome: finished
        duration: 5.0E8
  - name: after a progress bar
    line: '[Stage 0:>    (0 + 1) / 1]25/03/04 05:06:07 WARN TaskSetManager: Stage 0 contains a task of very large size'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: warn
      source: spark
      message: Stage 0 contains a task of very large size
      attributes:
        spark:
          progress: '[Stage 0:>    (0 + 1) / 1]'
        timestamp: 1741064767000
        level: WARN
        logger:
          name: TaskSetManager
  - name: Python traceback
    line: |-
      Traceback (most recent call last):
        File "job.py", line 3, in <module>
      ValueError: no rows
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: error
      source: spark
      message: "Traceback (most recent call last):\n  File \"job.py\", line 3, in <module>\nValueError: no rows"
      attributes:
        error:
          stack: "Traceback (most recent call last):\n  File \"job.py\", line 3, in <module>\nValueError: no rows"
          kind: ValueError
          message: no rows
        severity: error
  - name: structured log
    line: '{"ts":"2025-03-04T05:06:07.089Z","level":"ERROR","msg":"Task failed","exception":{"class":"java.io.IOException","msg":"Broken pipe"},"logger":"Executor"}'
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: error
      source: spark
      message: Task failed
      attributes:
        ts: '2025-03-04T05:06:07.089Z'
        level: ERROR
        logger:
          name: Executor
        error:
          kind: java.io.IOException
          message: Broken pipe
  - name: thread before the level
    line: 2025-03-04 05:06:07.089 [pool-1-thread-2] WARN  o.e.Server - Slow start
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: spark
      message: Slow start
      attributes:
        timestamp: 1741064767089
        logger:
          thread_name: pool-1-thread-2
          name: o.e.Server
        level: WARN
  - name: unified GC log
    line: '[2025-03-04T05:06:07.089+0100][12.345s][info][gc          ] GC(7) Pause Young (Normal) (G1 Evacuation Pause) 120M->31M(1024M) 8.250ms'
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: info
      source: spark
      message: GC(7) Pause Young (Normal) (G1 Evacuation Pause) 120M->31M(1024M) 8.250ms
      attributes:
        timestamp: 2025-03-04T05:06:07.089+0100
        jvm:
          uptime: 12.345
          gc:
            id: 7
        level: info
        logger:
          name: gc
        duration: 8250000.0
  - name: Java 8 GC log
    line: '2025-03-04T05:06:07.089-0500: 12.345: [GC (Allocation Failure) 81920K->9120K(314368K), 0.0125000 secs]'
    expect:
      timestamp: '2025-03-04T10:06:07.089Z'
      status: info
      source: spark
      message: '[GC (Allocation Failure) 81920K->9120K(314368K), 0.0125000 secs]'
      attributes:
        timestamp: 2025-03-04T05:06:07.089-0500
        jvm:
          uptime: 12.345
        duration: 1.25E7
  - name: java.util.logging
    line: |-
      Mar 04, 2025 5:06:07 PM org.example.Provider lookup
      WARNING: Vector module is not readable
    expect:
      timestamp: '2025-03-04T17:06:07.000Z'
      status: warn
      source: spark
      message: Vector module is not readable
      attributes:
        timestamp: 1741107967000
        logger:
          name: org.example.Provider
          method_name: lookup
        level: WARNING
  - name: unknown layout with an offset
    line: 2025-03-04 05:06:07,089 +0200 | main | ERROR | disk is full
    expect:
      timestamp: '2025-03-04T03:06:07.089Z'
      status: error
      source: spark
      message: '| main | ERROR | disk is full'
      attributes:
        level: ERROR
        timestamp: 1741057567089
  - name: zone name
    line: 2025-03-04 05:06:07.089 CET FATAL cannot start
    expect:
      timestamp: '2025-03-04T04:06:07.089Z'
      status: critical
      source: spark
      message: cannot start
      attributes:
        level: FATAL
        timestamp: 1741061167089
        severity: critical
  - name: no date
    line: 'WARNING: An illegal reflective access operation has occurred'
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      source: spark
      message: An illegal reflective access operation has occurred
      attributes:
        level: WARNING
  - name: milliseconds since the start
    line: 8500 [main] WARN org.example.Server - Slow start
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: warn
      source: spark
      message: Slow start
      attributes:
        jvm:
          uptime: 8.5
        logger:
          thread_name: main
          name: org.example.Server
        level: WARN
  - name: syslog prefix alone
    line: 'Mar  4 05:06:07 node1 start.sh[412]: Starting the service'
    expect:
      timestamp: '2025-03-04T05:06:07.000Z'
      status: info
      source: spark
      message: Starting the service
      attributes:
        syslog:
          timestamp: 1741064767000
          hostname: node1
          appname: start.sh
          procid: '412'
  - name: JSON behind a container prefix
    line: 2025-03-04T05:06:08.000000001Z stdout F {"instant":{"epochSecond":1741064767,"nanoOfSecond":89000000},"thread":"main","level":"ERROR","loggerName":"org.example.Server","message":"Failed","thrown":{"name":"java.io.IOException","message":"Broken pipe"}}
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: error
      source: spark
      message: Failed
      attributes:
        container:
          timestamp: '2025-03-04T05:06:08.000000001Z'
          stream: stdout
        instant:
          epochSecond: 1741064767
          nanoOfSecond: 89000000
        level: ERROR
        logger:
          name: org.example.Server
          thread_name: main
        error:
          kind: java.io.IOException
          message: Broken pipe
        timestamp: 1.741064767089E12
  - name: JSON joined with a line of text
    line: |-
      {"@timestamp":"2025-03-04T05:06:07.089Z","level":"WARN","logger_name":"org.example.Server","message":"Stopping"}
      Killed
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: spark
      message: Stopping
      attributes:
        '@timestamp': '2025-03-04T05:06:07.089Z'
        level: WARN
        following_lines: Killed
        logger:
          name: org.example.Server
  - name: uncaught exception
    line: "Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space\n\tat org.example.Server.main(Server.java:12)"
    expect:
      timestamp: '2025-07-02T12:00:00.000Z'
      status: error
      source: spark
      message: "Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space\n\tat org.example.Server.main(Server.java:12)"
      attributes:
        error:
          stack: "java.lang.OutOfMemoryError: Java heap space\n\tat org.example.Server.main(Server.java:12)"
          kind: java.lang.OutOfMemoryError
          message: Java heap space
        severity: error
  - name: exception after text
    line: "2025-03-04 05:06:07,089 WARN org.example.Server: Retrying after java.net.ConnectException: Connection refused\n\tat org.example.Client.open(Client.java:40)"
    expect:
      timestamp: '2025-03-04T05:06:07.089Z'
      status: warn
      source: spark
      message: "Retrying after java.net.ConnectException: Connection refused\n\tat org.example.Client.open(Client.java:40)"
      attributes:
        timestamp: 1741064767089
        level: WARN
        logger:
          name: org.example.Server
        error:
          stack: "java.net.ConnectException: Connection refused\n\tat org.example.Client.open(Client.java:40)"
          kind: java.net.ConnectException
          message: Connection refused
