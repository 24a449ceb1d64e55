// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Completes definitions with cautious models, and contexts with guards.

#include "Registration/Caution.h"
#include "Compat/Backports.h"
#include "Compat/StockFaults.h"
#include "Runtime/Poison.h"

#include "Calls/CallView.h"
#include "Caution/Deallocation.h"
#include "Caution/FixedPoints.h"
#include "Caution/Guards.h"
#include "Compat/PassControl.h"
#include "Definition/KindDefinition.h"
#include "Interfaces/BufferDeallocation.h"
#include "Interfaces/Cautious.h"
#include "Interfaces/RegionExecution.h"

#include "mlir/Interfaces/FoldInterfaces.h"

using namespace graft;

static FixedPoints &getFixedPoints(Operation *op) {
  return *ContextState::lookup(op->getContext())->findPart<FixedPoints>();
}

static LogicalResult guardFixedPoint(Pass &pass, function_ref<void()> run) {
  Operation *root = getRunningPassRoot(pass);
  getFixedPoints(root).runOn(root, run);
  return success();
}

static LogicalResult guardConstants(Pass &pass, function_ref<void()> run) {
  Operation *root = getRunningPassRoot(pass);
  return guardForwardAnalysis(
      pass, [&] { getFixedPoints(root).runKeepingConstants(root, run); });
}

static LogicalResult guard(StringRef argument, Pass &pass,
                           function_ref<void()> run) {
  using Guard = LogicalResult (*)(Pass &, function_ref<void()>);
  Guard found =
      graft::StringSwitch<Guard>(argument)
          .Case("composite-fixed-point-pass", guardFixedPoint)
          .Case("sccp", guardConstants)
          .Cases({"int-range-optimizations", "arith-unsigned-when-equivalent",
                  "arith-int-range-narrowing"},
                 guardForwardAnalysis)
          .Case("mlprogram-pipeline-globals", guardGlobals)
          .Case("remove-dead-values", guardDeadValues)
          .Case("one-shot-bufferize", guardBufferization)
          .Case("canonicalize", guardCanonicalization)
          .Cases({"buffer-results-to-out-params",
                  "drop-equivalent-buffer-results"},
                 guardBufferResults)
          .Case("buffer-hoisting", guardHoisting)
          .Case("buffer-loop-hoisting", guardLoopHoisting)
          .Case("promote-buffers-to-stack", guardStackPromotion)
          .Case("optimize-allocation-liveness", guardAllocationLiveness)
          .Case("ownership-based-buffer-deallocation", guardDeallocation)
          .Default(nullptr);
  if (found)
    return found(pass, run);
  run();
  return success();
}

namespace {
/// Constants rise to the nearest isolated op, and so would leave a function
/// that does not say that it is one.
struct KeepConstantsInSymbols final : DialectFoldInterface {
  using DialectFoldInterface::DialectFoldInterface;

  bool shouldMaterializeInto(Region *region) const override {
    return isa<SymbolOpInterface>(region->getParentOp());
  }
};
} // namespace

void graft::addCautiousModels(Installer &installer) {
  ContextState &state = installer.state;
  if (!state.findPart<FixedPoints>()) {
    state.getPart<FixedPoints>();
    state.setPassGuard(guard);
    registerHoldOp(state);
    guardTransformOps(state.getContext());
    if (hasOldDeadValues)
      loadPoison(state.getContext());
  }

  OperationName name = installer.name;
  if (!installer.defined) {
    // A C++ op says all that is true of it, but we have made this one a call
    // that MLIR cannot see.
    if (auto kind = findCallKind(name);
        kind && !kind->isCpp && kind->needsSplit()) {
      addCautiousAliases(installer);
      addCautiousDeallocation(installer);
    } else if (findDeallocationModel(name)) {
      addCautiousDeallocation(installer);
    }
    return;
  }

  // What was cautious before may be in the way of a model attached since.
  llvm::erase_if(installer.defined->fallbacks,
                 [](const auto &each) { return each.onlyPass.empty(); });
  addCautiousAliases(installer);
  addCautiousBufferization(installer);
  addCautiousDeallocation(installer);
  addCautiousEffects(installer);
  addCautiousExecution(installer);
  if (name.hasInterface<SymbolOpInterface>() &&
      !name.hasTrait<OpTrait::ZeroRegions>() &&
      !name.hasTrait<OpTrait::IsIsolatedFromAbove>() &&
      !name.getDialect()->getRegisteredInterface<DialectFoldInterface>())
    name.getDialect()->addInterfaces<KeepConstantsInSymbols>();
}

void graft::addCautiousModels(const KindDefinition &kind,
                              detail::InterfaceMap &interfaces) {
  if (kind.isType)
    addCautiousLayout(interfaces);
}
