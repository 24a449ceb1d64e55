# The Debian package, which cpack makes.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME mlir-graft-${GRAFT_MLIR_MAJOR})
# Debian requires an address, and the project has none.
set(CPACK_PACKAGE_CONTACT "The mlir-graft project <unset@mlir-graft.invalid>" CACHE STRING
    "The maintainer of the Debian package")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A library with a stable C ABI, with which a compiler defines ops, attaches
interface models to existing ones and queries them, on stock MLIR. This package
has the libraries, the headers, graft-opt and graft-lsp-server.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# Our headers include those of the first two. dpkg-shlibdeps misses the third,
# which the libraries reach through a link in LLVM's own folder.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libmlir-${GRAFT_MLIR_MAJOR}-dev, llvm-${GRAFT_MLIR_MAJOR}-dev, libllvm${GRAFT_MLIR_MAJOR}")
set(CPACK_STRIP_FILES ON)

set(triggers ${PROJECT_BINARY_DIR}/debian/triggers)
file(CONFIGURE OUTPUT ${triggers} CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${triggers})
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_GRAFT_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_GRAFT_LLVM_LIB ${GRAFT_LLVM_LIB})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianDocs.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
