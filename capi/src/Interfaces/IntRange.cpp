// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interfaces/Edges.h"
#include "Interfaces/Ranges.h"
#include "Registration/Interface.h"
#include "mlir/IR/Matchers.h"

using namespace graft;

namespace {
constexpr Interface intRange = {"InferIntRangeInterface",
                                InferIntRangeInterface::getInterfaceID,
                                isWithheld<InferIntRangeInterface>};

struct IntRangeModel
    : InferIntRangeInterface::ExternalModel<IntRangeModel,
                                            InferIntRangeInterface> {
  void inferResultRangesFromOptional(Operation *op,
                                     ArrayRef<IntegerValueRange> operands,
                                     SetIntLatticeFn set) const {
    if (op->getNumRegions() == 0 || DeclaredAnswers::areWanted())
      return infer(op, operands, set);
    if (op->getNumResults() != 0)
      infer(op, operands, [&](Value value, const IntegerValueRange &range) {
        if (isa<OpResult>(value))
          set(value, range);
      });
    // The analysis does not come back to a region's arguments when an operand's
    // range grows, so theirs may rest only on ranges that never do.
    auto fixed = llvm::map_to_vector(op->getOperands(), [](Value value) {
      APInt constant;
      return matchPattern(value, m_ConstantInt(&constant)) &&
                     constant.getBitWidth() == getRangeWidth(value)
                 ? IntegerValueRange(ConstantIntRanges::constant(constant))
                 : IntegerValueRange::getMaxRange(value);
    });
    infer(op, fixed, [&](Value value, const IntegerValueRange &range) {
      if (isa<BlockArgument>(value))
        set(value, range);
    });
  }

  void infer(Operation *op, ArrayRef<IntegerValueRange> operands,
             SetIntLatticeFn set) const {
    bool isWaiting =
        llvm::any_of(llvm::zip(op->getOperands(), operands), [](auto entry) {
          return std::get<1>(entry).isUninitialized() &&
                 getRangeWidth(std::get<0>(entry)) != 0;
        });
    if (isWaiting && model->infer)
      return;
    Ranges ranges;
    ranges.op = op;
    ranges.operands = operands.take_front(op->getNumOperands());
    StringRef name = model->infer ? "infer" : "inferFromKnown";
    auto *callback = model->infer ? model->infer : model->inferFromKnown;
    if (failed(
            check(op, name,
                  adopt(callback(model->userData, wrap(op), wrap(&ranges))))) ||
        failed(check(op, name, std::move(ranges.mistake.error)))) {
      ranges.byValue.clear();
      isWaiting = false;
    }
    for (auto [value, range] : ranges.byValue)
      set(value, *range);
    // To the analysis, a value without a range is one that never comes about.
    if (!isWaiting)
      for (Value value : getOwnValues(op))
        if (!ranges.byValue.contains(value) && getRangeWidth(value) != 0)
          set(value, IntegerValueRange::getMaxRange(value));
  }

  const GraftIntRangeModel *model = nullptr;
};

struct IntRangeAspect
    : ModelAspect<IntRangeAspect, GraftIntRangeModel, intRange> {
  void install(Installer &) const override {}

  /// On a region branch with this interface, the analysis leaves a result that
  /// an edge does not set without a range, or crashes on it.
  void installDerived(Installer &installer) const override {
    bool isSafe = installer.name.hasTrait<OpTrait::ZeroResults>() ||
                  !hasRegionBranchModel(installer.name);
    (isSafe ? installer.attach<IntRangeModel>()
            : installer.withhold<IntRangeModel>())
        .model = model.get();
  }
};
} // namespace

GraftInterface graftInterfaceGetIntRange() { return intRange.toHandle(); }

void graftOpDefinitionAddIntRange(GraftOpDefinition op,
                                  const GraftIntRangeModel *model) {
  IntRangeAspect::add(op, model, [](const auto &given) {
    return requireCallback(!given.infer != !given.inferFromKnown,
                           "'infer' or 'inferFromKnown', and not both");
  });
}

GraftError graftOperationInferIntRanges(MlirOperation op, GraftRanges ranges) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(ranges.ptr);
  Ranges &known = *unwrap(ranges);
  if (Error mistake = std::move(known.mistake.error))
    return release(
        invalidArgument("the ranges are unusable, as {0}", mistake->message));
  DeclaredAnswers declared;
  return query<InferIntRangeInterface>(
      op, intRange, [&](InferIntRangeInterface iface) {
        auto operands =
            llvm::map_to_vector(iface->getOperands(), [&](Value value) {
              const ConstantIntRanges *range = known.find(value);
              return range ? IntegerValueRange(*range)
                           : IntegerValueRange::getMaxRange(value);
            });
        iface.inferResultRangesFromOptional(
            operands, [&](Value value, const IntegerValueRange &range) {
              if (!range.isUninitialized())
                known.byValue[value] = known.keep(range.getValue());
            });
      });
}
