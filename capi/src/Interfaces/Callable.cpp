// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/Callable.h"
#include "Compat/LaterInterfaces.h"
#include "Interfaces/Bases.h"
#include "Support/Lists.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace graft;

const Interface graft::callable = {"CallableOpInterface",
                                   CallableOpInterface::getInterfaceID,
                                   isWithheld<CallableOpInterface>};

namespace {
struct ArgAndResultAttrsModel
    : WithArgAndResultAttrs<
          ArgAndResultAttrsOpInterface::FallbackModel<ArgAndResultAttrsModel>> {
};

/// The signature is a uniqued type, so its lists outlive the call.
struct CallableModel
    : WithArgAndResultAttrs<CallableOpInterface::FallbackModel<CallableModel>> {
  Region *getCallableRegion(Operation *op) const {
    return methods->getRegion(op);
  }

  ArrayRef<Type> getArgumentTypes(Operation *op) const {
    FunctionType signature = methods->getSignature(op);
    return signature ? signature.getInputs() : ArrayRef<Type>();
  }

  ArrayRef<Type> getResultTypes(Operation *op) const {
    FunctionType signature = methods->getSignature(op);
    return signature ? signature.getResults() : ArrayRef<Type>();
  }

  const Callable *methods = nullptr;
};

struct CallableAspect
    : ModelAspect<CallableAspect, GraftCallableModel, callable>,
      Callable {
  FunctionType getSignature(Operation *op) const override {
    return askSignature(op, [&](GraftTypeList inputs, GraftTypeList results) {
      return model->getSignature(model->userData, wrap(op), inputs, results);
    });
  }

  FailureOr<Region *> findRegion(Operation *op) const {
    bool hasBody = op->getNumRegions() != 0 && !op->getRegion(0).empty();
    MlirRegion answer = wrap(hasBody ? &op->getRegion(0) : nullptr);
    if (model->getRegion &&
        failed(GRAFT_CALL(op, model, getRegion, wrap(op), &answer)))
      return failure();
    Region *region = unwrap(answer);
    if (region && region->getParentOp() != op)
      return reportFailure(op, "getRegion",
                           wrongAnswer("the region is not the op's"));
    return region && !region->empty() ? region : nullptr;
  }

  Region *getRegion(Operation *op) const override {
    return findRegion(op).value_or(nullptr);
  }

  LogicalResult verify(Operation *op) const {
    FunctionType signature = getSignature(op);
    FailureOr<Region *> region = findRegion(op);
    if (!signature || failed(region))
      return failure();
    if (!*region ||
        llvm::equal((*region)->getArgumentTypes(), signature.getInputs()))
      return success();
    return op->emitOpError(
               "has a body whose arguments do not match its signature ")
           << signature;
  }

  static bool isAlwaysSymbol(const Installer &installer) {
    if (!installer.name.hasInterface<SymbolOpInterface>())
      return false;
    if (!installer.defined)
      return true;
    const OpDefinition &op = installer.defined->definition;
    auto name = op.findAttribute(SymbolTable::getSymbolAttrName());
    return !name || !op.attributes[*name].isOptional;
  }

  /// Analyses find the callers of a symbol alone, and take any other callable's
  /// body for dead code.
  void installDerived(Installer &installer) const override {
    if (isAlwaysSymbol(installer))
      return attachCallable(installer, *this);
    attachArgAndResultAttrs(installer);
    auto &withheld = installer.withhold<CallableModel>("inline");
    withheld.methods = this;
    linkArgAndResultAttrs(withheld, installer.name);
  }

  void install(Installer &installer) const override {
    installer.checks.beforeRegions.emplace_back(
        [this](Operation *op) { return verify(op); });
  }
};
} // namespace

void graft::attachArgAndResultAttrs(Installer &installer) {
  if (!installer.name.hasInterface<ArgAndResultAttrsOpInterface>())
    installer.attach<ArgAndResultAttrsModel>();
}

void graft::attachCallable(Installer &installer, const Callable &methods) {
  attachArgAndResultAttrs(installer);
  installer.attach<CallableModel>().methods = &methods;
}

FunctionType graft::askSignature(
    Operation *op,
    function_ref<GraftError(GraftTypeList, GraftTypeList)> describe) {
  TypeList inputs;
  TypeList results;
  Error error = adopt(describe(wrap(&inputs), wrap(&results)));
  if (!error)
    error = checkAnswers(llvm::concat<Type>(inputs, results), op->getContext());
  if (failed(check(op, "getSignature", std::move(error))))
    return nullptr;
  return FunctionType::get(op->getContext(), inputs, results);
}

GraftInterface graftInterfaceGetCallable() { return callable.toHandle(); }

void graftOpDefinitionAddCallable(GraftOpDefinition op,
                                  const GraftCallableModel *model) {
  CallableAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.getSignature, "'getSignature'");
  });
}

GraftError graftOperationGetSignature(MlirOperation op, GraftTypeList inputs,
                                      GraftTypeList results) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(inputs.ptr);
  GRAFT_REQUIRE(results.ptr);
  return query<CallableOpInterface>(
      op, callable, Reliance::Parts, [&](auto iface) {
        *unwrap(inputs) = TypeList(iface.getArgumentTypes());
        *unwrap(results) = TypeList(iface.getResultTypes());
      });
}

GraftError graftOperationGetCallableRegion(MlirOperation op,
                                           MlirRegion *region) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(region);
  *region = {nullptr};
  return query<CallableOpInterface>(
      op, callable, Reliance::Parts,
      [&](auto iface) { *region = wrap(iface.getCallableRegion()); });
}
