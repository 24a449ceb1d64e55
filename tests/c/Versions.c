// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The files under frozen/ were written by the dialect below at each version,
// and must never be written again. Each holds one `t.op` of size 2.
//
//   0  the attribute `width`
//   1  `width` is renamed to `size`
//   2  `size` counts bits and not bytes, and `signed` has the default true

#include "Test.h"

static GraftError renameWidth(void *data, intptr_t from,
                              const MlirStringRef *name,
                              MlirAttribute *attributes, GraftVerdict verdict) {
  if (from != 0)
    return graftSuccess();
  MlirAttribute width =
      mlirDictionaryAttrGetElementByName(*attributes, STR("width"));
  if (*(int *)data == 2)
    width = mlirIntegerAttrGet(mlirAttributeGetType(width),
                               8 * mlirIntegerAttrGetValueInt(width));
  MlirNamedAttribute size =
      mlirNamedAttributeGet(mlirIdentifierGet(context, STR("size")), width);
  *attributes = mlirDictionaryAttrGet(context, 1, &size);
  return graftSuccess();
}

static GraftError countBits(void *data, intptr_t from, MlirOperation root,
                            MlirRewriterBase rewriter, GraftVerdict verdict) {
  MlirOperation op = find(root, "t.op");
  MlirAttribute size = graftOperationGetAttribute(op, STR("size"));
  return graftRewriterSetAttribute(
      rewriter, op, STR("size"),
      mlirIntegerAttrGet(mlirAttributeGetType(size),
                         8 * mlirIntegerAttrGetValueInt(size)));
}

static void loadVersion(int version) {
  static int current;
  current = version;
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddAttribute(op, version == 0 ? STR("width") : STR("size"),
                                ATTRIBUTE(Integer));
  if (version == 2)
    graftOpDefinitionAddAttributeWithDefault(op, STR("signed"), ATTRIBUTE(Bool),
                                             STR("true"));
  if (version != 0)
    graftDialectSetVersion(dialect, version,
                           MODEL(GraftUpgradeModel, .userData = &current,
                                 .upgradeAttributes = renameWidth,
                                 .upgrade = countBits));
  load();
}

static MlirOperation readFrozen(int version) {
  return tryRead(format("%s/version-%d.mlirbc", FROZEN, version));
}

TEST(everyFrozenVersionOpensInTheLatest) {
  loadVersion(2);
  for (int version = 0; version <= 2; ++version) {
    MlirOperation module = readFrozen(version);
    CHECK(!mlirOperationIsNull(module));
    CHECK_HAS(print(module), "<{signed = true, size = 16 : i64}>");
  }
}

TEST(aLaterVersionIsRefused) {
  loadVersion(1);
  CHECK_HAS(print(readFrozen(1)), "<{size = 2 : i64}>");
  CHECK(mlirOperationIsNull(readFrozen(2)));
  CHECK_HAS(takeDiagnostics(), "the file has version 2 of dialect 't', but "
                               "this program knows only versions up to 1");
}

TEST(aDialectWithoutAVersionRefusesOne) {
  loadVersion(0);
  CHECK(mlirOperationIsNull(readFrozen(1)));
  CHECK_HAS(takeDiagnostics(), "knows only versions up to 0");
}

TEST(aFileFromBeforeAnOpHadAttributesOpens) {
  addOp("op");
  load();
  writeBytecode(parse("\"t.op\"() : () -> ()"), scratchPath("old"));
  graftOpDefinitionAddAttributeWithDefault(
      graftDialectGetOp(dialect, STR("op")), STR("n"), ATTRIBUTE(Integer),
      STR("5"));
  MlirContext later = createContext();
  CHECK_OK(graftDialectLoad(dialect, later));
  MlirModule module = mlirModuleCreateParseFromFile(
      later, mlirStringRefCreateFromCString(scratchPath("old")));
  CHECK_HAS(print(mlirModuleGetOperation(module)), "<{n = 5 : i64}>");
  mlirModuleDestroy(module);
  mlirContextDestroy(later);
}
