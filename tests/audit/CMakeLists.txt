foreach(audit audit-passes audit-transforms)
  graft_add_test(${audit} conformance ${CMAKE_CURRENT_SOURCE_DIR}/${audit}
                 $<TARGET_FILE:twin-opt-c>)
  set_tests_properties(${audit} PROPERTIES PROCESSORS 2)
endforeach()
