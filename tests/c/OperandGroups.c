// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The groups of a variadic of variadics.

#include "Storing.h"

static void loadGroups(void) {
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddOperand(op, STR("first"), TYPE(Any));
  graftOpDefinitionAddVariadicOfVariadicOperand(op, STR("groups"), INTEGER(32),
                                                STR("sizes"));
  load();
}

static const char *withSizes(const char *sizes) {
  return format("func.func @f(%%a: i32) {\n  \"t.op\"(%%a, %%a, %%a, %%a) %s : "
                "(i32, i32, i32, i32) -> ()\n  return\n}",
                sizes);
}

TEST(theSizesOfGroupsMustAddUp) {
  loadGroups();
  CHECK_REJECTED(withSizes(""), "requires attribute 'sizes'");
  CHECK_REJECTED(withSizes("<{sizes = array<i64: 3>}>"), "failed to satisfy");
  CHECK_REJECTED(withSizes("<{sizes = array<i32: 1, 1>}>"), "does not match");
  CHECK_REJECTED(withSizes("<{sizes = array<i32: 4, -1>}>"), "negative");
  CHECK_REJECTED(withSizes("<{sizes = array<i32: 2147483647, 2147483647, 5>}>"),
                 "does not match");
}

static GraftError buildWithGroups(MlirValue value, MlirStringRef name,
                                  MlirOperation *op) {
  GraftOpState state =
      graftOpStateCreate(STR("t.op"), mlirLocationUnknownGet(context));
  GraftValueList group = graftValueListCreate();
  for (int size = 0; size < 3; ++size) {
    graftOpStateAddOperandGroup(state, name, group);
    graftValueListAppend(group, value);
  }
  graftValueListDestroy(group);
  graftOpStateAddNamedOperand(state, STR("first"), value);
  return graftOpStateBuild(state, (MlirRewriterBase){NULL}, op);
}

TEST(buildingGroupsFillsInTheirSizes) {
  loadGroups();
  MlirValue value = mlirOperationGetOperand(
      find(parse(withSizes("<{sizes = array<i32: 3>}>")), "t.op"), 0);
  MlirOperation op;
  CHECK_OK(buildWithGroups(value, STR("groups"), &op));
  CHECK(mlirAttributeEqual(graftOperationGetAttribute(op, STR("sizes")),
                           parseAttribute("array<i32: 0, 1, 2>")));
  CHECK(mlirOperationGetNumOperands(op) == 4);
  mlirOperationDestroy(op);
  CHECK_ERROR(buildWithGroups(value, STR("first"), &op), NotFound,
              "no variadic of variadics 'first'");
}

TEST(aGroupIsFoundAmongTheOperands) {
  loadGroups();
  MlirOperation op = find(
      reopen(parse(withSizes("<{sizes = array<i32: 1, 0, 2>}>")), loadGroups),
      "t.op");
  intptr_t start = 0;
  intptr_t count = 0;
  CHECK_OK(graftOperationGetNumGroups(op, STR("groups"), &count));
  CHECK(count == 3);
  CHECK_OK(graftOperationGetGroupRange(op, STR("groups"), 1, &start, &count));
  CHECK(start == 2 && count == 0);
  CHECK_OK(graftOperationGetGroupRange(op, STR("groups"), 2, &start, &count));
  CHECK(start == 2 && count == 2);
  CHECK_ERROR(graftOperationGetGroupRange(op, STR("groups"), 3, &start, &count),
              InvalidArgument, "invalid group index 3");
  CHECK_ERROR(graftOperationGetNumGroups(op, STR("first"), &count),
              InvalidArgument, "has no groups");
  mlirOperationSetInherentAttributeByName(op, STR("sizes"),
                                          parseAttribute("array<i32: 9>"));
  CHECK_ERROR(graftOperationGetNumGroups(op, STR("groups"), &count), InvalidIR,
              "do not fit its operands");
}

static GraftError forwardGroup(void *data, MlirOperation op, intptr_t successor,
                               GraftSelection forwarded,
                               intptr_t *numProduced) {
  intptr_t start = 0;
  intptr_t count = 0;
  TRY(graftOperationGetGroupRange(op, STR("arguments"), successor, &start,
                                  &count));
  graftSelectionSetRange(forwarded, start, count);
  return graftSuccess();
}

TEST(stockPassesKeepTheGroupsOfABranch) {
  GraftOpDefinition op = addOp("switch");
  graftOpDefinitionAddOperand(op, STR("flag"), TYPE(Any));
  graftOpDefinitionAddVariadicOfVariadicOperand(op, STR("arguments"), TYPE(Any),
                                                STR("sizes"));
  graftOpDefinitionAddVariadicSuccessor(op, STR("cases"));
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  graftOpDefinitionAddBranch(
      op, MODEL(GraftBranchModel, .getSuccessorOperands = forwardGroup));
  load();
  // It has dead arguments, blocks to merge, and a slot that needs a new one.
  const char *program =
      "func.func @f(%x: i32, %y: i32) -> i32 {\n"
      "  %c = arith.constant 7 : i32\n"
      "  %slot = memref.alloca() : memref<i32>\n"
      "  memref.store %x, %slot[] : memref<i32>\n"
      "  \"t.switch\"(%x, %c, %y, %y)[^a, ^b, ^c, ^d] <{sizes = array<i32: 2, "
      "0, 0, 1>}> : (i32, i32, i32, i32) -> ()\n"
      "^a(%seven: i32, %dead: i32):\n"
      "  memref.store %seven, %slot[] : memref<i32>\n"
      "  cf.br ^d(%x : i32)\n"
      "^b:\n  return %x : i32\n"
      "^c:\n  return %y : i32\n"
      "^d(%unused: i32):\n"
      "  %r = memref.load %slot[] : memref<i32>\n"
      "  return %r : i32\n}";
  const char *pipelines[] = {"canonicalize{region-simplify=aggressive}",
                             "remove-dead-values",
                             "mem2reg",
                             "cse,inline",
                             "int-range-optimizations",
                             "sccp"};
  for (size_t index = 0; index < sizeof pipelines / sizeof *pipelines; ++index)
    CHECK_HAS(optimise(program, pipelines[index]), "array<i32: 2, 0, 0, 1>");
  CHECK_HAS(optimise(program, "sccp"), "memref.store %c7_i32");
}
