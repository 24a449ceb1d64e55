// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// No action stands around a transform op. But each context has its own copy of
// an op's function table, where checks can be put around `apply`.

#include "Caution/Guards.h"
#include "Caution/PinnedSymbols.h"

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

#include <atomic>

using namespace graft;
using namespace mlir::transform;

/// These reorder or remove a function's values, and update only `func.call`.
static LogicalResult checkCallers(Operation *transform, Operation *module) {
  Operation *user = findOtherUser(
      module, transform->getAttrOfType<SymbolRefAttr>("function_name"));
  if (!user)
    return success();
  return user->emitOpError("would not follow the change that '")
         << transform->getName() << "' makes to its callee; lower it first";
}

static LogicalResult checkBufferization(Operation *transform,
                                        Operation *target) {
  auto functions =
      transform->getAttrOfType<BoolAttr>("bufferize_function_boundaries");
  return checkTensorBranches(target, functions && functions.getValue());
}

namespace {
/// Checks each op of the first handle.
struct Check {
  StringLiteral name;
  LogicalResult (*run)(Operation *transform, Operation *payload);
  /// Only for a transform that keeps those ops.
  LogicalResult (*runAfter)(Operation *payload) = nullptr;
};

constexpr Check checks[] = {
    {"transform.func.replace_func_signature", checkCallers},
    {"transform.func.deduplicate_func_args", checkCallers},
    {"transform.bufferization.one_shot_bufferize", checkBufferization,
     checkTensorBorders}};

template <size_t Index>
class Checked {
public:
  static void install(MLIRContext *context) {
    auto name = RegisteredOperationName::lookup(checks[Index].name, context);
    auto *table = name ? name->getInterface<TransformOpInterface>() : nullptr;
    if (table && table->apply != apply)
      stock = std::exchange(table->apply, apply);
  }

private:
  static DiagnosedSilenceableFailure
  apply(const TransformOpInterface::Concept *table, Operation *op,
        TransformRewriter &rewriter, TransformResults &results,
        TransformState &state) {
    auto payloads = llvm::to_vector(state.getPayloadOps(op->getOperand(0)));
    for (Operation *payload : payloads)
      if (failed(checks[Index].run(op, payload)))
        return DiagnosedSilenceableFailure::definiteFailure();
    DiagnosedSilenceableFailure outcome =
        stock.load()(table, op, rewriter, results, state);
    if (outcome.succeeded() && checks[Index].runAfter)
      for (Operation *payload : payloads)
        if (failed(checks[Index].runAfter(payload)))
          return DiagnosedSilenceableFailure::definiteFailure();
    return outcome;
  }

  /// It does not differ between contexts.
  static inline std::atomic<decltype(&apply)> stock;
};

/// It follows the extensions that bring the ops, which the context had first.
struct InstallChecks final : DialectExtensionBase {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(InstallChecks)

  InstallChecks() : DialectExtensionBase(StringRef("transform")) {}

  void apply(MLIRContext *context, MutableArrayRef<Dialect *>) const override {
    static_assert(std::size(checks) == 3);
    Checked<0>::install(context);
    Checked<1>::install(context);
    Checked<2>::install(context);
  }

  std::unique_ptr<DialectExtensionBase> clone() const override {
    return std::make_unique<InstallChecks>();
  }
};
} // namespace

void graft::guardTransformOps(MLIRContext *context) {
  DialectRegistry registry;
  registry.addExtension(TypeID::get<InstallChecks>(),
                        std::make_unique<InstallChecks>());
  context->appendDialectRegistry(registry);
}
