// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Transform/TransformOp.h"
#include "Definition/Combinators.h"
#include "Registration/Interface.h"
#include "Registration/OpView.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Verdict.h"
#include "Support/Lists.h"
#include "mlir-graft/Interfaces/MemoryEffects.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

using namespace graft;
using transform::MappedValue;

template <typename Iface>
static bool implements(Type type) {
  return isa<Iface>(type);
}

/// Indexed by `GraftHandleKind`.
constexpr form::Implements<Type> handles[] = {
    {"TransformHandleTypeInterface",
     implements<transform::TransformHandleTypeInterface>},
    {"TransformValueHandleTypeInterface",
     implements<transform::TransformValueHandleTypeInterface>},
    {"TransformParamTypeInterface",
     implements<transform::TransformParamTypeInterface>}};

static bool isHandle(Type type, GraftHandleKind kind) {
  return handles[kind].test(type);
}

namespace {
/// What a `GraftTransformState` points to. It holds the results back until the
/// callback has returned, so that it can drop what the callback erases.
struct Application : RewriterBase::ForwardingListener {
  Application(Operation *op, transform::TransformState &state,
              OpBuilder::Listener *tracker)
      : ForwardingListener(tracker), op(op), state(state),
        results(op->getNumResults()) {}

  void drop(function_ref<bool(MappedValue)> isGone) {
    for (auto &payload : results)
      llvm::erase_if(payload, isGone);
  }

  void notifyOperationErased(Operation *erased) override {
    drop([&](MappedValue entry) {
      auto value = dyn_cast<Value>(entry);
      return value ? value.getDefiningOp() == erased
                   : dyn_cast<Operation *>(entry) == erased;
    });
    ForwardingListener::notifyOperationErased(erased);
  }

  void notifyBlockErased(Block *block) override {
    drop([&](MappedValue entry) {
      return isa<Value>(entry) && cast<Value>(entry).getParentBlock() == block;
    });
    ForwardingListener::notifyBlockErased(block);
  }

