// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Calls/CallView.h"
#include "Calls/Protection.h"
#include "Interfaces/Bases.h"
#include "Support/Lists.h"

using namespace graft;

namespace {
constexpr Interface call = {
    "CallOpInterface", CallOpInterface::getInterfaceID,
    [](OperationName name) { return findCallKind(name).has_value(); }};

/// For a call that forwards everything at equal types, which MLIR reads right.
struct CallModel
    : WithArgAndResultAttrs<
          CallOpInterface::ExternalModel<CallModel, CallOpInterface>> {
  /// The verifier has asked the same, so a failure here has failed a callback.
  FailureOr<CallView> view(Operation *op) const {
    return CallView::of(op, kind);
  }

  CallInterfaceCallable getCallableForCallee(Operation *op) const {
    FailureOr<CallView> self = view(op);
    return succeeded(self) ? self->getCallee()
                           : SymbolRefAttr::get(op->getContext(), "<unknown>");
  }

  void setCalleeFromCallable(Operation *op,
                             CallInterfaceCallable callee) const {
    FailureOr<CallView> self = view(op);
    if (failed(self))
      return;
    if (self->calleeOperand && isa<Value>(callee))
      op->setOperand(*self->calleeOperand, cast<Value>(callee));
    else if (self->symbol && isa<SymbolRefAttr>(callee))
      op->setAttr(self->symbolName, cast<SymbolRefAttr>(callee));
    else
      (void)reportFailure(op, "locateCallee",
                          wrongAnswer("a pass turns a direct call into an "
                                      "indirect one, or the reverse"));
  }

  OperandRange getArgOperands(Operation *op) const {
    FailureOr<CallView> self = view(op);
    return succeeded(self) ? self->getArguments() : op->getOperands();
  }

  MutableOperandRange getArgOperandsMutable(Operation *op) const {
    FailureOr<CallView> self = view(op);
    return succeeded(self) ? Selection{op, self->operands}.toRange()
                           : MutableOperandRange(op);
  }

  Operation *resolveCallableInTable(Operation *op,
                                    SymbolTableCollection *tables) const {
    return resolveToCallable(op, tables);
  }

  Operation *resolveCallable(Operation *op) const {
    return resolveToCallable(op, nullptr);
  }

  CallKind kind;
};

template <bool IsCpp>
struct CallAspect : ModelAspect<CallAspect<IsCpp>, GraftCallModel, call> {
  CallKind getKind() const { return {this->model.get(), IsCpp}; }

  Error imply(OpDefinition &op) override {
    op.isCall = true;
    return nullptr;
  }

  Error complete(const OpDefinition &op) override {
    if (IsCpp && !op.isAttachment)
      return invalidDefinition("forwarded results alone are for a C++ call; "
                               "add a call model instead");
    // Now, since a pipeline may be parsed before any context loads the op.
    if (getKind().needsSplit())
      registerWrapperPass();
    return nullptr;
  }

  SmallVector<const Interface *> getInterfaces() const override {
    return IsCpp ? SmallVector<const Interface *>()
                 : SmallVector<const Interface *>{&call};
  }

  Error checkAttachable(RegisteredOperationName op) const override {
    std::optional<CallKind> existing = findCallKind(op);
    if (IsCpp && !existing)
      return makeError(GraftErrorUnsupported,
                       "it is no call; attach a call model instead");
    if (IsCpp && existing->model)
      return makeError(GraftErrorAlreadyExists,
                       "it already has a model of its forwarded results");
    return nullptr;
  }

  void install(Installer &installer) const override {
    CallKind kind = getKind();
    installer.state.getPart<CallKinds>().byName[installer.name] = kind;
    if (kind.needsSplit()) {
      enableProtection(installer.state);
    } else if (!IsCpp) {
      attachArgAndResultAttrs(installer);
      installer.attach<CallModel>().kind = kind;
    }
    auto verifyAlone =
        [kind, &state = installer.state](Operation *op) -> FailureOr<CallView> {
      if (kind.needsSplit() && failed(verifyProtected(state, op)))
        return failure();
      return CallView::of(op, kind);
    };
    if (installer.defined)
      installer.checks.beforeRegions.emplace_back(verifyAlone);
    installer.addSymbolUseCheck(
        [kind, verifyAlone, isChecked = installer.defined != nullptr](
            Operation *op, SymbolTableCollection &tables) {
          FailureOr<CallView> view =
              isChecked ? CallView::of(op, kind) : verifyAlone(op);
          return succeeded(view) ? view->verify(&tables) : failure();
        });
  }
};
} // namespace

