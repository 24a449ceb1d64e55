// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/RuntimeVerifiable.h"
#include "Compat/LaterInterfaces.h"
#include "Registration/Interface.h"
#include "Runtime/Reach.h"
#include "Runtime/TentativeBuilder.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Interfaces/RuntimeVerifiableOpInterface.h"

using namespace graft;

namespace {
/// What a `GraftRuntimeChecks` points to.
struct RuntimeChecks {
  Operation *op;
  Location location;
  MlirRewriterBase builder;
  Explain explain;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftRuntimeChecks, RuntimeChecks)

static void loadDialects(MLIRContext *context) {
  context->loadDialect<cf::ControlFlowDialect>();
}

namespace {
constexpr Interface runtimeVerifiable = {
    "RuntimeVerifiableOpInterface",
    RuntimeVerifiableOpInterface::getInterfaceID};

struct ChecksModel : RuntimeVerifiableOpInterface::FallbackModel<ChecksModel> {
  void generateRuntimeVerification(Operation *op, OpBuilder &builder,
                                   Location location,
                                   Explain explain = explainFailedCheck) const {
    TentativeBuilder tentative(builder);
    tentative.pin(op);
    RuntimeChecks checks = {op, location, tentative.handle(), explain};
    if (succeeded(GRAFT_CALL(op, model, generate, wrap(op), tentative.handle(),
                             wrap(&checks))) &&
        succeeded(tentative.checkBuilt(op, "generate")))
      tentative.commit();
  }

  const GraftRuntimeVerifiableModel *model = nullptr;
};

using ChecksAspect = PlainAspect<ChecksModel, GraftRuntimeVerifiableModel,
                                 runtimeVerifiable, loadDialects>;
} // namespace

GraftError graftRuntimeChecksAdd(GraftRuntimeChecks checks, MlirValue condition,
                                 MlirStringRef message) {
  GRAFT_REQUIRE(checks.ptr);
  GRAFT_REQUIRE(condition.ptr);
  const RuntimeChecks &self = *unwrap(checks);
  MLIRContext *context = self.op->getContext();
  if (unwrap(condition).getType() != IntegerType::get(context, 1))
    return release(invalidArgument(
        "the condition is a '{0}', and no 'i1' of the op's context",
        unwrap(condition).getType()));
  RewriterBase &builder = *unwrap(self.builder);
  if (Error error = builder.getInsertionBlock()
                        ? checkPlace(builder)
                        : invalidArgument("the builder has no insertion point"))
    return release(std::move(error));
  cf::AssertOp::create(builder, self.location, unwrap(condition),
                       self.explain(self.op, toStringRef(message)));
  return graftSuccess();
}

GraftInterface graftInterfaceGetRuntimeVerifiable() {
  return runtimeVerifiable.toHandle();
}

void graftOpDefinitionAddRuntimeVerifiable(
    GraftOpDefinition op, const GraftRuntimeVerifiableModel *model) {
  ChecksAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.generate, "'generate'");
  });
}

GraftError graftOperationGenerateRuntimeChecks(MlirOperation op,
                                               MlirRewriterBase builder) {
  GRAFT_REQUIRE(op.ptr);
  return query<RuntimeVerifiableOpInterface>(
      op, runtimeVerifiable, [&](auto iface) {
        std::optional<OpBuilder> place;
        Error error = getQueryBuilder(iface, builder, place);
        if (!error && place)
          generateRuntimeChecks(iface, *place);
        return error;
      });
}
