# graft_add_test(NAME LABELS COMMAND...)
function(graft_add_test name labels)
  add_test(NAME ${name} COMMAND ${ARGN})
  # An uninstrumented MLIR never unpoisons what LLVM's inline allocators poison.
  set(environment
    ASAN_OPTIONS=allow_user_poisoning=0 LLVM_BIN=${GRAFT_LLVM_BIN}
    GRAFT_BUILD=${PROJECT_BINARY_DIR} PYTHONDONTWRITEBYTECODE=1)
  set_tests_properties(${name} PROPERTIES LABELS "${labels}" ENVIRONMENT "${environment}")
endfunction()

add_subdirectory(c)
add_subdirectory(conformance)
add_subdirectory(tools)
