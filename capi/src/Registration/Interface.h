// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_INTERFACE_H
#define GRAFT_REGISTRATION_INTERFACE_H

#include "Registration/Installer.h"
#include "Runtime/Failure.h"
#include "Runtime/Trust.h"

namespace graft {

/// The usual aspect: one model from the caller, for the interface `Described`.
template <typename Derived, typename CModel, const Interface &Described>
struct ModelAspect : OpAspect {
  std::unique_ptr<OpAspect> clone() const final {
    return std::make_unique<Derived>(static_cast<const Derived &>(*this));
  }

  SmallVector<const Interface *> getInterfaces() const override {
    return {&Described};
  }

  /// The body of `graftOpDefinitionAdd...`. `validate` sees the adopted model.
  static void add(GraftOpDefinition handle, const CModel *given,
                  function_ref<Error(const CModel &)> validate = nullptr) {
    Model<CModel> adopted;
    Error refusal = adoptModel(given, adopted);
    if (!refusal && validate)
      refusal = validate(*adopted);
    declareModel(handle, [&](OpDefinition &op) -> Error {
      if (refusal)
        return Draft::inContext(Described.name, std::move(refusal));
      auto &aspect = op.aspects.getOrAdd<Derived>();
      if (aspect.model)
        return makeError(GraftErrorAlreadyExists,
                         "it has been given a model for {0} already",
                         Described.name);
      aspect.model = adopted;
      return nullptr;
    });
  }

  Model<CModel> model;

private:
  ModelAspect() = default;
  friend Derived;
};

/// For `ModelAspect::add`.
inline Error requireCallback(bool isSet, StringRef name) {
  return isSet ? nullptr
               : invalidDefinition("the model needs the callback {0}", name);
}

/// The aspect of an interface that needs nothing but its model. `MlirModel` has
/// a member `model` for the caller's. `Load` loads the dialects that it builds.
template <typename MlirModel, typename CModel, const Interface &Described,
          void (*Load)(MLIRContext *) = nullptr>
struct PlainAspect
    : ModelAspect<PlainAspect<MlirModel, CModel, Described, Load>, CModel,
                  Described> {
  void install(Installer &installer) const override {
    if constexpr (Load != nullptr)
      Load(installer.name.getContext());
    installer.attach<MlirModel>().model = this->model.get();
  }
};

/// The aspect of an interface that is declared without a model.
template <typename Derived, const Interface &Described>
struct MarkerAspect : OpAspect {
  std::unique_ptr<OpAspect> clone() const final {
    return std::make_unique<Derived>(static_cast<const Derived &>(*this));
  }

  SmallVector<const Interface *> getInterfaces() const override {
    return {&Described};
  }

  /// The body of `graftOpDefinitionAdd...`.
  static void add(GraftOpDefinition handle) {
    declareModel(handle, [](OpDefinition &op) -> Error {
      op.aspects.getOrAdd<Derived>();
      return nullptr;
    });
  }

private:
  MarkerAspect() = default;
  friend Derived;
};

/// Runs a query on an op that has `Iface`, and returns the failure of any
/// callback under it. `ask` returns nothing, or an `Error`.
template <typename Iface, typename Ask>
GraftError query(MlirOperation handle, const Interface &described,
                 Reliance reliance, Ask ask) {
  Operation *op = unwrap(handle);
  auto iface = castDeclared<Iface>(op);
  // A malformed symbol passes for no symbol.
  if (Error error = iface || described.isOn(op->getName()) ? trust(op, reliance)
                                                           : nullptr)
    return release(std::move(error));
  if (!iface)
    return described.missingOn(op);
  FailureScope scope(op->getContext());
  if constexpr (std::is_void_v<decltype(ask(iface))>)
    ask(iface);
  else if (Error error = ask(iface); error && !scope.hasFailed())
    return release(std::move(error));
  return scope.take();
}

template <typename Iface, typename Ask>
GraftError query(MlirOperation handle, const Interface &described, Ask ask) {
  return query<Iface>(handle, described, Reliance::Op, ask);
}

/// Runs a query on a type or an attribute that has `Iface`, in the same way.
template <typename Iface, typename Subject, typename Ask>
GraftError queryKind(Subject subject, const Interface &described, Ask ask) {
  auto iface = dyn_cast<Iface>(subject);
  if (!iface)
    return described.missingOn(subject);
  FailureScope scope(subject.getContext());
  Error error = ask(iface);
  return scope.hasFailed() ? scope.take() : release(std::move(error));
}

/// Runs one of MLIR's questions that any op can be asked, and all in it.
GraftError queryFlag(MlirOperation op, bool *answer, bool (*ask)(Operation *));

/// One of MLIR's verifiers, made to fail if a callback does while it runs. It
/// would otherwise go on with the cautious answer, and might accept.
inline OpCheck withoutFailures(LogicalResult (*verify)(Operation *)) {
  return [verify](Operation *op) {
    uint64_t before = getNumFailuresOnThread();
    return success(succeeded(verify(op)) && getNumFailuresOnThread() == before);
  };
}

/// The body of an `areTypesCompatible` method, for a model with that callback.
template <typename CModel>
bool areTypesCompatible(const CModel *model, Operation *op, Type lhs,
                        Type rhs) {
  bool compatible = lhs == rhs;
  return (compatible || !model->areTypesCompatible ||
          succeeded(GRAFT_CALL(op, model, areTypesCompatible, wrap(op),
                               wrap(lhs), wrap(rhs), &compatible))) &&
         compatible;
}

} // namespace graft

#endif // GRAFT_REGISTRATION_INTERFACE_H
