<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>mlir.graft</groupId>
  <artifactId>mlir-graft</artifactId>
  <version>0.2.0</version>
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
    <!-- Whether the build has the Rust plugin that one test loads. -->
    <graft.rust>true</graft.rust>
    <!-- The generator needs the native libraries. Without it, the jar lacks the dialects. -->
    <graft.generate.skip>false</graft.generate.skip>
    <graft.generator>${project.build.directory}/generator</graft.generator>
    <graft.generated>${project.build.directory}/typed</graft.generated>
    <!-- CTest runs these on their own. -->
    <graft.groups.skip>slow</graft.groups.skip>
    <maven.test.skip>false</maven.test.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
      <optional>true</optional>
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
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <!-- requireFilesExist finds no file whose path has "..", as the default does. -->
                <evaluateBeanshell>
                  <condition>new java.io.File("${graft.output}/models").exists() @and new java.io.File("${graft.output}/swig").exists()</condition>
                  <message>CMake comes first: cmake -B build &amp;&amp; cmake --build build</message>
                </evaluateBeanshell>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.0</version>
        <executions>
          <execution>
            <id>generated</id>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>${graft.output}/models</source>
                <source>${graft.output}/swig</source>
                <source>${graft.generated}/main</source>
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
                <source>${graft.generated}/test</source>
                <source>${graft.root}/benchmarks/java</source>
                <source>${graft.root}/examples/inspector/src/main/java/inspector</source>
                <source>${graft.root}/examples/java</source>
                <source>${graft.root}/examples/query-compiler/src</source>
                <source>${graft.root}/examples/tablegen/java</source>
                <source>${graft.root}/examples/typed-java/src/main/java/calc</source>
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
            <arg>-Xplugin:ErrorProne -Xep:InlineMeSuggester:OFF -XepExcludedPaths:.*/((models|swig)/mlir/graft/internal|maven/typed)/.*</arg>
          </compilerArgs>
          <annotationProcessorPaths>
            <path>
              <groupId>com.google.errorprone</groupId>
              <artifactId>error_prone_core</artifactId>
              <version>2.42.0</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-Xdoclint:all/protected</arg>
                <arg>-Xdoclint/package:-mlir.graft.internal</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <!-- A quick first compilation, which gives the generator. The goal `compile` would
                 take its output for the project's artifact. -->
            <id>generator</id>
            <phase>process-resources</phase>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <skip>${graft.generate.skip}</skip>
              <outputDirectory>${graft.generator}</outputDirectory>
              <compileSourceRoots>
                <!-- All but module-info.java. -->
                <root>${project.build.sourceDirectory}/mlir</root>
                <root>${graft.output}/models</root>
                <root>${graft.output}/swig</root>
              </compileSourceRoots>
              <proc>none</proc>
              <compilerArgs combine.self="override"/>
              <annotationProcessorPaths combine.self="override"/>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <arguments>
            <argument>-XX:TieredStopAtLevel=1</argument>
            <argument>--enable-native-access=ALL-UNNAMED</argument>
            <argument>-Dmlir.graft.mlir.path=${graft.llvm.bin}/../lib</argument>
            <!-- The second folder has the native libraries. -->
            <argument>--class-path=${graft.generator}:${project.build.outputDirectory}</argument>
            <argument>mlir.graft.codegen.Main</argument>
          </arguments>
        </configuration>
        <executions>
          <execution>
            <!-- StockDialects lists these too. -->
            <id>dialects</id>
            <phase>process-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${graft.generate.skip}</skip>
              <arguments combine.children="append">
                <argument>--package=mlir.graft.dialects</argument>
                <argument>--output=${graft.generated}/main</argument>
                <argument>--stock=arith,builtin,cf,func,index,llvm,math,memref,scf,tensor,ub,vector</argument>
              </arguments>
            </configuration>
          </execution>
          <execution>
            <id>test-dialects</id>
            <phase>generate-test-sources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${maven.test.skip}</skip>
              <arguments combine.children="append">
                <argument>--package=generated</argument>
                <argument>--output=${graft.generated}/test</argument>
                <argument>--td=${graft.root}/benchmarks/cpp/Bench.td</argument>
                <argument>--td=${graft.root}/examples/query-compiler/Sql.td</argument>
                <argument>--td=${graft.root}/examples/typed-java/src/main/tablegen/Calc.td</argument>
                <argument>--td=${project.basedir}/src/test/resources/mlir/graft/Shapes.td</argument>
                <argument>--class=bench=BenchOps</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.3</version>
        <configuration>
          <!-- CTest fails the suite on the warnings that this prints. -->
          <argLine>
            -Xcheck:jni -XX:+DisplayVMOutputToStderr --enable-native-access=ALL-UNNAMED
            -XX:ErrorFile="${project.build.directory}/crash.log"
          </argLine>
          <!-- Java reads file names in the encoding of the locale. -->
          <environmentVariables>
            <LC_ALL>C.UTF-8</LC_ALL>
          </environmentVariables>
          <excludedGroups>${graft.groups.skip}</excludedGroups>
          <failIfNoTests>true</failIfNoTests>
          <useModulePath>false</useModulePath>
          <systemPropertyVariables>
            <graft.root>${graft.root}</graft.root>
            <graft.llvm.bin>${graft.llvm.bin}</graft.llvm.bin>
            <graft.plugin>${graft.output}/../lib/libtwin-plugin-c.so</graft.plugin>
            <graft.plugins>${graft.output}/../lib</graft.plugins>
            <graft.rust>${graft.rust}</graft.rust>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
      </plugin>
      <!-- These two run after `package`, which is as far as CMake goes. -->
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
        <version>3.3.1</version>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>jar-no-fork</goal>
            </goals>
            <configuration>
              <excludeResources>true</excludeResources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <version>3.11.2</version>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <!-- The compiler checks what is missing. Javadoc 17 would also want comments on
                   the implicit fields of a serializable record. -->
              <doclint>all,-missing</doclint>
              <detectOfflineLinks>false</detectOfflineLinks>
              <failOnWarnings>${maven.compiler.failOnWarning}</failOnWarnings>
              <excludePackageNames>mlir.graft.internal</excludePackageNames>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.1.4</version>
      </plugin>
      <plugin>
        <!-- bindings/java/check-compatible runs it. -->
        <groupId>com.github.siom79.japicmp</groupId>
        <artifactId>japicmp-maven-plugin</artifactId>
        <version>0.25.0</version>
        <configuration>
          <oldVersion>
            <file>
              <path>${graft.output}/old.jar</path>
            </file>
          </oldVersion>
          <newVersion>
            <file>
              <path>${graft.output}/new.jar</path>
            </file>
          </newVersion>
          <parameter>
            <excludes>
              <exclude>mlir.graft.internal</exclude>
            </excludes>
            <!-- mlir.graft.Secrets implements an interface of the excluded package. -->
            <ignoreMissingClassesByRegularExpressions>
              <expression>mlir\.graft\.internal\..*</expression>
            </ignoreMissingClassesByRegularExpressions>
            <onlyModified>true</onlyModified>
            <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
            <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
          </parameter>
        </configuration>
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
              <include>examples/inspector/src/**/*.java</include>
              <include>examples/java/**/*.java</include>
              <include>examples/query-compiler/src/**/*.java</include>
              <include>examples/tablegen/java/**/*.java</include>
              <include>examples/typed-java/src/**/*.java</include>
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
