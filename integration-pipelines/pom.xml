<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.millrace</groupId>
    <artifactId>millrace</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>millrace-integration-pipelines</artifactId>
  <description>The library of read-only pipelines, and its loader</description>

  <dependencies>
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>millrace-rules-dsl</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>pipelines</directory>
        <targetPath>dev/millrace/integrations/pipelines</targetPath>
        <includes>
          <include>*.yaml</include>
        </includes>
        <excludes>
          <exclude>*.test.yaml</exclude>
        </excludes>
      </resource>
    </resources>
  </build>
</project>
