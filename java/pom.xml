<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>mlir.graft</groupId>
  <artifactId>mlir-graft</artifactId>
  <version>0.1.0</version>
  <name>mlir-graft</name>
  <description>Define MLIR ops, attach interface models and query them, from Java.</description>
  <licenses>
    <license>
      <name>Apache-2.0 WITH LLVM-exception</name>
    </license>
  </licenses>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <graft.root>${project.basedir}/..</graft.root>
    <!-- Where CMake has put SWIG's output and the native libraries. -->
    <graft.output>${graft.root}/build/java</graft.output>
    <!-- The tests run mlir-opt from here. -->
    <graft.llvm.bin>/usr/lib/llvm-22/bin</graft.llvm.bin>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.13.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <directory>${graft.output}/maven</directory>
    <finalName>mlir-graft</finalName>
    <resources>
      <resource>
        <directory>${graft.output}/natives</directory>
        <targetPath>mlir/graft/internal</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.0</version>
        <executions>
          <execution>
            <id>swig</id>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>${graft.output}/swig</source>
              </sources>
            </configuration>
          </execution>
          <execution>
            <!-- So that Error Prone sees these too. -->
            <id>programs</id>
            <goals>
              <goal>add-test-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>${graft.root}/benchmarks/java</source>
                <source>${graft.root}/examples/java</source>
                <source>${graft.root}/tests/conformance/twin/java</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.0</version>
        <configuration>
          <!-- For the tests, which use more of the JDK than the module does. -->
          <useModulePath>false</useModulePath>
          <compilerArgs>
            <arg>-Xlint:all,-processing</arg>
            <arg>-XDcompilePolicy=simple</arg>
            <arg>--should-stop=ifError=FLOW</arg>
            <arg>-Xplugin:ErrorProne -XepExcludedPaths:.*/swig/mlir/graft/internal/.*</arg>
          </compilerArgs>
          <annotationProcessorPaths>
            <path>
              <groupId>com.google.errorprone</groupId>
              <artifactId>error_prone_core</artifactId>
              <version>2.42.0</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.3</version>
        <configuration>
          <!-- CTest fails the suite on the warnings that this prints. -->
          <argLine>
            -Xcheck:jni -XX:+DisplayVMOutputToStderr
            -XX:ErrorFile="${project.build.directory}/crash.log"
          </argLine>
          <failIfNoTests>true</failIfNoTests>
          <useModulePath>false</useModulePath>
          <systemPropertyVariables>
            <graft.root>${graft.root}</graft.root>
            <graft.llvm.bin>${graft.llvm.bin}</graft.llvm.bin>
            <graft.plugin>${graft.output}/../lib/libtwin-plugin-c.so</graft.plugin>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>2.46.1</version>
        <configuration>
          <baseDir>${graft.root}</baseDir>
          <upToDateChecking>
            <enabled>false</enabled>
          </upToDateChecking>
          <java>
            <includes>
              <include>java/src/**/*.java</include>
              <include>benchmarks/java/**/*.java</include>
              <include>examples/java/**/*.java</include>
              <include>tests/conformance/twin/java/**/*.java</include>
            </includes>
            <googleJavaFormat>
              <version>1.28.0</version>
            </googleJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
