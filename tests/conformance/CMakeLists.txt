file(GLOB twin_sources CONFIGURE_DEPENDS twin/c/*.c)
list(FILTER twin_sources EXCLUDE REGEX "/Opt\\.c$")
add_library(twin OBJECT ${twin_sources})
target_include_directories(twin PUBLIC twin/c)
target_link_libraries(twin PUBLIC mlir-graft)

add_executable(twin-opt-c twin/c/Opt.c)
target_link_libraries(twin-opt-c PRIVATE twin)

function(graft_add_conformance_test name runner)
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${runner} ${ARGN})
  set_tests_properties(${name} PROPERTIES
    LABELS conformance ENVIRONMENT LLVM_BIN=${GRAFT_LLVM_BIN} PROCESSORS 2)
endfunction()

file(GLOB cases CONFIGURE_DEPENDS cases/*.mlir)
foreach(language IN LISTS GRAFT_LANGUAGES)
  set(tool ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/twin-opt-${language})
  graft_add_conformance_test(conformance-${language} check -v --bytecode ${tool} ${cases})
  graft_add_conformance_test(fuzz-calls-${language} fuzz-calls -v ${tool} --count 40)
endforeach()
