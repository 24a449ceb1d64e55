find_package(Threads REQUIRED)

add_library(test-harness OBJECT Test.c)
target_include_directories(test-harness PUBLIC .)
target_link_libraries(test-harness PUBLIC mlir-graft Threads::Threads)
target_compile_definitions(test-harness PUBLIC
  LLVM_BIN="${GRAFT_LLVM_BIN}"
  FROZEN="${CMAKE_CURRENT_SOURCE_DIR}/frozen"
  LIBRARIES="${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")

add_library(test-cpp-dialect STATIC CppDialect.cpp)
target_link_libraries(test-cpp-dialect PRIVATE mlir-graft graft-mlir)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(Test|Calls)\\.c$")
# These need no C++, so that `portable` can run them with another MLIR.
add_library(c-tests OBJECT ${sources})
target_link_libraries(c-tests PUBLIC test-harness)
add_executable(c-suite-portable)
target_link_libraries(c-suite-portable PRIVATE c-tests test-harness)
add_executable(c-suite Calls.c LastAnswer.cpp StockNames.cpp)
target_include_directories(c-suite PRIVATE ${PROJECT_SOURCE_DIR}/capi/src)
target_link_libraries(c-suite PRIVATE c-tests test-harness test-cpp-dialect graft-mlir)
add_dependencies(c-tests sample-plugin foreign-plugin)
graft_add_test(c-suite c ${capped} $<TARGET_FILE:c-suite>)
