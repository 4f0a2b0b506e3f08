<?xml version="1.0" encoding="UTF-8"?>
<!-- For commands that run without the service, which has the setting `logging`. -->
<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%-5level [%d{ISO8601,UTC}] %message%n</pattern>
    </encoder>
  </appender>
  <logger name="dev.millrace" level="INFO"/>
  <logger name="org.apache.kafka" level="ERROR"/>
  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
