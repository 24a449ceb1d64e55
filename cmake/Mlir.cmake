# Defines, for the MLIR that LocateMlir.cmake has found:
#   GRAFT_MLIR_FLAGS    how C++ that sees its headers must be compiled
#   GRAFT_MLIR_LINK     what links it
#   graft-mlir          both, as a target
#   GRAFT_MLIR_ENGINE   the execution engine, which libMLIR.so may leave out
#   MLIR-C              its C API. That is a shared library, which MLIR's packages lack,
#                       unless MLIR is linked statically.

# Its headers lay out classes, and need symbols, by these two settings.
if(GRAFT_LLVM_ASSERTIONS)
  set(GRAFT_MLIR_FLAGS -UNDEBUG)
else()
  set(GRAFT_MLIR_FLAGS -DNDEBUG)
endif()
if(NOT GRAFT_LLVM_RTTI)
  list(APPEND GRAFT_MLIR_FLAGS -fno-rtti)
endif()

file(GLOB capi_archives ${GRAFT_LLVM_LIB}/libMLIRCAPI*.a)
set(GRAFT_MLIR_ENGINE ${GRAFT_LLVM_LIB}/libMLIRExecutionEngine.a)
if(NOT EXISTS ${GRAFT_MLIR_ENGINE})
  message(FATAL_ERROR "${GRAFT_MLIR_ENGINE} is missing. Build MLIR with this machine's target.")
endif()
if(GRAFT_MLIR_SHARED)
  set(GRAFT_MLIR_LINK ${GRAFT_MLIR_SHARED})
else()
  file(GLOB archives ${GRAFT_LLVM_LIB}/libMLIR*.a ${GRAFT_LLVM_LIB}/libLLVM*.a
       ${GRAFT_LLVM_LIB}/libPolly*.a)
  graft_ask_llvm_config(system --link-static --system-libs)
  separate_arguments(system UNIX_COMMAND "${system}")
  # A linker script, as there are hundreds and they need each other.
  list(JOIN archives "\"\n  \"" quoted)
  set(mlir_group ${PROJECT_BINARY_DIR}/lib/libmlir-graft-mlir.a)
  file(CONFIGURE OUTPUT ${mlir_group} CONTENT "GROUP(\n  \"${quoted}\"\n)\n")
  set(system -L${GRAFT_LLVM_LIB} -Wl,-rpath,${GRAFT_LLVM_LIB} ${system})
  set(GRAFT_MLIR_LINK ${mlir_group} ${system})
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND EXISTS ${GRAFT_LLVM_BIN}/ld.lld)
    list(PREPEND GRAFT_MLIR_LINK --ld-path=${GRAFT_LLVM_BIN}/ld.lld)
  endif()
endif()

add_library(graft-mlir-flags INTERFACE)
target_compile_options(graft-mlir-flags INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${GRAFT_MLIR_FLAGS}>")
target_include_directories(graft-mlir-flags SYSTEM INTERFACE ${GRAFT_LLVM_INCLUDE})
add_library(graft-mlir INTERFACE)
target_link_libraries(graft-mlir INTERFACE graft-mlir-flags ${GRAFT_MLIR_LINK})

# A trait's TypeID comes from the compiler's spelling of its name. If ours
# spells it differently from MLIR's, every trait silently reads as absent.
if(NOT GRAFT_PROBED_MLIR STREQUAL GRAFT_LLVM_PREFIX)
  try_run(probe_exit probe_built
          SOURCES ${CMAKE_CURRENT_LIST_DIR}/TypeIdProbe.cpp NO_CACHE
          COMPILE_DEFINITIONS ${GRAFT_MLIR_FLAGS} -fvisibility=hidden
                              -isystem ${GRAFT_LLVM_INCLUDE}
          LINK_LIBRARIES ${GRAFT_MLIR_LINK}
          COMPILE_OUTPUT_VARIABLE probe_log)
  if(NOT probe_built)
    message(FATAL_ERROR "Cannot build against MLIR:\n${probe_log}")
  elseif(NOT probe_exit EQUAL 0)
    message(FATAL_ERROR
      "${CMAKE_CXX_COMPILER} names MLIR's traits differently from the compiler that built "
      "MLIR, which is of the family ${GRAFT_MLIR_COMPILER}. Name one of that in CMAKE_CXX_COMPILER.")
  endif()
  set(GRAFT_PROBED_MLIR ${GRAFT_LLVM_PREFIX} CACHE INTERNAL "")
endif()

if(NOT GRAFT_MLIR_SHARED)
  add_library(MLIR-C INTERFACE)
  target_include_directories(MLIR-C SYSTEM INTERFACE ${GRAFT_LLVM_INCLUDE})
  set(link ${GRAFT_MLIR_LINK})
  list(TRANSFORM link REPLACE "^(--ld-path=.*)$" "$<BUILD_INTERFACE:\\1>")
  list(FIND link ${mlir_group} position)
  list(REMOVE_AT link ${position})
  list(INSERT link ${position} $<BUILD_INTERFACE:${mlir_group}>
       $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/libmlir-graft-mlir.a>)
  target_link_libraries(MLIR-C INTERFACE ${link} stdc++ m)
  return()
endif()

add_library(MLIR-C SHARED ${PROJECT_SOURCE_DIR}/capi/src/Compat/LaterCApi.cpp)
target_include_directories(MLIR-C SYSTEM INTERFACE ${GRAFT_LLVM_INCLUDE})
target_link_libraries(MLIR-C PRIVATE
  -Wl,--whole-archive ${capi_archives} -Wl,--no-whole-archive graft-mlir ${GRAFT_MLIR_ENGINE} graft-mlir)
# nodelete: it must outlast the Java class loader that has loaded it for all.
target_link_options(MLIR-C PRIVATE LINKER:-z,nodelete)
if(NOT GRAFT_SANITIZE)
  target_link_options(MLIR-C PRIVATE LINKER:--no-undefined)
endif()
