# What worked with the last release still works.

foreach(language IN LISTS GRAFT_LANGUAGES)
  graft_add_python_test(release-${language} "abi;${language}" test_${language})
endforeach()
graft_add_python_test(release-history abi test_history)

set_property(TEST release-c APPEND PROPERTY ENVIRONMENT CC=${CMAKE_C_COMPILER})
if(GRAFT_BUILD_RUST)
  set_tests_properties(release-rust PROPERTIES RESOURCE_LOCK cargo)
endif()
