// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/ArithFlags.h"
#include "Definition/Combinators.h"
#include "Registration/Interface.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace graft;
using namespace mlir::arith;

static_assert(GraftFastMathReassoc == int(FastMathFlags::reassoc) &&
              GraftFastMathNoNaNs == int(FastMathFlags::nnan) &&
              GraftFastMathNoInfs == int(FastMathFlags::ninf) &&
              GraftFastMathNoSignedZeros == int(FastMathFlags::nsz) &&
              GraftFastMathAllowReciprocal == int(FastMathFlags::arcp) &&
              GraftFastMathContract == int(FastMathFlags::contract) &&
              GraftFastMathApproximateFunctions == int(FastMathFlags::afn));
static_assert(GraftOverflowNoSignedWrap == int(IntegerOverflowFlags::nsw) &&
              GraftOverflowNoUnsignedWrap == int(IntegerOverflowFlags::nuw));
static_assert(GraftRoundingToNearestEven ==
                  int(RoundingMode::to_nearest_even) &&
              GraftRoundingDownward == int(RoundingMode::downward) &&
              GraftRoundingUpward == int(RoundingMode::upward) &&
              GraftRoundingTowardZero == int(RoundingMode::toward_zero) &&
              GraftRoundingToNearestAway == int(RoundingMode::to_nearest_away));

/// No flags, if the op has no attribute of that kind.
template <typename FlagsAttr>
static FlagsAttr getFlags(Operation *op, StringRef name) {
  auto stored = op->getAttrOfType<FlagsAttr>(name);
  return stored ? stored : FlagsAttr::get(op->getContext(), {});
}

static void implyFlags(OpDefinition &op, StringRef name, StringRef kind,
                       StringRef summary) {
  op.dependencies.emplace_back(ArithDialect::getDialectNamespace());
  op.implyAttribute(
      name,
      combinators::withSummary(
          combinators::ofKindNamed<AttributeConstraint>(kind), summary),
      /*isOptional=*/false, ("#" + kind + "<none>").str());
}

namespace {
constexpr Interface fastMath = {"ArithFastMathInterface",
                                ArithFastMathInterface::getInterfaceID};
constexpr Interface overflowFlags = {
    "ArithIntegerOverflowFlagsInterface",
    ArithIntegerOverflowFlagsInterface::getInterfaceID};
constexpr Interface roundingMode = {"ArithRoundingModeInterface",
                                    ArithRoundingModeInterface::getInterfaceID};

struct FastMathModel : ArithFastMathInterface::FallbackModel<FastMathModel> {
  static StringRef getFastMathAttrName() { return "fastmath"; }

  FastMathFlagsAttr getFastMathFlagsAttr(Operation *op) const {
    return getFlags<FastMathFlagsAttr>(op, getFastMathAttrName());
  }
};

struct FastMathAspect : MarkerAspect<FastMathAspect, fastMath> {
  Error imply(OpDefinition &op) override {
    implyFlags(op, FastMathModel::getFastMathAttrName(),
               FastMathFlagsAttr::name, "Floating point fast math flags");
    return nullptr;
  }

  void install(Installer &installer) const override {
    installer.attach<FastMathModel>();
  }
};

struct OverflowModel
    : ArithIntegerOverflowFlagsInterface::FallbackModel<OverflowModel> {
  static StringRef getIntegerOverflowAttrName() { return "overflowFlags"; }

  IntegerOverflowFlagsAttr getOverflowAttr(Operation *op) const {
    return getFlags<IntegerOverflowFlagsAttr>(op, getIntegerOverflowAttrName());
  }

  bool hasNoUnsignedWrap(Operation *op) const {
    return bitEnumContainsAll(getOverflowAttr(op).getValue(),
                              IntegerOverflowFlags::nuw);
  }

  bool hasNoSignedWrap(Operation *op) const {
    return bitEnumContainsAll(getOverflowAttr(op).getValue(),
                              IntegerOverflowFlags::nsw);
  }
};

struct OverflowAspect : MarkerAspect<OverflowAspect, overflowFlags> {
  Error imply(OpDefinition &op) override {
    implyFlags(op, OverflowModel::getIntegerOverflowAttrName(),
               IntegerOverflowFlagsAttr::name, "Integer overflow arith flags");
    return nullptr;
  }

  void install(Installer &installer) const override {
    installer.attach<OverflowModel>();
  }
};

struct RoundingModel
    : ArithRoundingModeInterface::FallbackModel<RoundingModel> {
  static StringRef getRoundingModeAttrName() { return "roundingmode"; }

  RoundingModeAttr getRoundingModeAttr(Operation *op) const {
    return op->getAttrOfType<RoundingModeAttr>(getRoundingModeAttrName());
  }
};

struct RoundingAspect : MarkerAspect<RoundingAspect, roundingMode> {
  Error imply(OpDefinition &op) override {
    Enum modes(32, std::nullopt);
    modes.name = "RoundingMode";
    for (uint32_t value : llvm::seq(getMaxEnumValForRoundingMode() + 1))
      modes.addCase(stringifyRoundingMode(RoundingMode(value)), value);
    op.dependencies.emplace_back(ArithDialect::getDialectNamespace());
    op.implyAttribute(
        RoundingModel::getRoundingModeAttrName(),
        consume(graftAttributeConstraintCreateFromEnum(wrap(&modes))),
        /*isOptional=*/true);
    return nullptr;
  }

  void install(Installer &installer) const override {
    installer.attach<RoundingModel>();
  }
};
} // namespace

GraftInterface graftInterfaceGetFastMath() { return fastMath.toHandle(); }

void graftOpDefinitionAddFastMath(GraftOpDefinition op) {
  FastMathAspect::add(op);
}

GraftError graftOperationGetFastMathFlags(MlirOperation op,
                                          GraftFastMathFlags *flags) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(flags);
  *flags = 0;
  return query<ArithFastMathInterface>(op, fastMath, [&](auto iface) {
    if (FastMathFlagsAttr stored = iface.getFastMathFlagsAttr())
      *flags = static_cast<GraftFastMathFlags>(stored.getValue());
  });
}

GraftInterface graftInterfaceGetOverflowFlags() {
  return overflowFlags.toHandle();
}

void graftOpDefinitionAddOverflowFlags(GraftOpDefinition op) {
  OverflowAspect::add(op);
}

GraftError graftOperationGetOverflowFlags(MlirOperation op,
                                          GraftOverflowFlags *flags) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(flags);
  *flags = 0;
  return query<ArithIntegerOverflowFlagsInterface>(
      op, overflowFlags, [&](auto iface) {
        if (IntegerOverflowFlagsAttr stored = iface.getOverflowAttr())
          *flags = static_cast<GraftOverflowFlags>(stored.getValue());
      });
}

GraftInterface graftInterfaceGetRoundingMode() {
  return roundingMode.toHandle();
}

void graftOpDefinitionAddRoundingMode(GraftOpDefinition op) {
  RoundingAspect::add(op);
}

GraftError graftOperationGetRoundingMode(MlirOperation op,
                                         GraftRoundingMode *mode) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(mode);
  *mode = GraftRoundingUnspecified;
  return query<ArithRoundingModeInterface>(op, roundingMode, [&](auto iface) {
    if (RoundingModeAttr stored = iface.getRoundingModeAttr())
      *mode = static_cast<GraftRoundingMode>(stored.getValue());
  });
}
