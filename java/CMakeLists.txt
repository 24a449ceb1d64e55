# The Java module. CMake generates the raw layer and builds the JNI library;
# Maven does the rest. Everything lands in this folder of the build tree, and
# the jar in maven/mlir-graft.jar.

find_package(Java 17 REQUIRED COMPONENTS Runtime Development)
find_program(GRAFT_JAVA_PYTHON python3 REQUIRED)
find_program(GRAFT_SWIG swig REQUIRED)
find_program(GRAFT_MAVEN mvn REQUIRED)
file(REAL_PATH ${Java_JAVAC_EXECUTABLE} javac)
cmake_path(GET javac PARENT_PATH jdk_bin)
cmake_path(GET jdk_bin PARENT_PATH JAVA_HOME)
find_package(JNI REQUIRED COMPONENTS JVM)

set(bindings ${PROJECT_SOURCE_DIR}/bindings/java)
set(include ${PROJECT_SOURCE_DIR}/capi/include)
set(output ${CMAKE_CURRENT_BINARY_DIR})
set(natives ${output}/natives/linux-${CMAKE_SYSTEM_PROCESSOR})
set(jar ${output}/maven/mlir-graft.jar)
set(maven ${CMAKE_COMMAND} -E env JAVA_HOME=${JAVA_HOME}
          ${GRAFT_MAVEN} --batch-mode --no-transfer-progress
          --file ${CMAKE_CURRENT_SOURCE_DIR}/pom.xml
          -Dgraft.output=${output} -Dgraft.llvm.bin=${GRAFT_LLVM_BIN}
          -Dgraft.rust=$<IF:$<BOOL:${GRAFT_BUILD_RUST}>,true,false>
          -Dmaven.compiler.failOnWarning=$<IF:$<BOOL:${GRAFT_WERROR}>,true,false>)

# SWIG does not follow #include, and must meet a typedef before its uses.
function(graft_list_header header)
  if(header IN_LIST headers)
    return()
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${include}/${header})
  file(STRINGS ${include}/${header} lines REGEX "^#include \"mlir-graft/")
  list(TRANSFORM lines REPLACE "^#include \"(.*)\"$" "\\1")
  foreach(included IN LISTS lines)
    graft_list_header(${included})
  endforeach()
  set(headers ${headers} ${header} PARENT_SCOPE)
endfunction()
graft_list_header(mlir-graft/Graft.h)
list(TRANSFORM headers REPLACE ".+" "%include \"\\0\"\n" OUTPUT_VARIABLE directives)
if(GRAFT_MLIR_MAJOR LESS 22)
  set(later ${PROJECT_SOURCE_DIR}/capi/src/Compat/LaterCApi.h)
  list(APPEND directives "%include \"${later}\"\n")
endif()
string(JOIN "" directives ${directives})
file(CONFIGURE OUTPUT Headers.i CONTENT "${directives}")
list(TRANSFORM headers PREPEND ${include}/)

set(generated ${output}/swig/mlir/graft/internal)
add_custom_command(
  OUTPUT Native.cpp ${generated}/Native.java
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${generated}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
  COMMAND ${GRAFT_SWIG} -c++ -java -noproxy -Werror -package mlir.graft.internal
          -I${output} -I${include} -I${GRAFT_LLVM_INCLUDE}
          -outdir ${generated} -o Native.cpp ${bindings}/Native.i
  DEPENDS ${bindings}/Native.i ${bindings}/Typemaps.i ${bindings}/Callbacks.h
          ${bindings}/Buffers.h ${bindings}/Shortcuts.h ${bindings}/Tables.h
          ${bindings}/Execution.h ${bindings}/Streams.h ${bindings}/Keepsakes.h
          ${output}/Headers.i ${headers}
  COMMENT "Generating the raw Java layer" VERBATIM)

set(models ${output}/models)
set(upcalls ${models}/mlir/graft/internal/Upcalls.java)
add_custom_command(
  OUTPUT ${upcalls} ${models}/ModelLimits.h
  COMMAND ${GRAFT_JAVA_PYTHON} -B ${bindings}/generate-models ${include} ${models}
  DEPENDS ${bindings}/generate-models ${PROJECT_SOURCE_DIR}/tests/support/api.py ${headers}
  COMMENT "Generating the Java classes of the models" VERBATIM)

# A target of its own, so that it can be built without the native libraries.
add_custom_target(mlir-graft-swig DEPENDS Native.cpp ${upcalls})

add_library(mlir-graft-jni MODULE ${output}/Native.cpp ${bindings}/Buffers.cpp ${bindings}/Streams.cpp
            ${bindings}/Callbacks.cpp ${bindings}/Execution.cpp
            ${bindings}/Jvm.cpp ${bindings}/Keepsakes.cpp ${bindings}/Tables.cpp)
add_dependencies(mlir-graft-jni mlir-graft-swig)
target_include_directories(mlir-graft-jni PRIVATE ${bindings} ${models})
if(later)
  target_compile_options(mlir-graft-jni PRIVATE -include ${later})
