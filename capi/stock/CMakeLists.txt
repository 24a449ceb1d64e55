# Describes the installed MLIR's dialects, for the library to embed. files.txt has
# the .td files that, with what they include, define all its ops and kinds. No
# version of MLIR has them all.

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS files.txt)
file(STRINGS files.txt entries)
set(dumps)
foreach(entry IN LISTS entries)
  set(source ${GRAFT_LLVM_INCLUDE}/mlir/${entry})
  if(NOT EXISTS ${source})
    continue()
  endif()
  cmake_path(GET source PARENT_PATH folder)
  string(MAKE_C_IDENTIFIER ${entry} name)
  add_custom_command(OUTPUT ${name}.json DEPENDS ${source} COMMENT "Reading ${entry}" VERBATIM
    COMMAND ${GRAFT_LLVM_BIN}/llvm-tblgen --dump-json ${source}
            -I${folder} -I${GRAFT_LLVM_INCLUDE} -o ${name}.json)
  list(APPEND dumps ${name}.json)
endforeach()

add_executable(describe-stock DescribeStock.cpp $<TARGET_OBJECTS:graft-objects>)
target_link_libraries(describe-stock PRIVATE graft-internal graft-mlir MLIR-C ffi)
set_target_properties(describe-stock PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
# Beside the library, for generators that do not link it.
set(descriptions ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/mlir-graft/dialects)
install(DIRECTORY ${descriptions} DESTINATION ${CMAKE_INSTALL_LIBDIR}/mlir-graft)
add_custom_command(OUTPUT Tables.cpp DEPENDS describe-stock ${dumps} VERBATIM
  COMMENT "Describing the stock dialects"
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${descriptions}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${descriptions}
  COMMAND describe-stock Tables.cpp ${descriptions} ${dumps})

add_library(graft-stock OBJECT ${CMAKE_CURRENT_BINARY_DIR}/Tables.cpp)
target_link_libraries(graft-stock PRIVATE graft-internal)
target_compile_options(graft-stock PRIVATE -Wno-overlength-strings -Wno-trigraphs)