  Operation *op;
  transform::TransformState &state;
  SmallVector<SmallVector<MappedValue>, 1> results;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftTransformState, Application)

namespace {
constexpr Interface transformOp = {
    "TransformOpInterface", transform::TransformOpInterface::getInterfaceID};

struct TransformAspect
    : ModelAspect<TransformAspect, GraftTransformModel, transformOp> {
  SmallVector<const Interface *> getInterfaces() const override {
    return {&transformOp, static_cast<const Interface *>(
                              graftInterfaceGetMemoryEffects().ptr)};
  }

  Error complete(const OpDefinition &op) override;
  void install(Installer &installer) const override;

  std::vector<std::string> consumedNames;
  SmallVector<unsigned> consumed;
  bool consumesAll = false;
  bool modifiesPayload = false;
};

struct TransformModel
    : transform::TransformOpInterface::FallbackModel<TransformModel> {
  DiagnosedSilenceableFailure apply(Operation *op,
                                    transform::TransformRewriter &real,
                                    transform::TransformResults &results,
                                    transform::TransformState &state) const;
  bool allowsRepeatedHandleOperands(Operation *) const { return false; }

  const GraftTransformModel *model = nullptr;
};

struct HandleEffectsModel
    : MemoryEffectOpInterface::FallbackModel<HandleEffectsModel> {
  void
  getEffects(Operation *op,
             SmallVectorImpl<MemoryEffects::EffectInstance> &effects) const;

  const TransformAspect *aspect = nullptr;
};
} // namespace

DiagnosedSilenceableFailure
TransformModel::apply(Operation *op, transform::TransformRewriter &real,
                      transform::TransformResults &results,
                      transform::TransformState &state) const {
  Application application(op, state, real.getListener());
  CallbackRewriter rewriter(real);
  rewriter.setListener(&application);
  rewriter.pinned = op;
  rewriter.isInUnfinishedIR = false;
  Verdict verdict(op);
  LogicalResult outcome = verdict.checkCallback(
      "apply", model->apply(model->userData, wrap(op), wrap(&application),
                            rewriter.handle(), wrap(&verdict)));
  if (succeeded(outcome))
    outcome = check(op, "apply", rewriter.verifyChanges());
  if (failed(outcome))
    suspect(state.getTopLevel(), DoubtContents);
  for (auto [handle, payload] :
       llvm::zip(op->getResults(), application.results))
    results.setMappedValues(handle, payload);
  if (failed(outcome))
    return DiagnosedSilenceableFailure::definiteFailure();
  if (!verdict.isRejected())
    return DiagnosedSilenceableFailure::success();
  if (verdict.isSilenceable)
    return DiagnosedSilenceableFailure::silenceableFailure(
        verdict.getDiagnostics());
  (void)verdict.conclude("apply", graftSuccess());
  return DiagnosedSilenceableFailure::definiteFailure();
}

void HandleEffectsModel::getEffects(
    Operation *op,
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) const {
  for (OpOperand &operand : op->getOpOperands()) {
    auto holdsIt = [&](unsigned part) {
      return locatePart(*DefinedOp::lookup(op->getName()), op, GraftPartOperand,
                        part)
          .value_or(Span())
          .contains(operand.getOperandNumber());
    };
    if (aspect->consumesAll || llvm::any_of(aspect->consumed, holdsIt))
      transform::consumesHandle(operand, effects);
    else
      transform::onlyReadsHandle(operand, effects);
  }
  transform::producesHandle(op->getOpResults(), effects);
  if (aspect->modifiesPayload)
    transform::modifiesPayload(effects);
  else
    transform::onlyReadsPayload(effects);
}

Error TransformAspect::complete(const OpDefinition &op) {
  if (!model)
    return invalidDefinition(
        "it has effects on handles or on the payload, but no transform model");
  for (const std::string &name : consumedNames) {
    auto index = op.findPart(GraftPartOperand, name);
    if (!index && !name.empty())
      return invalidDefinition(
          "it consumes '{0}', which is no operand that it declares{1}", name,
          op.suggest(GraftPartOperand, name));
    consumesAll |= name.empty();
    if (index)
      consumed.push_back(*index);
  }
  return nullptr;
}

/// The interpreter takes every operand and result for a handle.
static LogicalResult verifyHandles(Operation *op) {
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  for (Type type : types)
    if (!isHandle(type, GraftHandleOps) && !isHandle(type, GraftHandleValues) &&
        !isHandle(type, GraftHandleParams))
      return op->emitOpError("is a transform op, so its operands and results "
                             "must be handles, unlike ")
             << type;
  return transform::detail::verifyTransformOpInterface(op);
}

void TransformAspect::install(Installer &installer) const {
  installer.attach<TransformModel>().model = model.get();
  installer.attach<HandleEffectsModel>().aspect = this;
  installer.checks.beforeRegions.emplace_back(verifyHandles);
}

GraftTypeConstraint graftTypeConstraintCreateHandle(GraftHandleKind kind) {
  using namespace combinators;
  if (!isIndexInto(kind, std::size(handles)))
    return toHandle(
        invalid<TypeConstraint>("unknown kind of handle " + Twine(kind)));
  return toHandle(make<TypeConstraint>(handles[kind].interface + " instance",
                                       handles[kind]));
}

static Error checkHandle(const Application &application, Value handle,
                         GraftHandleKind kind, bool isResult) {
  if (isResult ? handle.getDefiningOp() != application.op
               : !llvm::is_contained(application.op->getOperands(), handle))
    return invalidArgument("the handle is no {0} of the transform op",
                           isResult ? "result" : "operand");
  if (!isHandle(handle.getType(), kind))
    return invalidArgument("a handle of type '{0}' has no {1}",
                           handle.getType(), handles[kind].interface);
  return nullptr;
}

template <typename List, typename Read>
static GraftError getPayload(const Application &application, Value handle,
                             GraftHandleKind kind, List &list, Read read) {
  list.clear();
  Error error = checkHandle(application, handle, kind, /*isResult=*/false);
  if (!error)
    llvm::append_range(list, (application.state.*read)(handle));
  return release(std::move(error));
}

static MLIRContext *getContextOf(Operation *op) { return op->getContext(); }
template <typename T>
static MLIRContext *getContextOf(T entry) {
  return entry.getContext();
}

template <typename List>
static GraftError setPayload(Application &application, Value handle,
                             GraftHandleKind kind, const List &list) {
  if (Error error = checkHandle(application, handle, kind, /*isResult=*/true))
    return release(std::move(error));
  if (llvm::any_of(list, [&](auto entry) {
        return !entry || getContextOf(entry) != handle.getContext();
      }))
    return release(invalidArgument(
        "some of the payload is null, or belongs to another context"));
  application.results[cast<OpResult>(handle).getResultNumber()].assign(
      list.begin(), list.end());
  return graftSuccess();
}

#define GRAFT_DEFINE_PAYLOAD(Kind, List, reader)                               \
  GraftError graftTransformStateGet##Kind(GraftTransformState state,           \
                                          MlirValue handle, List list) {       \
    GRAFT_REQUIRE(state.ptr);                                                  \
    GRAFT_REQUIRE(handle.ptr);                                                 \
    GRAFT_REQUIRE(list.ptr);                                                   \
    return getPayload(*unwrap(state), unwrap(handle), GraftHandle##Kind,       \
                      *unwrap(list), &transform::TransformState::reader);      \
  }                                                                            \
  GraftError graftTransformStateSet##Kind(GraftTransformState state,           \
                                          MlirValue handle, List list) {       \
    GRAFT_REQUIRE(state.ptr);                                                  \
    GRAFT_REQUIRE(handle.ptr);                                                 \
    GRAFT_REQUIRE(list.ptr);                                                   \
    return setPayload(*unwrap(state), unwrap(handle), GraftHandle##Kind,       \
                      *unwrap(list));                                          \
  }

GRAFT_DEFINE_PAYLOAD(Ops, GraftOperationList, getPayloadOps)
GRAFT_DEFINE_PAYLOAD(Values, GraftValueList, getPayloadValues)
GRAFT_DEFINE_PAYLOAD(Params, GraftAttributeList, getParams)

GraftInterface graftInterfaceGetTransform() { return transformOp.toHandle(); }

void graftOpDefinitionAddTransform(GraftOpDefinition op,
                                   const GraftTransformModel *model) {
  TransformAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.apply, "'apply'");
  });
}

void graftOpDefinitionConsumeHandle(GraftOpDefinition op,
                                    MlirStringRef operand) {
  declareModel(op, [&](OpDefinition &definition) -> Error {
    definition.aspects.getOrAdd<TransformAspect>().consumedNames.emplace_back(
        toStringRef(operand));
    return nullptr;
  });
}

void graftOpDefinitionModifyPayload(GraftOpDefinition op) {
  declareModel(op, [](OpDefinition &definition) -> Error {
    definition.aspects.getOrAdd<TransformAspect>().modifiesPayload = true;
    return nullptr;
  });
}
