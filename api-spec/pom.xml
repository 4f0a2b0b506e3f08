<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.millrace</groupId>
    <artifactId>millrace</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>millrace-api-spec</artifactId>
  <description>The OpenAPI document of the HTTP API, as the classpath resource /openapi.yaml</description>

  <build>
    <resources>
      <resource>
        <directory>.</directory>
        <includes>
          <include>openapi.yaml</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
