file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/capi/include/*.h)
file(GLOB modules CONFIGURE_DEPENDS *.py)
add_custom_command(
  OUTPUT Cases.c
  COMMAND ${GRAFT_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/generate Cases.c
  DEPENDS generate ${modules} ../../support/api.py ${headers} VERBATIM)

add_library(misuse-plugin SHARED Plugin.c)
target_link_libraries(misuse-plugin PRIVATE mlir-graft)

file(GLOB scenes CONFIGURE_DEPENDS *Scenes.c)
add_executable(misuse Arguments.c Cases.c CodeArguments.c Runner.c ${scenes})
target_include_directories(misuse PRIVATE .)
target_compile_definitions(misuse PRIVATE _POSIX_C_SOURCE=200809L)
target_compile_options(misuse PRIVATE -O0)
target_link_libraries(misuse PRIVATE test-harness misuse-plugin)
add_dependencies(misuse sample-plugin)
graft_add_test(misuse c ${capped} $<TARGET_FILE:misuse>)
graft_add_python_test(misuse-generator c test_generator)
