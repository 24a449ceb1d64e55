// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/Interface.h"
#include "Interfaces/Ranges.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace graft;

/// The values that the op defines, apart from those that control flow gives.
static SmallVector<Value, 4> getOwnValues(Operation *op) {
  SmallVector<Value, 4> values(op->getResults());
  for (Region &region : op->getRegions())
    llvm::append_range(values, region.getArguments());
  if (auto branch = dyn_cast<RegionBranchOpInterface>(op)) {
    SmallVector<RegionSuccessor> successors;
    for (RegionBranchPoint point : branch.getAllRegionBranchPoints())
      branch.getSuccessorRegions(point, successors);
    for (RegionSuccessor successor : successors)
      llvm::erase_if(values, [&](Value value) {
        return llvm::is_contained(successor.getSuccessorInputs(), value);
      });
  }
  return values;
}

namespace {
constexpr Interface intRange = {"InferIntRangeInterface",
                                InferIntRangeInterface::getInterfaceID};

struct IntRangeModel
    : InferIntRangeInterface::ExternalModel<IntRangeModel,
                                            InferIntRangeInterface> {
  void inferResultRangesFromOptional(Operation *op,
                                     ArrayRef<IntegerValueRange> operands,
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

using IntRangeAspect = PlainAspect<IntRangeModel, GraftIntRangeModel, intRange>;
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
