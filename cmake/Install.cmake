# Installation, which is relocatable, and the Debian package.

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
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME mlir-graft-${GRAFT_MLIR_MAJOR})
  set(CPACK_PACKAGE_CONTACT "The mlir-graft project")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Our headers include those of the first two. dpkg-shlibdeps misses the third,
  # which the libraries reach through a link in LLVM's own folder.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
      "libmlir-${GRAFT_MLIR_MAJOR}-dev, llvm-${GRAFT_MLIR_MAJOR}-dev, libllvm${GRAFT_MLIR_MAJOR}")
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
