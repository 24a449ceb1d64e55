# The Rust and Java tools are built with their wrappers.

add_executable(bench-opt-c c/Bench.c c/Build.c c/Conversion.c c/Cost.c c/DataFlow.c)
add_executable(bench-growth c/Growth.c)
add_executable(bench-import c/Import.c)
add_executable(bench-load c/LoadMany.c)
target_link_libraries(bench-opt-c PRIVATE mlir-graft)
target_link_libraries(bench-growth PRIVATE mlir-graft)
target_link_libraries(bench-import PRIVATE mlir-graft)
target_link_libraries(bench-load PRIVATE mlir-graft)

function(graft_run_tablegen output generator)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${GRAFT_LLVM_BIN}/mlir-tblgen ${generator} -I${GRAFT_LLVM_INCLUDE}
            ${CMAKE_CURRENT_SOURCE_DIR}/cpp/Bench.td -o ${output}
    DEPENDS cpp/Bench.td VERBATIM)
endfunction()
graft_run_tablegen(BenchDialect.h.inc -gen-dialect-decls)
graft_run_tablegen(BenchDialect.cpp.inc -gen-dialect-defs)
graft_run_tablegen(BenchInterfaces.h.inc -gen-op-interface-decls)
graft_run_tablegen(BenchInterfaces.cpp.inc -gen-op-interface-defs)
graft_run_tablegen(BenchOps.h.inc -gen-op-decls)
graft_run_tablegen(BenchOps.cpp.inc -gen-op-defs)

add_library(bench-cpp MODULE cpp/Bench.cpp cpp/Passes.cpp
            BenchDialect.h.inc BenchDialect.cpp.inc BenchInterfaces.h.inc BenchInterfaces.cpp.inc
            BenchOps.h.inc BenchOps.cpp.inc)
add_library(bench-harness MODULE Harness.cpp)
foreach(target bench-cpp bench-harness)
  target_include_directories(${target} SYSTEM PRIVATE
    ${GRAFT_LLVM_INCLUDE} ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(${target} PRIVATE -fno-exceptions)
  target_link_libraries(${target} PRIVATE graft-mlir)
endforeach()
# As in libMLIR.so, a call within the dialect goes straight to its target.
target_link_options(bench-cpp PRIVATE LINKER:-Bsymbolic-functions)
target_compile_options(bench-cpp PRIVATE -fno-semantic-interposition)

# Checks only that the dialects agree. It asserts nothing about time.
graft_add_test(bench-outputs c ${CMAKE_CURRENT_SOURCE_DIR}/run
               --languages c,irdl --ops 2000 --rounds 1)
