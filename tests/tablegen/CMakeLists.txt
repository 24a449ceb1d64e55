add_custom_command(OUTPUT Shop.json DEPENDS Shop.td prune VERBATIM
  COMMAND ${GRAFT_LLVM_BIN}/llvm-tblgen --dump-json ${CMAKE_CURRENT_SOURCE_DIR}/Shop.td
          -I${GRAFT_LLVM_INCLUDE} -o Whole.json
  COMMAND ${GRAFT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/prune Whole.json Shop.json)
add_custom_target(shop-json DEPENDS Shop.json)
target_compile_definitions(test-harness PUBLIC
  SHOP_TD="${CMAKE_CURRENT_SOURCE_DIR}/Shop.td" SHOP_JSON="${CMAKE_CURRENT_BINARY_DIR}/Shop.json")
add_dependencies(test-harness shop-json)

if(GRAFT_SANITIZE STREQUAL address)
  add_executable(fuzz-tablegen FuzzTableGen.c)
  target_compile_definitions(fuzz-tablegen PRIVATE SHOP_JSON="${CMAKE_CURRENT_BINARY_DIR}/Shop.json")
  target_link_libraries(fuzz-tablegen PRIVATE mlir-graft -fsanitize=fuzzer)
  add_dependencies(fuzz-tablegen shop-json)
  graft_add_test(fuzz-tablegen c fuzz-tablegen -seed=1 -runs=300 -max_len=64 -len_control=0)
elseif(NOT GRAFT_SANITIZE)
  graft_add_test(stock-imports conformance ${CMAKE_CURRENT_SOURCE_DIR}/check-stock
                 $<TARGET_FILE:graft-opt> ${CMAKE_CURRENT_SOURCE_DIR}/stock-cases.jsonl)
  graft_add_python_test(stock-constraints conformance test_stock.Imports)
  graft_add_python_test(stock-types slow test_stock.OtherTypes)
  graft_add_python_test(graft-opt c test_graft_opt)
endif()
