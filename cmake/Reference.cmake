# The target `reference` writes the C API's reference from its headers, into reference/html.

find_package(Doxygen QUIET)
if(NOT DOXYGEN_FOUND)
  add_custom_target(reference COMMAND ${CMAKE_COMMAND} -E echo "Install Doxygen, and run CMake again."
                              COMMAND ${CMAKE_COMMAND} -E false VERBATIM)
  return()
endif()

set(DOXYGEN_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/reference)
set(DOXYGEN_STRIP_FROM_PATH ${PROJECT_SOURCE_DIR}/capi/include)
set(DOXYGEN_OPTIMIZE_OUTPUT_FOR_C YES)
set(DOXYGEN_TYPEDEF_HIDES_STRUCT YES)
set(DOXYGEN_EXTRACT_ALL YES)
set(DOXYGEN_EXTRACT_STATIC YES)
set(DOXYGEN_JAVADOC_AUTOBRIEF YES)
set(DOXYGEN_SORT_MEMBER_DOCS NO)
set(DOXYGEN_HAVE_DOT NO)
set(DOXYGEN_QUIET YES)
set(DOXYGEN_WARN_AS_ERROR FAIL_ON_WARNINGS)
set(DOXYGEN_MACRO_EXPANSION YES)
set(DOXYGEN_EXPAND_ONLY_PREDEF YES)
set(DOXYGEN_INCLUDE_PATH ${PROJECT_SOURCE_DIR}/capi/include)
set(DOXYGEN_EXPAND_AS_DEFINED GRAFT_MODEL_HEADER)
set(DOXYGEN_PREDEFINED GRAFT_API= GRAFT_BEGIN_DECLS= GRAFT_END_DECLS=
    "GRAFT_DEFINE_HANDLE(name)=typedef struct name { void *ptr\; } name")
doxygen_add_docs(reference ${PROJECT_SOURCE_DIR}/capi/include)
