// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Files with types and attributes in each encoding. They must never be written
// again, and every later build must read them.
//
//   kinds-1.mlirbc            `plain`, by the release of commit 6a380a4
//   kinds-1-versioned.mlirbc  the same, with version 1 of the dialect
//   kinds-2.mlirbc            `rich`
//   kinds-2-versioned.mlirbc  the same, with version 1 of the dialect
//   kinds-2-format-4.mlirbc   that again, in MLIR's format without properties

#include "Storing.h"

static const char plain[] =
    "%0 = \"t.op\"() <{value = [#t.box<\"x\">, #t.amount<3> : f32, "
    "#t.mode<fast>, #t.mode<\"very slow\">]}> : () -> !t.word<8>\n"
    "%1 = \"t.op\"() <{value = #t.box<[!t.unit, dense<[1, 2]> : "
    "tensor<2xi8>]>}> : () -> memref<2x!t.word<16, true>>\n"
    "%2 = \"t.op\"() <{value = #t.list<[1, -2], 2.5, i1>}> : () -> "
    "!t.box<!t.box<@f>>";

/// It has each form: parameters, a name, a cycle, and another type of a cycle.
static const char rich[] =
    "!odd = !t.rec<\"odd\", [!t.box<!t.rec<\"even\", [!t.rec<\"odd\">]>>]>\n"
    "%0 = \"t.op\"() <{value = #t.box<dense_resource<r> : tensor<2xi8>>}> : () "
    "-> !odd\n"
    "%1 = \"t.op\"() <{value = [distinct[0]<>, #t.amount<3> : "
    "!t.box<distinct[0]<>>]}> : () -> !t.rec<\"open\">\n"
    "%2 = \"t.op\"() <{value = #t.mode<fast>}> : () -> !t.rec<\"leaf\", "
    "[!t.word<8>, !t.unit]>\n"
    "{-# dialect_resources: {builtin: {r: \"0x010000000708\"}} #-}";

static void loadKinds(int version) {
  graftDialectAddType(dialect, STR("unit"));
  GraftKindDefinition word = graftDialectAddType(dialect, STR("word"));
  graftKindDefinitionAddParameter(
      word, STR("width"), graftAttributeConstraintCreateSignlessInteger(64));
  graftKindDefinitionAddParameterWithDefault(word, STR("packed"),
                                             ATTRIBUTE(Bool), STR("false"));
  graftKindDefinitionAddRole(word, GraftTypeRoleMemRefElement);
  GraftKindDefinition amount = graftDialectAddAttribute(dialect, STR("amount"));
  graftKindDefinitionAddSelfType(amount, STR("type"), TYPE(Any));
  graftKindDefinitionAddParameter(
      amount, STR("cents"), graftAttributeConstraintCreateSignlessInteger(64));
  graftKindDefinitionAddParameter(
      graftDialectAddAttribute(dialect, STR("mode")), STR("value"),
      graftAttributeConstraintCreateEnum(
          8, 2, (MlirStringRef[]){STR("fast"), STR("very slow")},
          (int64_t[]){1, 200}));
  GraftKindDefinition list = graftDialectAddAttribute(dialect, STR("list"));
  graftKindDefinitionAddParameter(
      list, STR("sizes"),
      graftAttributeConstraintCreateArrayOf(
          graftAttributeConstraintCreateSignlessInteger(8)));
  graftKindDefinitionAddParameter(list, STR("scale"), ATTRIBUTE(F32));
  graftKindDefinitionAddTypeParameter(list, STR("element"), TYPE(Any));
  graftKindDefinitionAddParameter(
      graftDialectAddRecursiveType(dialect, STR("rec")), STR("fields"),
      ATTRIBUTE(Array));
  addBoxes();
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddAttribute(op, STR("value"), ATTRIBUTE(Any));
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  if (version != 0)
    graftDialectSetVersion(dialect, version, NULL);
  load();
}

static void checkFrozen(const char *name, int version, const char *text) {
  startOver();
  loadKinds(version);
  const char *found = print(readFile(format("%s/%s.mlirbc", FROZEN, name)));
  startOver();
  loadKinds(version);
  CHECK_HAS(found, print(parse(text)));
}

TEST(frozenFilesOfTheFirstEncodingOpen) {
  checkFrozen("kinds-1", 0, plain);
  checkFrozen("kinds-1", 2, plain);
  checkFrozen("kinds-1-versioned", 1, plain);
  checkFrozen("kinds-1-versioned", 2, plain);
}

TEST(frozenFilesOfTheSecondEncodingOpen) {
  checkFrozen("kinds-2", 0, rich);
  for (int version = 1; version <= 2; ++version) {
    checkFrozen("kinds-2-versioned", version, rich);
    checkFrozen("kinds-2-format-4", version, rich);
  }
}
