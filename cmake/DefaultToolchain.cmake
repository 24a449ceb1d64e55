# Prefers the compiler that built Debian's MLIR, and ccache, unless the user
# has chosen otherwise. Mlir.cmake says why the compiler matters.

set(GRAFT_MLIR_MAJOR 22)

if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(GRAFT_CLANGXX clang++-${GRAFT_MLIR_MAJOR})
  if(GRAFT_CLANGXX)
    set(CMAKE_CXX_COMPILER ${GRAFT_CLANGXX})
  endif()
endif()
if(NOT CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
  find_program(GRAFT_CLANG clang-${GRAFT_MLIR_MAJOR})
  if(GRAFT_CLANG)
    set(CMAKE_C_COMPILER ${GRAFT_CLANG})
  endif()
endif()

find_program(GRAFT_CCACHE ccache)
if(GRAFT_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  # Without this sloppiness ccache skips files that use a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros
      ${GRAFT_CCACHE})
endif()
