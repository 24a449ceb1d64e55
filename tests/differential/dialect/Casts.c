// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Casts between integers, and between memory spaces.

#include "Dialect.h"

static GraftError areIntegers(void *data, GraftTypeList inputs,
                              GraftTypeList outputs, bool *compatible) {
  *compatible = mlirTypeIsAInteger(graftTypeListGet(inputs, 0)) &&
                mlirTypeIsAInteger(graftTypeListGet(outputs, 0));
  return graftSuccess();
}

static void addIntegerCast(GraftDialect dialect) {
  GraftOpDefinition op = startOp(dialect, "cast");
  // Passes are shown only a cast that takes no vector.
  graftOpDefinitionAddOperand(
      op, STR("input"),
      holds("Scalar") ? graftTypeConstraintCreate(GraftTypeInteger) : ANY);
  graftOpDefinitionAddResult(op, STR("result"), ANY);
  offerPurity(op);
  if (holds("Cast"))
    graftOpDefinitionAddCast(
        op,
        MODEL(GraftCastModel,
              .areCompatible = holds("Cast.compatible") ? areIntegers : NULL));
}

static GraftError isPromotable(void *data, MlirOperation op, bool *promotable) {
  *promotable = true;
  return graftSuccess();
}

static GraftError isValidCast(void *data, MlirOperation op, MlirType source,
                              MlirType target, bool *valid) {
  *valid = mlirTypeIsAMemRef(source) && mlirTypeIsAMemRef(target);
  return graftSuccess();
}

/// It may also make a size static.
static void addSpaceCast(GraftOpDefinition op) {
  graftOpDefinitionAddOperand(op, STR("buffer"), ANY);
  graftOpDefinitionAddResult(op, STR("result"), ANY);
  if (holds("ViewLike"))
    graftOpDefinitionSetViewSource(op, STR("buffer"));
  if (holds("MemorySpaceCast"))
    graftOpDefinitionAddMemorySpaceCast(
        op, MODEL(GraftMemorySpaceCastModel,
                  .isSourcePromotable =
                      holds("MemorySpaceCast.promotable") ? isPromotable : NULL,
                  .isValidCast =
                      holds("MemorySpaceCast.valid") ? isValidCast : NULL));
}

void addCasts(GraftDialect dialect) {
  addIntegerCast(dialect);

  GraftOpDefinition op = startOp(dialect, "space_cast");
  addSpaceCast(op);
  offerPurity(op);
  if (holds("Cast"))
    graftOpDefinitionAddCast(op, NULL);

  op = startOp(dialect, "noisy_space_cast");
  addSpaceCast(op);
  offerNoise(op);
}
