cmake_minimum_required(VERSION 3.25)

option(GRAFT_STATIC_MLIR "Link the archives of MLIR, even if it has a shared library" OFF)

# MLIR decides the compiler, which has to be chosen before project().
include(cmake/LocateMlir.cmake)
include(cmake/DefaultToolchain.cmake)
project(mlir-graft VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "First-class MLIR ops and interface models from C, Rust and Java")

# Has the option on by default, unless this MLIR does not allow it.
function(graft_add_part option help needs)
  cmake_language(EVAL CODE "if(${ARGN})\nset(is_possible ON)\nendif()")
  if(is_possible)
    option(${option} "${help}" ${PROJECT_IS_TOP_LEVEL})
  else()
    option(${option} "${help}" OFF)
    if(${option})
      message(FATAL_ERROR "${option} needs ${needs}. This is MLIR ${GRAFT_LLVM_VERSION}, "
                          "in ${GRAFT_LLVM_PREFIX}.")
    endif()
  endif()
endfunction()
graft_add_part(GRAFT_BUILD_RUST "Build the Rust crates" "a shared MLIR 22, which melior is for"
               GRAFT_MLIR_SHARED AND GRAFT_MLIR_MAJOR EQUAL 22)
graft_add_part(GRAFT_BUILD_JAVA "Build the Java module" "a shared MLIR" GRAFT_MLIR_SHARED)
graft_add_part(GRAFT_BUILD_TESTS "Build the tests and examples" "a shared MLIR" GRAFT_MLIR_SHARED)
option(GRAFT_WERROR "Treat compiler warnings as errors" OFF)
set(GRAFT_SANITIZE "" CACHE STRING "Instrument C and C++: address (with UBSan) or thread")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
include(cmake/CompileOptions.cmake)
include(cmake/Mlir.cmake)

set(GRAFT_LANGUAGES c)
if(GRAFT_BUILD_RUST)
  list(APPEND GRAFT_LANGUAGES rust)
endif()
if(GRAFT_BUILD_JAVA)
  list(APPEND GRAFT_LANGUAGES java)
endif()

# For the scripts.
list(JOIN GRAFT_LANGUAGES " " languages)
file(CONFIGURE OUTPUT languages.txt CONTENT "${languages}\n")

add_subdirectory(capi)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Reference.cmake)
endif()
include(cmake/Install.cmake)
if(GRAFT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
  if(NOT GRAFT_SANITIZE)
    add_subdirectory(benchmarks)
  endif()
endif()
if(GRAFT_BUILD_RUST)
  add_subdirectory(rust)
endif()
if(GRAFT_BUILD_JAVA)
  add_subdirectory(java)
endif()
