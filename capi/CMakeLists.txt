file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)

# How all that sees the library's own headers is compiled.
add_library(graft-internal INTERFACE)
target_include_directories(graft-internal INTERFACE include src)
target_link_libraries(graft-internal INTERFACE graft-mlir-flags)
target_compile_definitions(graft-internal INTERFACE GRAFT_VERSION="${PROJECT_VERSION}")
target_compile_options(graft-internal INTERFACE -fno-exceptions)

add_library(graft-objects OBJECT ${sources})
target_link_libraries(graft-objects PRIVATE graft-internal)
if(GRAFT_MLIR_MAJOR LESS 22)
  set(later ${CMAKE_CURRENT_SOURCE_DIR}/src/Compat/LaterInterfaces.td)
  add_custom_command(
    OUTPUT LaterInterfaces.h.inc LaterInterfaces.cpp.inc DEPENDS ${later} VERBATIM
    COMMAND ${GRAFT_LLVM_BIN}/mlir-tblgen --gen-op-interface-decls -I${GRAFT_LLVM_INCLUDE} ${later}
            -o LaterInterfaces.h.inc
    COMMAND ${GRAFT_LLVM_BIN}/mlir-tblgen --gen-op-interface-defs -I${GRAFT_LLVM_INCLUDE} ${later}
            -o LaterInterfaces.cpp.inc)
  target_sources(graft-objects PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/LaterInterfaces.h.inc)
  target_include_directories(graft-objects SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endif()
set_property(SOURCE src/TableGen/Program.cpp PROPERTY COMPILE_DEFINITIONS
  GRAFT_LLVM_BIN="${GRAFT_LLVM_BIN}" GRAFT_LLVM_INCLUDE="${GRAFT_LLVM_INCLUDE}")
file(GLOB runner_utils ${GRAFT_LLVM_LIB}/libmlir_c_runner_utils.so*)
list(APPEND runner_utils ${GRAFT_LLVM_LIB}/libmlir_c_runner_utils.so)
list(GET runner_utils 0 runner_utils)
file(REAL_PATH ${runner_utils} runner_utils)
set_property(SOURCE src/Execution/Jit.cpp PROPERTY COMPILE_DEFINITIONS
  GRAFT_RUNNER_UTILS="${runner_utils}")
target_compile_options(graft-objects PRIVATE
  # With it, gcc 12 drops the virtual calls in AcrossCalls::initialize, and data flow goes wrong.
  $<$<CXX_COMPILER_ID:GNU>:-fno-devirtualize>
  # Lets ccache reuse the precompiled header.
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
target_precompile_headers(graft-objects PRIVATE src/Precompiled.h)
# An upgraded package keeps its files' old dates, so the build would not see
# that the system headers which it has precompiled have changed.
file(GLOB package_database /var/lib/dpkg/status)
set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/graft-objects.dir/cmake_pch.hxx.cxx
             APPEND PROPERTY OBJECT_DEPENDS ${package_database})
set_target_properties(graft-objects PROPERTIES VISIBILITY_INLINES_HIDDEN ON)

add_subdirectory(stock)
set(objects $<TARGET_OBJECTS:graft-objects> $<TARGET_OBJECTS:graft-stock>)
add_library(mlir-graft-static STATIC ${objects})
if(GRAFT_MLIR_SHARED)
  add_library(mlir-graft SHARED ${objects})
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(mlir-graft PROPERTIES SOVERSION 1 LINK_DEPENDS ${exports})
  target_link_libraries(mlir-graft PRIVATE ${GRAFT_MLIR_LINK} ${GRAFT_MLIR_ENGINE} graft-mlir ffi
                                   INTERFACE MLIR-C)
  # nodelete: MLIR's global registries keep pointers into this library.
  target_link_options(mlir-graft PRIVATE
    LINKER:--version-script=${exports} LINKER:-z,nodelete)
  if(NOT GRAFT_SANITIZE)
    target_link_options(mlir-graft PRIVATE LINKER:--no-undefined)
  endif()
else()
  # A shared one would hold a second copy of MLIR.
  add_library(mlir-graft INTERFACE)
  target_link_libraries(mlir-graft INTERFACE mlir-graft-static MLIR-C)
endif()
target_link_libraries(mlir-graft-static PRIVATE ffi)
set_target_properties(mlir-graft-static PROPERTIES OUTPUT_NAME mlir-graft)
foreach(library mlir-graft mlir-graft-static)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_include_directories(${library} SYSTEM INTERFACE ${GRAFT_LLVM_INCLUDE})
endforeach()

add_library(mlir-graft::mlir-graft ALIAS mlir-graft)
add_library(mlir-graft::static ALIAS mlir-graft-static)
add_library(mlir-graft::MLIR-C ALIAS MLIR-C)

add_executable(graft-opt tools/GraftOpt.c)
add_executable(graft-lsp-server tools/GraftLspServer.c)
foreach(tool graft-opt graft-lsp-server)
  target_link_libraries(${tool} PRIVATE mlir-graft)
endforeach()
