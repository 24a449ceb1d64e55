graft_add_test(audit-passes conformance ${CMAKE_CURRENT_SOURCE_DIR}/audit-passes
               $<TARGET_FILE:twin-opt-c>)
set_tests_properties(audit-passes PROPERTIES PROCESSORS 2)