endif()
target_link_libraries(mlir-graft-jni PRIVATE mlir-graft MLIR-C JNI::JNI)
# now: if another class loader has brought an older library, loading fails, and no later call.
target_link_options(mlir-graft-jni PRIVATE LINKER:--no-undefined LINKER:-z,now)
set_target_properties(mlir-graft-jni PROPERTIES CXX_VISIBILITY_PRESET hidden)
set_source_files_properties(${output}/Native.cpp PROPERTIES
  COMPILE_OPTIONS "-w;-O1;-fno-strict-aliasing")

add_custom_command(
  OUTPUT ${natives}/libmlir-graft-jni.so
  COMMAND ${CMAKE_COMMAND} -E make_directory ${natives}
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_SONAME_FILE:mlir-graft>
          $<TARGET_FILE:MLIR-C> $<TARGET_FILE:mlir-graft-jni> ${natives}
  DEPENDS mlir-graft MLIR-C mlir-graft-jni
  COMMENT "Collecting the jar's native libraries" VERBATIM)

# What Libraries.java is to look for.
set(mlir_files)
foreach(library IN LISTS GRAFT_MLIR_SHARED)
  file(REAL_PATH ${library} library)
  cmake_path(GET library FILENAME name)
  list(PREPEND mlir_files ${name})
endforeach()
string(JOIN "\n" mlir_build ${GRAFT_MLIR_MAJOR} ${GRAFT_LLVM_LIB} ${mlir_files})
file(CONFIGURE OUTPUT ${natives}/mlir.txt CONTENT "@mlir_build@\n" @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/main/*.java)
add_custom_command(
  OUTPUT ${jar}
  # Not --quiet, which hides the compiler's warnings.
  COMMAND ${maven} -Dorg.slf4j.simpleLogger.defaultLogLevel=warn -Dmaven.test.skip package
  COMMAND ${CMAKE_COMMAND} -E touch ${jar}
  DEPENDS pom.xml ${sources} ${generated}/Native.java ${upcalls}
          ${natives}/libmlir-graft-jni.so ${natives}/mlir.txt
  COMMENT "Building mlir-graft.jar" VERBATIM)
add_custom_target(mlir-graft-java ALL DEPENDS ${jar})

if(NOT GRAFT_BUILD_TESTS)
  return()
endif()

# Builds the sources under `folder` into bin/<name>. One run on the WARM_UP
# arguments fills a class data archive, which shortens every later start. A
# BENCHMARK gets the optimising compiler, and is built only on request. The
# DIALECT of a TABLEGEN file becomes a CLASS in the package `generated`.
function(graft_add_java_program name main_class folder)
  cmake_parse_arguments(PARSE_ARGV 3 program BENCHMARK "TABLEGEN;DIALECT;CLASS" WARM_UP)
  set(jvm_flags "-XX:+UseSerialGC --enable-native-access=ALL-UNNAMED")
  if(NOT program_BENCHMARK)
    string(APPEND jvm_flags " -XX:TieredStopAtLevel=1")
    set(all ALL)
  endif()
  set(classes ${output}/${name})
  set(program_jar ${classes}.jar)
  set(archive ${classes}.jsa)
  set(launcher ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name})
  configure_file(launcher.in ${launcher} @ONLY FILE_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS ${folder}/*.java)
  if(program_TABLEGEN)
    set(typed ${classes}-typed)
    # A step of its own, so that an edit to the program does not repeat it.
    set(typed_source ${typed}/generated/${program_CLASS}.java)
    add_custom_command(
      OUTPUT ${typed_source}
      COMMAND ${CMAKE_COMMAND} -E rm -rf ${typed}
      COMMAND ${Java_JAVA_EXECUTABLE} -cp ${jar} mlir.graft.codegen.Main --package=generated
              --output=${typed} --td=${program_TABLEGEN}
              --class=${program_DIALECT}=${program_CLASS}
      DEPENDS mlir-graft-java ${jar} ${program_TABLEGEN} VERBATIM)
    list(APPEND program_sources ${typed_source})
  endif()
  add_custom_command(
    OUTPUT ${program_jar}
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes} ${archive}
    COMMAND ${Java_JAVAC_EXECUTABLE} --release 17 -encoding UTF-8 -cp ${jar} -d ${classes}
            ${program_sources}
    COMMAND ${Java_JAR_EXECUTABLE} --create --file ${program_jar} -C ${classes} .
    COMMAND ${CMAKE_COMMAND} -E env GRAFT_JAVA_ARCHIVE=-XX:ArchiveClassesAtExit=${archive}
            ${launcher} ${program_WARM_UP} > ${classes}.log
    DEPENDS mlir-graft-java ${jar} ${program_sources} ${launcher}
    COMMENT "Building ${name}" VERBATIM)
  add_custom_target(${name} ${all} DEPENDS ${program_jar})
endfunction()

set(twin ${PROJECT_SOURCE_DIR}/tests/conformance/twin/java)
graft_add_java_program(twin-opt-java twin.TwinOpt ${twin}
                       WARM_UP ${twin}/warm-up.mlir --inline --cse)
graft_add_java_program(twin-lsp-java twin.TwinLsp ${twin} WARM_UP --version)
graft_add_java_program(example-java calc.Main ${PROJECT_SOURCE_DIR}/examples/java
                       WARM_UP ${PROJECT_SOURCE_DIR}/examples/program.mlir)
set(bits ${PROJECT_SOURCE_DIR}/examples/tablegen)
graft_add_java_program(bits-opt-java bits.BitsOpt ${bits}/java
                       WARM_UP ${bits}/Bits.td ${bits}/valid.mlir --canonicalize --count-cycles)
set(inspector ${PROJECT_SOURCE_DIR}/examples/inspector)
graft_add_java_program(inspector inspector.Main ${inspector}/src/main/java/inspector
                       WARM_UP ${inspector}/sample.mlir)
set(query ${PROJECT_SOURCE_DIR}/examples/query-compiler)
graft_add_java_program(query-compiler query.Main ${query}/src
                       TABLEGEN ${query}/Sql.td DIALECT sql CLASS Sql WARM_UP ${query}/Sql.td)
set(benchmarks ${PROJECT_SOURCE_DIR}/benchmarks/java)
graft_add_java_program(bench-opt-java bench.Bench ${benchmarks}/bench BENCHMARK
                       TABLEGEN ${PROJECT_SOURCE_DIR}/benchmarks/cpp/Bench.td
                       DIALECT bench CLASS BenchOps WARM_UP --version)
graft_add_java_program(bench-tensor-java tensor.Tensor ${benchmarks}/tensor
                       BENCHMARK WARM_UP dense 4000)
graft_add_java_program(bench-call-java call.Call ${benchmarks}/call BENCHMARK WARM_UP 0)
# So that one target builds all of the benchmark's Java.
add_dependencies(bench-opt-java bench-call-java bench-tensor-java)

add_test(NAME java COMMAND ${maven} test)
# The suite's own run of this test is a tenth as long.
add_test(NAME java-random
         COMMAND ${maven} -Dtest=RandomEditsTest -Dgraft.random.edits=100000 test)
add_test(NAME java-stock-dialects
         COMMAND ${maven} -Dtest=EveryStockDialectTest -Dgraft.groups.skip=none test)
add_test(NAME java-long-text COMMAND ${maven} -Dtest=PrintingTest -Dgraft.groups.skip=none test)
set(slow java-long-text java-random java-stock-dialects java-soak)

# The newest JDK that the machine has, if that is not the one that builds.
set(newest ${Java_VERSION_MAJOR})
file(GLOB releases /usr/lib/jvm/*/release)
foreach(release IN LISTS releases)
  cmake_path(GET release PARENT_PATH home)
  file(STRINGS ${release} version REGEX "^JAVA_VERSION=")
  if(version MATCHES "[0-9]+" AND CMAKE_MATCH_0 GREATER newest AND EXISTS ${home}/bin/javac)
    set(newest ${CMAKE_MATCH_0})
    set(on_newest -Djvm=${home}/bin/java)
  endif()
