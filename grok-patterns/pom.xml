<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.millrace</groupId>
    <artifactId>millrace</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>millrace-grok-patterns</artifactId>
  <description>Grok syntax, matchers and filters, the values they yield, and the matching engine</description>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>${jackson.version}</version>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
      <version>3.2.3</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.11.1</version>
    </dependency>
    <dependency>
      <groupId>org.jruby.joni</groupId>
      <artifactId>joni</artifactId>
      <version>2.2.10</version>
    </dependency>
    <dependency>
      <groupId>com.github.ua-parser</groupId>
      <artifactId>uap-java</artifactId>
      <version>1.6.1</version>
    </dependency>
  </dependencies>

  <profiles>
    <!-- mvn -Pfuzz -pl grok-patterns test-compile exec:exec -Dfuzz.target=... -Dfuzz.seconds=... -->
    <profile>
      <id>fuzz</id>
      <properties>
        <fuzz.target>dev.millrace.grok.fuzz.ValueParsersFuzzer</fuzz.target>
        <fuzz.seconds>60</fuzz.seconds>
      </properties>
      <dependencies>
        <dependency>
          <groupId>com.code-intelligence</groupId>
          <artifactId>jazzer</artifactId>
          <version>0.30.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <classpathScope>test</classpathScope>
              <workingDirectory>${project.build.directory}</workingDirectory>
              <arguments>
                <argument>-XX:+UseSerialGC</argument>
                <argument>-classpath</argument>
                <classpath/>
                <argument>com.code_intelligence.jazzer.Jazzer</argument>
                <argument>--target_class=${fuzz.target}</argument>
                <argument>--instrumentation_includes=dev.millrace.**</argument>
                <!-- Rules hold regexes by design. -->
                <argument>--disabled_hooks=com.code_intelligence.jazzer.sanitizers.RegexInjection</argument>
                <argument>-dict=${project.basedir}/src/test/resources/fuzz.dict</argument>
                <argument>-max_total_time=${fuzz.seconds}</argument>
                <argument>-timeout=5</argument>
              </arguments>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
