set(td ${CMAKE_CURRENT_SOURCE_DIR}/Bits.td)

foreach(part dialect-decls dialect-defs op-interface-decls op-interface-defs op-decls op-defs)
  add_custom_command(OUTPUT ${part}.inc DEPENDS ${td} VERBATIM
    COMMAND ${GRAFT_LLVM_BIN}/mlir-tblgen --gen-${part} -I${GRAFT_LLVM_INCLUDE} ${td} -o ${part}.inc)
  list(APPEND generated ${part}.inc)
endforeach()
add_executable(bits-opt-cpp cpp/BitsOpt.cpp ${generated})
target_include_directories(bits-opt-cpp SYSTEM PRIVATE
  ${GRAFT_LLVM_INCLUDE} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(bits-opt-cpp PRIVATE graft-mlir)

set(check ${CMAKE_CURRENT_SOURCE_DIR}/check)
graft_add_test(example-tablegen-cpp conformance ${check} $<TARGET_FILE:bits-opt-cpp>)

# These tools are built with their wrappers.
foreach(language IN LISTS GRAFT_LANGUAGES)
  if(NOT language STREQUAL c)
    graft_add_test(example-tablegen-${language} ${language}
                   ${check} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/bits-opt-${language} ${td})
  endif()
endforeach()
