add_executable(ods-driver Driver.cpp Directives.c)
target_link_libraries(ods-driver PRIVATE mlir-graft graft-mlir)
# The plugins call the directives.
set_target_properties(ods-driver PROPERTIES ENABLE_EXPORTS ON C_VISIBILITY_PRESET default)

set(compare ${CMAKE_CURRENT_SOURCE_DIR}/compare $<TARGET_FILE:ods-driver>)
graft_add_test(round-trip c ${compare} --count 3000)
graft_add_test(round-trip-long slow ${compare} --first-seed 100 --count 40000)
graft_add_test(ods conformance ${compare} --with-ods ${CMAKE_CXX_COMPILER} --count 200)
graft_add_python_test(reference conformance test_reference)
