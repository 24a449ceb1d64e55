# Finds an installed MLIR, and asks how it was built. It needs no compiler. Defines:
#   GRAFT_MLIR_MAJOR, GRAFT_LLVM_VERSION
#   GRAFT_LLVM_PREFIX, GRAFT_LLVM_BIN, GRAFT_LLVM_LIB, GRAFT_LLVM_INCLUDE
#   GRAFT_LLVM_ASSERTIONS, GRAFT_LLVM_RTTI
#   GRAFT_MLIR_COMPILER      Clang or GNU
#   GRAFT_MLIR_SHARED        libMLIR and libLLVM; empty if the archives are to be linked

# The preferred one first.
set(GRAFT_MLIR_MAJORS 22 21)

function(graft_ask_llvm_config variable)
  execute_process(COMMAND ${GRAFT_LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} "${answer}" PARENT_SCOPE)
endfunction()

# Why the LLVM of this llvm-config will not do, or nothing.
function(graft_find_fault variable program)
  execute_process(COMMAND ${program} --version --includedir OUTPUT_VARIABLE answers
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  list(JOIN GRAFT_MLIR_MAJORS " or " majors)
  if(NOT answers MATCHES "^(([0-9]+)[^\n]*)\n(.*)$")
    set(fault "${program} does not run as an llvm-config.")
  elseif(NOT CMAKE_MATCH_2 IN_LIST GRAFT_MLIR_MAJORS)
    set(fault "${program} is version ${CMAKE_MATCH_1}, but this library is for MLIR ${majors}.")
  elseif(NOT EXISTS ${CMAKE_MATCH_3}/mlir-c/IR.h)
    string(CONCAT fault "${CMAKE_MATCH_3} has no headers of MLIR. On Debian, install "
           "libmlir-${CMAKE_MATCH_2}-dev. A build tree of LLVM must be installed first.")
  else()
    set(fault "")
  endif()
  set(${variable} "${fault}" PARENT_SCOPE)
endfunction()

function(graft_has_mlir result program)
  graft_find_fault(fault ${program})
  if(fault)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

set(named "${MLIR_DIR}")
if(NOT named AND NOT GRAFT_LLVM_CONFIG)
  set(named "$ENV{MLIR_DIR}")
endif()
if(named)
  file(REAL_PATH ${named}/MLIRConfig.cmake named_config)
  cmake_path(SET beside NORMALIZE ${named_config}/../../../../bin/llvm-config)
  if(NOT EXISTS ${named_config} OR NOT EXISTS ${beside})
    message(FATAL_ERROR "MLIR_DIR must be PREFIX/lib/cmake/mlir of an installed MLIR, "
                        "which has PREFIX/bin/llvm-config too. It is ${named}.")
  endif()
  set(GRAFT_LLVM_CONFIG ${beside} CACHE FILEPATH "The llvm-config of MLIR's build")
endif()
list(TRANSFORM GRAFT_MLIR_MAJORS PREPEND llvm-config- OUTPUT_VARIABLE versioned)
find_program(GRAFT_LLVM_CONFIG NAMES ${versioned} llvm-config NAMES_PER_DIR
             VALIDATOR graft_has_mlir DOC "The llvm-config of MLIR's build")
if(NOT GRAFT_LLVM_CONFIG)
  list(JOIN GRAFT_MLIR_MAJORS " or " majors)
  message(FATAL_ERROR "MLIR ${majors} was not found. Set MLIR_DIR to its lib/cmake/mlir, or "
                      "GRAFT_LLVM_CONFIG to its llvm-config. On Debian, run scripts/install-packages.")
endif()
graft_find_fault(fault ${GRAFT_LLVM_CONFIG})
if(fault)
  message(FATAL_ERROR "${fault}")
endif()

graft_ask_llvm_config(GRAFT_LLVM_VERSION --version)
graft_ask_llvm_config(GRAFT_LLVM_PREFIX --prefix)
graft_ask_llvm_config(GRAFT_LLVM_BIN --bindir)
graft_ask_llvm_config(GRAFT_LLVM_LIB --libdir)
graft_ask_llvm_config(GRAFT_LLVM_INCLUDE --includedir)
graft_ask_llvm_config(GRAFT_LLVM_ASSERTIONS --assertion-mode)
graft_ask_llvm_config(GRAFT_LLVM_RTTI --has-rtti)
string(REGEX MATCH "^[0-9]+" GRAFT_MLIR_MAJOR ${GRAFT_LLVM_VERSION})

# The compiler, and all that has been compiled, belong to one MLIR.
file(REAL_PATH ${GRAFT_LLVM_LIB}/cmake/mlir/MLIRConfig.cmake found_config)
if(named AND NOT named_config STREQUAL found_config)
  message(FATAL_ERROR "This build is for the MLIR in ${GRAFT_LLVM_PREFIX}, but MLIR_DIR is "
                      "${named}. Use a new build folder, and name only one.")
endif()

# Only a package for developers has the links without a version.
string(REGEX MATCH "^[0-9]+\\.[0-9]+" soversion ${GRAFT_LLVM_VERSION})
set(GRAFT_MLIR_SHARED)
foreach(library libMLIR libLLVM)
  file(GLOB files ${GRAFT_LLVM_LIB}/${library}.so ${GRAFT_LLVM_LIB}/${library}.so.${soversion}*)
  if(NOT files OR GRAFT_STATIC_MLIR)
    set(GRAFT_MLIR_SHARED)
    break()
  endif()
  list(GET files 0 file)
  list(APPEND GRAFT_MLIR_SHARED ${file})
endforeach()

# The two families spell a template's arguments differently, which Mlir.cmake checks.
set(witness ${GRAFT_LLVM_LIB}/libMLIRIR.a)
if(NOT EXISTS ${witness})
  message(FATAL_ERROR "${GRAFT_LLVM_LIB} has no libMLIRIR.a. This library needs MLIR's archives, "
                      "which a build with BUILD_SHARED_LIBS does not make.")
endif()
file(STRINGS ${witness} spelling LIMIT_COUNT 1 REGEX "\\[(with )?DesiredTypeName = ")
if(spelling MATCHES "with DesiredTypeName")
  set(GRAFT_MLIR_COMPILER GNU)
else()
  set(GRAFT_MLIR_COMPILER Clang)
endif()