endforeach()
if(on_newest)
  add_test(NAME java-newest-jdk COMMAND ${maven} ${on_newest} test)
  list(APPEND slow java-newest-jdk)
endif()
add_test(NAME java-soak COMMAND ${maven} ${on_newest} -Dtest=SoakTest -Dgraft.groups.skip=none test)

set_tests_properties(java PROPERTIES LABELS java)
set_tests_properties(${slow} PROPERTIES LABELS "java;slow")
set_tests_properties(java ${slow} PROPERTIES RESOURCE_LOCK maven-output
  FAIL_REGULAR_EXPRESSION "in native method;JNI local refs;handler modified")

set(query_compiler ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/query-compiler ${query}/Sql.td)
add_test(NAME query-compiler COMMAND ${query_compiler} --check 40)
add_test(NAME query-compiler-sample
         COMMAND ${PROJECT_SOURCE_DIR}/tests/expect-output ${query}/sample.expected ${query_compiler})
add_test(NAME query-compiler-random COMMAND ${query_compiler} --check 500)
set_tests_properties(query-compiler query-compiler-sample PROPERTIES LABELS java)
set_tests_properties(query-compiler-random PROPERTIES LABELS "java;slow")

add_test(NAME java-install
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/src/test/check-install ${output})
add_test(NAME java-compatibility COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/src/test/check-compatibility-guard)
set_tests_properties(java-install PROPERTIES LABELS "install;slow")
set_tests_properties(java-compatibility PROPERTIES LABELS "abi;slow")
set_tests_properties(java-install java-compatibility PROPERTIES ENVIRONMENT JAVA_HOME=${JAVA_HOME})
# It may write the jar again, which the other tests run from.
set_tests_properties(java-install PROPERTIES RUN_SERIAL ON)

add_test(NAME java-spotless COMMAND ${maven} spotless:check)
set_tests_properties(java-spotless PROPERTIES LABELS lint)
