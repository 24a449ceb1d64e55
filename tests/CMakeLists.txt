find_program(GRAFT_PYTHON python3 REQUIRED)

# graft_add_test(NAME LABELS COMMAND...)
function(graft_add_test name labels)
  add_test(NAME ${name} COMMAND ${ARGN})
  list(JOIN GRAFT_LANGUAGES "," languages)
  # An uninstrumented MLIR never unpoisons what LLVM's inline allocators poison.
  set(environment
    ASAN_OPTIONS=allow_user_poisoning=0 LLVM_BIN=${GRAFT_LLVM_BIN}
    GRAFT_BUILD=${PROJECT_BINARY_DIR} GRAFT_LANGUAGES=${languages} PYTHONDONTWRITEBYTECODE=1
    PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support:${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    LABELS "${labels}" ENVIRONMENT "${environment}" TIMEOUT 3600)
endfunction()

# graft_add_python_test(NAME LABELS UNITTEST-NAME...)
function(graft_add_python_test name labels)
  graft_add_test(${name} "${labels}" ${GRAFT_PYTHON} -m unittest ${ARGN})
endfunction()

# What is beyond a limit must be refused without much memory or time. A sanitizer
# reserves more memory than any cap allows.
if(NOT GRAFT_SANITIZE)
  set(capped prlimit --data=2000000000 --cpu=300)
endif()

add_subdirectory(c)
add_subdirectory(conformance)
add_subdirectory(hardening)
add_subdirectory(tablegen)
add_subdirectory(tools)
if(NOT GRAFT_SANITIZE)
  add_subdirectory(abi)
  add_subdirectory(audit)
  add_subdirectory(differential)
  add_subdirectory(docs)
  add_subdirectory(install)
  add_subdirectory(lint)
  add_subdirectory(ods)
  add_subdirectory(release)
endif()
