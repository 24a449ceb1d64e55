# Run by cpack: writes the files that Debian's policy asks of a package.

set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(docs ${share}/doc/${CPACK_PACKAGE_NAME})
file(REMOVE_RECURSE ${share}/doc/mlir-graft)

file(READ ${CPACK_GRAFT_LICENSE} license)
string(FIND "${license}" "LLVM Exceptions to the Apache" start)
string(SUBSTRING "${license}" ${start} -1 exceptions)
file(WRITE ${docs}/copyright
     "Copyright the authors of mlir-graft.\n\n"
     "It is under the Apache License v2.0, which is in\n"
     "/usr/share/common-licenses/Apache-2.0, with these exceptions.\n\n---- ${exceptions}")

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${docs}/changelog
     "${CPACK_PACKAGE_NAME} (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
     "  * Version ${CPACK_PACKAGE_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
execute_process(COMMAND gzip --best --no-name ${docs}/changelog COMMAND_ERROR_IS_FATAL ANY)

file(WRITE ${share}/lintian/overrides/${CPACK_PACKAGE_NAME}
     "# Debian keeps libMLIR in LLVM's own folder, which the dynamic linker does not search.\n"
     "${CPACK_PACKAGE_NAME}: custom-library-search-path RUNPATH ${CPACK_GRAFT_LLVM_LIB} *\n")
