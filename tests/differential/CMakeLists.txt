file(GLOB dialect_sources CONFIGURE_DEPENDS dialect/*.c)
add_executable(differential-opt Optimiser.c ${dialect_sources})
target_link_libraries(differential-opt PRIVATE mlir-graft)
add_library(differential-runtime MODULE Runtime.c)

set(check ${CMAKE_CURRENT_SOURCE_DIR}/check-facts
  $<TARGET_FILE:differential-opt> $<TARGET_FILE:differential-runtime> --jobs 2)
graft_add_test(differential conformance ${check} --count 300)
graft_add_test(differential-long slow ${check} --first-seed 300 --count 6000)
set_tests_properties(differential differential-long PROPERTIES PROCESSORS 2)
