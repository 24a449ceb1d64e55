// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/TraitInterfaces.h"
#include "Compat/RegionEdges.h"

#include "Registration/Installer.h"
#include "Support/Thunk.h"

#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace graft;

namespace {
struct ReturnLikeModel
    : RegionBranchTerminatorOpInterface::ExternalModel<
          ReturnLikeModel, RegionBranchTerminatorOpInterface> {
  MutableOperandRange getMutableSuccessorOperands(Operation *op,
                                                  RegionTarget) const {
    return {op, 0, forwardsNothing(op) ? 0 : op->getNumOperands()};
  }
};

struct ReturnLikeAspect : Clonable<ReturnLikeAspect, OpAspect> {
  SmallVector<const Interface *> getImpliedInterfaces() const override {
    static constexpr Interface terminator = {
        "RegionBranchTerminatorOpInterface",
        RegionBranchTerminatorOpInterface::getInterfaceID};
    return {&terminator};
  }

  void install(Installer &) const override {}

  /// The op's own model, if it has one, comes first.
  void installDerived(Installer &installer) const override {
    if (!installer.name.hasInterface<RegionBranchTerminatorOpInterface>())
      installer.attach<ReturnLikeModel>();
  }
};

struct RegionKindModel : RegionKindInterface::FallbackModel<RegionKindModel> {
  static RegionKind getRegionKind(unsigned) { return RegionKind::Graph; }
  static bool hasSSADominance(unsigned) { return false; }
};

struct RegionKindAspect : Clonable<RegionKindAspect, OpAspect> {
  Error imply(OpDefinition &op) override {
    if (llvm::all_of(op.regions(), std::mem_fn(&Part::isGraph))) {
      op.impliedTraits.push_back(TypeID::get<OpTrait::HasOnlyGraphRegion>());
      return nullptr;
    }
    // Only an op with both kinds of region needs functions of its own.
    auto isGraph = [regions = op.regions()](size_t index) {
      return regions[std::min(index, regions.size() - 1)].isGraph;
    };
    if (Error error = getKind.bind("getRegionKind", [isGraph](unsigned index) {
          return isGraph(index) ? RegionKind::Graph : RegionKind::SSACFG;
        }))
      return error;
    return hasDominance.bind("hasSSADominance", std::not_fn(isGraph));
  }

  void install(Installer &installer) const override {
    RegionKindInterface::Concept &model = installer.attach<RegionKindModel>();
    if (getKind) {
      model.getRegionKind = getKind.get();
      model.hasSSADominance = hasDominance.get();
    }
  }

  Thunk<RegionKind(unsigned)> getKind;
  Thunk<bool(unsigned)> hasDominance;
};
} // namespace

void graft::implyTraitInterfaces(OpDefinition &op) {
  if (op.hasTrait(GraftTraitReturnLike))
    op.aspects.getOrAdd<ReturnLikeAspect>();
  if (llvm::any_of(op.regions(), std::mem_fn(&Part::isGraph)))
    op.aspects.getOrAdd<RegionKindAspect>();
}
