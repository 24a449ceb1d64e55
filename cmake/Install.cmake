# Installation, which is relocatable.

include(CMakePackageConfigHelpers)

set_target_properties(mlir-graft MLIR-C PROPERTIES INSTALL_RPATH "$ORIGIN;${GRAFT_LLVM_LIB}")
set_target_properties(mlir-graft-static PROPERTIES EXPORT_NAME static)
install(TARGETS mlir-graft mlir-graft-static MLIR-C EXPORT mlir-graft-targets)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR}
           OUTPUT_VARIABLE bin_to_lib)
set_target_properties(graft-opt graft-lsp-server PROPERTIES INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
install(TARGETS graft-opt graft-lsp-server)
install(DIRECTORY capi/include/mlir-graft TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

if(GRAFT_MLIR_SHARED)
  set(names ${GRAFT_MLIR_SHARED})
  list(TRANSFORM names REPLACE ".*/" "-l:")
  list(JOIN names " " names)
  set(pkgconfig_libs "-lMLIR-C")
  set(pkgconfig_private "-L\${mlir_libdir} -Wl,-rpath,\${mlir_libdir} ${names} -lffi -lstdc++ -lm")
else()
  install(FILES ${mlir_group} TYPE LIB)
  list(JOIN system " " names)
  set(pkgconfig_libs "-lmlir-graft-mlir ${names} -lffi -lstdc++ -lm")
endif()

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/mlir-graft)
configure_file(pkgconfig/mlir-graft-config.cmake.in mlir-graft-config.cmake @ONLY)
write_basic_package_version_file(mlir-graft-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT mlir-graft-targets NAMESPACE mlir-graft:: DESTINATION ${config_dir})
install(FILES ${PROJECT_BINARY_DIR}/mlir-graft-config.cmake
              ${PROJECT_BINARY_DIR}/mlir-graft-config-version.cmake DESTINATION ${config_dir})

if(IS_ABSOLUTE ${CMAKE_INSTALL_LIBDIR} OR IS_ABSOLUTE ${CMAKE_INSTALL_INCLUDEDIR})
  message(FATAL_ERROR "CMAKE_INSTALL_LIBDIR and CMAKE_INSTALL_INCLUDEDIR must be relative "
                      "to the prefix, so that an installation can be moved.")
endif()
string(REGEX REPLACE "[^/]+" ".." pkgconfig_to_prefix ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
configure_file(pkgconfig/mlir-graft.pc.in mlir-graft.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/mlir-graft.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Debian.cmake)
endif()
