# Prefers the compiler family that built MLIR, and ccache, unless the user has
# chosen otherwise. Mlir.cmake says why the compiler matters.

# Sets CMAKE_<language>_COMPILER. A clang of MLIR's own version can read its
# archives even if they hold bitcode.
function(graft_choose_compiler language variable clang gnu)
  if(CMAKE_${language}_COMPILER OR DEFINED ENV{${variable}})
    return()
  endif()
  if(GRAFT_MLIR_COMPILER STREQUAL GNU)
    find_program(compiler ${gnu} NO_CACHE)
  else()
    find_program(compiler NAMES ${clang}-${GRAFT_MLIR_MAJOR} ${clang} PATHS ${GRAFT_LLVM_BIN} NO_CACHE)
  endif()
  if(compiler)
    set(CMAKE_${language}_COMPILER ${compiler} PARENT_SCOPE)
  endif()
endfunction()
graft_choose_compiler(CXX CXX clang++ g++)
graft_choose_compiler(C CC clang gcc)

find_program(GRAFT_CCACHE ccache)
if(GRAFT_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  # Without this sloppiness ccache skips files that use a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros
      ${GRAFT_CCACHE})
endif()
