// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Stock ops by the names of their parts, against what their own C++ says.

#include "Test.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringSet.h"

#include <map>

using namespace mlir;

static StringRef getName(GraftEntry entry) {
  return unwrap(graftEntryGetString(graftEntryGet(entry, STR("name"))));
}

static llvm::StringSet<> getNames(GraftEntry list) {
  llvm::StringSet<> names;
  for (intptr_t index : llvm::seq(graftEntryGetSize(list)))
    names.insert(getName(graftEntryGetAt(list, index)));
  return names;
}

TEST(everyStockOpIsDescribedWithItsAttributes) {
  unwrap(context)->loadAllAvailableDialects();
  std::map<std::string, llvm::StringSet<>> described;
  for (intptr_t index : llvm::seq(graftGetNumStockDialects())) {
    GraftDescription description;
    CHECK_OK(graftDescribeStockDialect(graftGetStockDialectName(index),
                                       &description));
    GraftEntry ops =
        graftEntryGet(graftDescriptionGetRoot(description), STR("ops"));
    for (intptr_t position : llvm::seq(graftEntryGetSize(ops))) {
      GraftEntry op = graftEntryGetAt(ops, position);
      described[getName(op).str()] =
          getNames(graftEntryGet(op, STR("attributes")));
    }
    graftDescriptionDestroy(description);
  }
  std::string missing;
  for (RegisteredOperationName op :
       unwrap(context)->getRegisteredOperations()) {
    auto found = described.find(op.getStringRef().str());
    if (found == described.end()) {
      // These two are not in any `.td`.
      if (!op.getStringRef().starts_with("affine.dma_"))
        missing += " " + op.getStringRef().str();
      continue;
    }
    for (StringAttr name : op.getAttributeNames())
      if (!found->second.contains(name) &&
          !name.strref().ends_with("SegmentSizes"))
        missing += " " + found->first + ":" + name.str();
  }
  checkThat(missing.empty(), "all are described", missing.c_str(), __FILE__,
            __LINE__);
}

TEST(aStockOpIsBuiltAndReadByName) {
  MlirOperation module =
      parse("llvm.func @g(i32, i32)\n"
            "llvm.func @f(%a: i32, %b: i32) { llvm.return }");
  MlirOperation exit = find(module, "llvm.return");
  MlirBlock block = mlirOperationGetBlock(exit);
  auto start = [&] {
    GraftOpState state =
        graftOpStateCreate(STR("llvm.call"), mlirOperationGetLocation(exit));
    for (intptr_t index : {1, 0})
      graftOpStateAddNamedOperand(state, STR("callee_operands"),
                                  mlirBlockGetArgument(block, index));
    return state;
  };
  GraftOpState state = start();
  graftOpStateSetAttribute(state, STR("callee"), parseAttribute("@g"));
  MlirOperation call;
  CHECK_OK(graftOpStateBuild(state, rewriterAt(exit), &call));
  CHECK(mlirOperationVerify(module));
  CHECK(wrap(Value(cast<LLVM::CallOp>(unwrap(call)).getCalleeOperands()[0]))
            .ptr == mlirBlockGetArgument(block, 1).ptr);
  intptr_t first = -1;
  intptr_t count = -1;
  CHECK_OK(graftOperationGetRange(call, GraftPartOperand,
                                  STR("op_bundle_operands"), &first, &count));
  CHECK(first == 2 && count == 0);
  GraftValueList none = graftValueListCreate();
  CHECK_OK(graftRewriterSetOperands(rewriterAt(exit), call,
                                    STR("callee_operands"), none));
  graftValueListDestroy(none);
  CHECK_HAS(printGeneric(call), "operandSegmentSizes = array<i32: 0, 0>");

  state = start();
  graftOpStateSetAttribute(state, STR("callee"), parseAttribute("1"));
  CHECK_ERROR(graftOpStateBuild(state, rewriterAt(exit), &call), InvalidIR,
              "flat symbol reference");
  state = start();
  graftOpStateAddNamedOperand(state, STR("arguments"),
                              mlirBlockGetArgument(block, 0));
  CHECK_ERROR(graftOpStateBuild(state, rewriterAt(exit), &call), NotFound,
              "callee_operands");
}
