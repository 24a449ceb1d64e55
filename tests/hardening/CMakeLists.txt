add_subdirectory(misuse)

get_target_property(twin_sources twin SOURCES)
add_executable(twin-faults Faults.c ${twin_sources})
target_include_directories(twin-faults PRIVATE ../conformance/twin/c)
target_compile_definitions(twin-faults PRIVATE TWIN_WATCHED)
target_link_libraries(twin-faults PRIVATE mlir-graft)
graft_add_python_test(faults c test_faults)

add_executable(kind-faults KindFaults.c ../c/Storing.c)
target_link_libraries(kind-faults PRIVATE test-harness)
graft_add_test(kind-faults c kind-faults)

if(GRAFT_SANITIZE STREQUAL thread)
  return()
elseif(GRAFT_SANITIZE)
  foreach(subject Format Bytecode)
    string(TOLOWER fuzz-${subject} name)
    add_executable(${name} Fuzz${subject}.c)
    target_link_libraries(${name} PRIVATE mlir-graft -fsanitize=fuzzer)
  endforeach()
  # New inputs go to the first folder.
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/corpus)
  set(corpus corpus ${CMAKE_CURRENT_SOURCE_DIR}/formats)
  graft_add_test(fuzz-format c fuzz-format -seed=1 -runs=10000
                 -dict=${CMAKE_CURRENT_SOURCE_DIR}/formats.dict ${corpus})
  graft_add_test(fuzz-bytecode c fuzz-bytecode -seed=1 -runs=5000 -max_len=64 -len_control=0)
  return()
endif()

# Runs the command that follows in a build of its own, in `folder`.
function(graft_add_sanitized_test name labels folder sanitizer target)
  graft_add_test(${name} "${labels}" ${CMAKE_CTEST_COMMAND}
    --build-and-test ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/${folder}
    --build-generator ${CMAKE_GENERATOR} --build-noclean --build-target ${target}
    --build-options -DGRAFT_SANITIZE=${sanitizer} -DGRAFT_BUILD_RUST=OFF -DGRAFT_BUILD_JAVA=OFF
                    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-gline-tables-only
                    -DCMAKE_C_FLAGS_DEBUG=-gline-tables-only
    --test-command ${ARGN})
  set_tests_properties(${name} PROPERTIES PROCESSORS 2)
endfunction()

graft_add_sanitized_test(sanitizers "c;sanitize;slow" sanitize address all
  ${CMAKE_CTEST_COMMAND} --output-on-failure --label-regex ^c$ --parallel 2)
# TSan cannot see MLIR's own atomics, so this is for threads with a context each.
graft_add_sanitized_test(thread-sanitizer "c;sanitize;slow" sanitize-threads thread c-suite
  ${CMAKE_COMMAND} -E env TSAN_OPTIONS=ignore_noninstrumented_modules=1
  bin/c-suite threadsShareOneDefinition)
