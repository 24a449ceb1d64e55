# Drives Cargo, on the shared MLIR and the library of this build.

find_program(GRAFT_CARGO cargo HINTS $ENV{HOME}/.cargo/bin)
if(NOT GRAFT_CARGO)
  message(FATAL_ERROR "cargo was not found. Install Rust with rustup, or "
                      "configure with -DGRAFT_BUILD_RUST=OFF.")
endif()

set(library_dir $<TARGET_FILE_DIR:mlir-graft>)
set(target_dir ${PROJECT_BINARY_DIR}/cargo)
set(locations
  MLIR_GRAFT_LIB_DIR=${library_dir}
  MLIR_SYS_${GRAFT_MLIR_MAJOR}0_PREFIX=${GRAFT_LLVM_PREFIX}
  TABLEGEN_${GRAFT_MLIR_MAJOR}0_PREFIX=${GRAFT_LLVM_PREFIX})
# bindgen takes any libclang, and looks for one itself if this prefix has none.
file(GLOB libclang ${GRAFT_LLVM_LIB}/libclang.so* ${GRAFT_LLVM_LIB}/libclang-[0-9]*.so*)
if(libclang)
  list(APPEND locations LIBCLANG_PATH=${GRAFT_LLVM_LIB})
endif()
set(shared ${CMAKE_COMMAND} -E env ${locations} MLIR_SYS_LINK_SHARED=1
  CARGO_TARGET_DIR=${target_dir} CARGO=${GRAFT_CARGO}
  --modify LD_LIBRARY_PATH=path_list_prepend:${GRAFT_LLVM_LIB}
  --modify LD_LIBRARY_PATH=path_list_prepend:${library_dir})

# These commands select the whole workspace. Cargo chooses the dependencies'
# features by what is selected, and would compile melior once for each choice.
set(workspace --locked --workspace --exclude generate-bindings)
set(build ${shared} ${GRAFT_CARGO} build ${workspace})

function(graft_add_cargo_target name)
  add_custom_target(${name} ALL ${ARGN}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} USES_TERMINAL VERBATIM)
  add_dependencies(${name} mlir-graft MLIR-C)
endfunction()

add_custom_target(bench-opt-rust
  COMMAND ${shared} ${GRAFT_CARGO} build --locked --release --package bench-opt-rust
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${target_dir}/release/bench-opt-rust
          ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/bench-opt-rust
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} USES_TERMINAL VERBATIM)
add_dependencies(bench-opt-rust mlir-graft MLIR-C)

if(NOT GRAFT_BUILD_TESTS)
  graft_add_cargo_target(graft-rust
    COMMAND ${shared} ${GRAFT_CARGO} build --locked --package mlir-graft)
  return()
endif()

set(built ${target_dir}/debug)
set(copy ${CMAKE_COMMAND} -E copy_if_different)
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

graft_add_cargo_target(example-rust
  COMMAND ${build} --bin example-rust
  COMMAND ${copy} ${built}/example-rust ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

graft_add_cargo_target(graft-rust
  COMMAND ${build} --lib --bins --tests
  COMMAND ${copy} ${built}/twin-opt-rust ${built}/twin-lsp-rust ${built}/tensor-language
                  ${built}/bits-opt-rust ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
  COMMAND ${copy} ${built}/libtwin.so ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libtwin-plugin-rust.so
  COMMAND ${copy} ${built}/libcalc.so ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libcalc-plugin-rust.so
  COMMAND ${copy} ${built}/libdsp.so ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libdsp-plugin-rust.so)
add_dependencies(graft-rust example-rust)

function(graft_add_rust_test name labels)
  add_test(NAME rust.${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  # Cargo locks its folder, so these would only wait for each other.
  set_tests_properties(rust.${name} PROPERTIES LABELS "${labels}" RESOURCE_LOCK cargo)
endfunction()

graft_add_rust_test(suite rust ${shared} ${GRAFT_CARGO} test ${workspace} --tests)
graft_add_rust_test(random "rust;slow"
  ${shared} GRAFT_RANDOM_STEPS=100000 ${GRAFT_CARGO} test ${workspace} --test random)
graft_add_rust_test(docs rust ${shared} ${GRAFT_CARGO} test ${workspace} --doc)
graft_add_rust_test(mistakes rust
  ${shared} rust/mlir-graft/tests/mistakes/check-mistakes ${GRAFT_CARGO} build ${workspace} --tests)
graft_add_rust_test(stock-dialects "rust;slow"
  ${shared} ${GRAFT_CARGO} clippy ${workspace} --lib --all-features -- --deny warnings)
graft_add_rust_test(bindings rust ${shared} bindings/rust/regenerate --check)
graft_add_rust_test(coverage rust bindings/rust/check-coverage)
cmake_path(REPLACE_FILENAME GRAFT_CARGO rustc OUTPUT_VARIABLE rustc)
graft_add_rust_test(build-script rust rust/test-build-script ${rustc})

graft_add_rust_test(rustfmt lint ${GRAFT_CARGO} fmt --all --check)
graft_add_rust_test(comments lint rust/check-docs)
graft_add_rust_test(clippy lint
  ${shared} ${GRAFT_CARGO} clippy --locked --workspace --all-targets -- --deny warnings)
graft_add_rust_test(rustdoc lint
  ${shared} RUSTDOCFLAGS=-Dwarnings ${GRAFT_CARGO} doc ${workspace} --no-deps --lib)

# melior's default: MLIR and the library linked statically. It has its own
# folder because mlir-sys does not notice when MLIR_SYS_LINK_SHARED changes.
graft_add_rust_test(static "rust;slow"
  ${CMAKE_COMMAND} -E env --unset=MLIR_SYS_LINK_SHARED ${locations}
  CARGO_TARGET_DIR=${target_dir}-static
  ${GRAFT_CARGO} test --locked --package mlir-graft --test suite)

set(consumer ${CMAKE_COMMAND} -E env ${locations} rust/test-consumer)
graft_add_rust_test(from-git "install;slow" ${consumer} git)
graft_add_rust_test(from-package "install;slow" ${consumer} package ${PROJECT_BINARY_DIR})
set_tests_properties(rust.stock-dialects rust.static rust.from-git rust.from-package
  PROPERTIES TIMEOUT 3600)
