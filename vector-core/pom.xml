<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gatun</groupId>
    <artifactId>gatun-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>gatun-vector-core</artifactId>
  <description>Native memory, types, columns, batches and SIMD kernels.</description>

  <properties>
    <kernel.templates>${project.basedir}/src/main/templates</kernel.templates>
    <kernel.sources>${project.build.directory}/generated-sources/templates</kernel.sources>
    <kernel.package>${kernel.sources}/dev/gatun/kernel</kernel.package>
  </properties>

  <dependencies>
    <dependency>
      <groupId>ch.randelshofer</groupId>
      <artifactId>fastdoubleparser</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>expand-templates</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <!-- Ant ignores case in attribute names, so @Type@ comes from "prefix". -->
                <macrodef name="variant">
                  <attribute name="family"/>
                  <attribute name="type"/>
                  <attribute name="prefix"/>
                  <attribute name="boxed"/>
                  <sequential>
                    <!-- Drops variants whose template is gone. -->
                    <delete>
                      <fileset dir="${kernel.package}" includes="@{prefix}*.java">
                        <present present="srconly" targetdir="${kernel.templates}">
                          <globmapper from="@{prefix}*.java" to="@{family}*.java.template"/>
                        </present>
                      </fileset>
                    </delete>
                    <copy todir="${kernel.package}" encoding="UTF-8" granularity="0">
                      <fileset dir="${kernel.templates}" erroronmissingdir="false"/>
                      <globmapper from="@{family}*.java.template" to="@{prefix}*.java"/>
                      <filterchain>
                        <replacestring from="@type@" to="@{type}"/>
                        <replacestring from="@Type@" to="@{prefix}"/>
                        <replacestring from="@Boxed@" to="@{boxed}"/>
                      </filterchain>
                    </copy>
                  </sequential>
                </macrodef>
                <mkdir dir="${kernel.package}"/>
                <variant family="Integer" type="byte" prefix="Byte" boxed="Byte"/>
                <variant family="Integer" type="short" prefix="Short" boxed="Short"/>
                <variant family="Integer" type="int" prefix="Int" boxed="Integer"/>
                <variant family="Integer" type="long" prefix="Long" boxed="Long"/>
                <variant family="Floating" type="float" prefix="Float" boxed="Float"/>
                <variant family="Floating" type="double" prefix="Double" boxed="Double"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>${kernel.sources}</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <arg>--add-modules=jdk.incubator.vector</arg>
            <arg>-Xlint:-incubating</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>species-128</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>species</groups>
              <argLine>${test.jvmFlags} -Dgatun.vectorBits=128</argLine>
              <reportNameSuffix>128-bit</reportNameSuffix>
            </configuration>
          </execution>
          <execution>
            <id>species-256</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>species</groups>
              <argLine>${test.jvmFlags} -Dgatun.vectorBits=256</argLine>
              <reportNameSuffix>256-bit</reportNameSuffix>
            </configuration>
          </execution>
          <execution>
            <id>species-512</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>species</groups>
              <argLine>${test.jvmFlags} -Dgatun.vectorBits=512</argLine>
              <reportNameSuffix>512-bit</reportNameSuffix>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
