# Finds MLIR, and defines:
#   GRAFT_LLVM_PREFIX, GRAFT_LLVM_BIN, GRAFT_LLVM_LIB, GRAFT_LLVM_INCLUDE
#   graft-mlir-shared   libMLIR.so and libLLVM.so
#   MLIR-C              MLIR's C API as a shared library, which Debian lacks

find_program(GRAFT_LLVM_CONFIG llvm-config-${GRAFT_MLIR_MAJOR})
if(NOT GRAFT_LLVM_CONFIG)
  message(FATAL_ERROR
    "llvm-config-${GRAFT_MLIR_MAJOR} was not found. Run scripts/install-packages, "
    "or set GRAFT_LLVM_CONFIG to the llvm-config of MLIR ${GRAFT_MLIR_MAJOR}.")
endif()

function(graft_ask_llvm_config variable flag)
  execute_process(COMMAND ${GRAFT_LLVM_CONFIG} ${flag} OUTPUT_VARIABLE answer
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} ${answer} PARENT_SCOPE)
endfunction()
graft_ask_llvm_config(GRAFT_LLVM_VERSION --version)
graft_ask_llvm_config(GRAFT_LLVM_PREFIX --prefix)
graft_ask_llvm_config(GRAFT_LLVM_BIN --bindir)
graft_ask_llvm_config(GRAFT_LLVM_LIB --libdir)
graft_ask_llvm_config(GRAFT_LLVM_INCLUDE --includedir)

if(NOT GRAFT_LLVM_VERSION MATCHES "^${GRAFT_MLIR_MAJOR}\\.")
  message(FATAL_ERROR "${GRAFT_LLVM_CONFIG} is version ${GRAFT_LLVM_VERSION}, "
                      "but this library is for MLIR ${GRAFT_MLIR_MAJOR}.")
endif()
if(NOT EXISTS ${GRAFT_LLVM_LIB}/libMLIR.so)
  message(FATAL_ERROR "${GRAFT_LLVM_LIB} has no libMLIR.so. "
                      "Install libmlir-${GRAFT_MLIR_MAJOR}-dev.")
endif()

set(mlir_shared ${GRAFT_LLVM_LIB}/libMLIR.so ${GRAFT_LLVM_LIB}/libLLVM.so)
add_library(graft-mlir-shared INTERFACE)
target_link_libraries(graft-mlir-shared INTERFACE ${mlir_shared})

# A trait's TypeID comes from the compiler's spelling of its name. If ours
# spells it differently from MLIR's, every trait silently reads as absent.
if(NOT GRAFT_TYPE_IDS_AGREE)
  try_run(probe_exit probe_built
          SOURCES ${CMAKE_CURRENT_LIST_DIR}/TypeIdProbe.cpp NO_CACHE
          COMPILE_DEFINITIONS -DNDEBUG -fvisibility=hidden
                              -isystem ${GRAFT_LLVM_INCLUDE}
          LINK_LIBRARIES ${mlir_shared}
          COMPILE_OUTPUT_VARIABLE probe_log)
  if(NOT probe_built)
    message(FATAL_ERROR "Cannot build against MLIR:\n${probe_log}")
  elseif(NOT probe_exit EQUAL 0)
    message(FATAL_ERROR
      "${CMAKE_CXX_COMPILER} names MLIR's traits differently from the compiler "
      "that built MLIR. Use -DCMAKE_CXX_COMPILER=clang++-${GRAFT_MLIR_MAJOR}.")
  endif()
  set(GRAFT_TYPE_IDS_AGREE TRUE CACHE INTERNAL "")
endif()

file(GLOB capi_archives ${GRAFT_LLVM_LIB}/libMLIRCAPI*.a)
file(CONFIGURE OUTPUT mlir-c.cpp CONTENT "// All the code is in the archives.\n")
add_library(MLIR-C SHARED ${PROJECT_BINARY_DIR}/mlir-c.cpp)
target_include_directories(MLIR-C SYSTEM INTERFACE ${GRAFT_LLVM_INCLUDE})
# libMLIR.so leaves out the execution engine, so that comes from its archive.
target_link_libraries(MLIR-C PRIVATE
  -Wl,--whole-archive ${capi_archives} -Wl,--no-whole-archive
  graft-mlir-shared ${GRAFT_LLVM_LIB}/libMLIRExecutionEngine.a graft-mlir-shared)
# nodelete: it must outlast the Java class loader that has loaded it for all.
target_link_options(MLIR-C PRIVATE LINKER:-z,nodelete)
if(NOT GRAFT_SANITIZE)
  target_link_options(MLIR-C PRIVATE LINKER:--no-undefined)
endif()
