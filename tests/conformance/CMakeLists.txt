file(GLOB twin_sources CONFIGURE_DEPENDS twin/c/*.c)
list(FILTER twin_sources EXCLUDE REGEX "/(Tool|Plugin)\\.c$")
add_library(twin OBJECT ${twin_sources})
target_include_directories(twin PUBLIC twin/c)
target_link_libraries(twin PUBLIC mlir-graft)

add_executable(twin-opt-c twin/c/Tool.c)
target_compile_definitions(twin-opt-c PRIVATE TWIN_MAIN=graftOptMain)
add_executable(twin-lsp-c twin/c/Tool.c)
target_compile_definitions(twin-lsp-c PRIVATE TWIN_MAIN=graftLanguageServerMain)
add_library(twin-plugin-c MODULE twin/c/Plugin.c)
foreach(target twin-opt-c twin-lsp-c twin-plugin-c)
  target_link_libraries(${target} PRIVATE twin)
endforeach()

function(graft_add_conformance_test name runner)
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${runner} ${ARGN})
  set_tests_properties(${name} PROPERTIES
    LABELS conformance ENVIRONMENT LLVM_BIN=${GRAFT_LLVM_BIN} PROCESSORS 2)
endfunction()

file(GLOB cases CONFIGURE_DEPENDS cases/*.mlir)
add_custom_command(
  OUTPUT random.mlir COMMAND ${GRAFT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/random-cases random.mlir
  DEPENDS random-cases VERBATIM)
add_custom_target(random-cases ALL DEPENDS random.mlir)
list(APPEND cases ${CMAKE_CURRENT_BINARY_DIR}/random.mlir)

function(graft_check_tool name tool)
  graft_add_conformance_test(conformance-${name} check -v --bytecode ${tool} ${cases})
  graft_add_conformance_test(fuzz-calls-${name} fuzz-calls -v ${tool} --count 30)
endfunction()

foreach(language IN LISTS GRAFT_LANGUAGES)
  graft_check_tool(${language} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/twin-opt-${language})
  graft_add_conformance_test(propagation-${language} check-propagation
                             ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/twin-opt-${language} ${cases})
  # Stock mlir-opt has no sanitizer runtime for a plugin to use.
  if(NOT language STREQUAL java AND NOT GRAFT_SANITIZE)
    set(plugin ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libtwin-plugin-${language}.so)
    graft_check_tool(plugin-${language}
                     "${GRAFT_LLVM_BIN}/mlir-opt '--load-dialect-plugin=${plugin}'")
  endif()
endforeach()
