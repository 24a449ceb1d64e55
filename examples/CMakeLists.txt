add_executable(example-c c/Calc.c c/Main.c)
target_link_libraries(example-c PRIVATE mlir-graft)

# The Rust and Java examples are built with their wrappers.
foreach(language IN LISTS GRAFT_LANGUAGES)
  add_test(NAME example-${language}
           COMMAND ${PROJECT_SOURCE_DIR}/tests/expect-output ${CMAKE_CURRENT_SOURCE_DIR}/program.expected
                   ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/example-${language}
                   ${CMAKE_CURRENT_SOURCE_DIR}/program.mlir)
  set_tests_properties(example-${language} PROPERTIES LABELS ${language})
endforeach()

if(NOT GRAFT_SANITIZE)
  add_subdirectory(tablegen)
endif()
