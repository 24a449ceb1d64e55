foreach(linter clang-format clang-tidy shellcheck ruff mypy)
  graft_add_test(${linter} lint ${CMAKE_CURRENT_SOURCE_DIR}/run ${linter})
endforeach()
set_tests_properties(clang-tidy PROPERTIES PROCESSORS 2)
