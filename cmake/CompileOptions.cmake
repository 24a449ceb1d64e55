# Language standards, warnings and sanitizers, for everything in the project.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${GRAFT_WERROR})

# Callbacks have fixed signatures, and models are meant to leave fields out.
add_compile_options(-Wall -Wextra -Wno-unused-parameter
                    -Wno-missing-field-initializers)

if(GRAFT_SANITIZE STREQUAL thread)
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
elseif(GRAFT_SANITIZE)
  # vptr needs the type information of classes that libMLIR keeps to itself.
  set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr
                 -fno-sanitize-recover=all)
  # The last option gives the fuzzers coverage.
  add_compile_options(${sanitizers} -fno-omit-frame-pointer -fsanitize=fuzzer-no-link)
  add_link_options(${sanitizers})
endif()