GraftInterface graftInterfaceGetCall() { return call.toHandle(); }

void graftOpDefinitionAddCall(GraftOpDefinition op,
                              const GraftCallModel *model) {
  CallAspect<false>::add(op, model);
}

void graftOpDefinitionAddForwardedResults(GraftOpDefinition op,
                                          const GraftCallModel *model) {
  CallAspect<true>::add(op, model, [](const auto &given) {
    if (given.locateCallee || given.getForwardedOperands)
      return invalidDefinition(
          "a C++ call keeps its own callee and arguments, so the model cannot "
          "have 'locateCallee' or 'getForwardedOperands'");
    return requireCallback(given.getForwardedResults ||
                               given.areTypesCompatible,
                           "'getForwardedResults' or 'areTypesCompatible'");
  });
}

/// Runs a query on any call. `ask` returns nothing, or a verdict.
template <typename Ask>
static GraftError queryCall(MlirOperation handle, Ask ask) {
  Operation *op = unwrap(handle);
  std::optional<CallKind> kind = findCallKind(op->getName());
  if (!kind)
    return call.missingOn(op);
  if (Error error = trust(op, Reliance::Parts))
    return release(std::move(error));
  return runCheck(op, [&] {
    FailureOr<CallView> view = CallView::of(op, *kind);
    if (failed(view))
      return failure();
    if constexpr (std::is_void_v<decltype(ask(*view))>) {
      ask(*view);
      return success();
    } else {
      return ask(*view);
    }
  });
}

GraftError graftOperationGetCallee(MlirOperation op, MlirAttribute *symbolRef,
                                   MlirValue *value) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(symbolRef);
  GRAFT_REQUIRE(value);
  *symbolRef = {nullptr};
  *value = {nullptr};
  return queryCall(op, [&](const CallView &view) {
    *symbolRef = wrap(view.symbol);
    *value = wrap(dyn_cast_if_present<Value>(view.getCallee()));
  });
}

GraftError graftOperationResolveCallee(MlirOperation op,
                                       MlirOperation *callable) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(callable);
  *callable = {nullptr};
  return queryCall(op, [&](const CallView &view) {
    *callable = wrap(view.resolve(nullptr).getOperation());
  });
}

static GraftError getSpan(MlirOperation op, Span CallView::*span,
                          intptr_t *start, intptr_t *count) {
  *start = *count = 0;
  return queryCall(op, [&](const CallView &view) {
    *start = static_cast<intptr_t>((view.*span).start);
    *count = static_cast<intptr_t>((view.*span).count);
  });
}

GraftError graftOperationGetForwardedOperands(MlirOperation op, intptr_t *start,
                                              intptr_t *count) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(start);
  GRAFT_REQUIRE(count);
  return getSpan(op, &CallView::operands, start, count);
}

GraftError graftOperationGetForwardedResults(MlirOperation op, intptr_t *start,
                                             intptr_t *count) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(start);
  GRAFT_REQUIRE(count);
  return getSpan(op, &CallView::results, start, count);
}

GraftError graftOperationVerifyCall(MlirOperation op) {
  GRAFT_REQUIRE(op.ptr);
  return queryCall(op,
                   [](const CallView &view) { return view.verify(nullptr); });
}

GraftError graftOperationVerifyCallAgainst(MlirOperation op,
                                           GraftTypeList inputs,
                                           GraftTypeList results) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(inputs.ptr);
  GRAFT_REQUIRE(results.ptr);
  if (checkAnswers(llvm::concat<Type>(*unwrap(inputs), *unwrap(results)),
                   unwrap(op)->getContext()))
    return release(invalidArgument(
        "one of the types is null, or belongs to another context"));
  return queryCall(op, [&](const CallView &view) {
    return view.verifyAgainst(*unwrap(inputs), *unwrap(results));
  });
}
