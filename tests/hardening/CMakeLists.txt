file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/capi/include/*.h)
add_custom_command(
  OUTPUT Misuse.inc
  COMMAND ${GRAFT_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/generate-misuse Misuse.inc
  DEPENDS generate-misuse ../support/api.py ${headers} VERBATIM)
add_executable(misuse Misuse.c Misuse.inc)
target_include_directories(misuse PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(misuse PRIVATE -O0 -Wno-missing-braces)
target_link_libraries(misuse PRIVATE test-harness)
graft_add_test(misuse c misuse)

get_target_property(twin_sources twin SOURCES)
add_executable(twin-faults Faults.c ${twin_sources})
target_include_directories(twin-faults PRIVATE ../conformance/twin/c)
target_compile_definitions(twin-faults PRIVATE TWIN_WATCHED)
target_link_libraries(twin-faults PRIVATE mlir-graft)
graft_add_python_test(faults c test_faults)

if(GRAFT_SANITIZE)
  foreach(subject Format Bytecode)
    string(TOLOWER fuzz-${subject} name)
    add_executable(${name} Fuzz${subject}.c)
    target_link_libraries(${name} PRIVATE mlir-graft -fsanitize=fuzzer)
  endforeach()
  # New inputs go to the first folder.
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/corpus)
  set(corpus corpus ${CMAKE_CURRENT_SOURCE_DIR}/formats)
  graft_add_test(fuzz-format c fuzz-format -seed=1 -runs=10000 ${corpus})
  graft_add_test(fuzz-bytecode c fuzz-bytecode -seed=1 -runs=5000 -max_len=16)
  return()
endif()

# Everything with the label `c`, in a build of its own with ASan and UBSan.
graft_add_test(sanitizers "c;sanitize" ${CMAKE_CTEST_COMMAND}
  --build-and-test ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/sanitize
  --build-generator ${CMAKE_GENERATOR} --build-noclean
  --build-options -DGRAFT_SANITIZE=ON -DGRAFT_BUILD_RUST=OFF -DGRAFT_BUILD_JAVA=OFF
                  -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-gline-tables-only
                  -DCMAKE_C_FLAGS_DEBUG=-gline-tables-only
  --test-command ${CMAKE_CTEST_COMMAND} --output-on-failure --label-regex ^c$ --parallel 2)
set_tests_properties(sanitizers PROPERTIES PROCESSORS 2)
