// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/InferType.h"
#include "Registration/Inference.h"
#include "Registration/Interface.h"
#include "Runtime/Verdict.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

using namespace graft;

static Inference::Infer
adapt(const GraftInferTypeModel *model,
      decltype(GraftInferTypeModel::inferResultTypes) callback,
      StringRef name) {
  if (!callback)
    return nullptr;
  return [=](Adaptor &adaptor, TypeList &results) {
    CallbackSite site(adaptor.location, adaptor.name.getStringRef());
    Verdict verdict(site);
    if (failed(verdict.conclude(name,
                                callback(model->userData, wrap(&adaptor),
                                         wrap(&results), wrap(&verdict)),
                                /*silent=*/!adaptor.hasLocation)))
      return failure();
    return check(site, name,
                 checkAnswers(results, adaptor.location.getContext()));
  };
}

static bool areCompatible(const GraftInferTypeModel *model, StringRef opName,
                          TypeList inferred, TypeList actual) {
  // The lists are unequal, so one of them has a type that knows the context.
  CallbackSite site(
      UnknownLoc::get(
          (inferred.empty() ? actual : inferred).front().getContext()),
      opName);
  bool compatible = false;
  return succeeded(GRAFT_CALL(site, model, areResultTypesCompatible,
                              wrap(&inferred), wrap(&actual), &compatible)) &&
         compatible;
}

namespace {
constexpr Interface inferType = {"InferTypeOpInterface",
                                 InferTypeOpInterface::getInterfaceID};

struct InferTypeAspect
    : ModelAspect<InferTypeAspect, GraftInferTypeModel, inferType> {
  Error imply(OpDefinition &op) override {
    op.hasInferenceModel = true;
    op.mayDifferFromInferred =
        model->areResultTypesCompatible || model->refineResultTypes;
    return nullptr;
  }

  Error complete(const OpDefinition &op) override {
    Inference::Compare compare;
    if (model->areResultTypesCompatible)
      compare = [&op, given = model.get()](TypeRange inferred,
                                           TypeRange actual) {
        return areCompatible(given, op.name, inferred, actual);
      };
    return inference.bind(
        op, adapt(model.get(), model->inferResultTypes, "inferResultTypes"),
        adapt(model.get(), model->refineResultTypes, "refineResultTypes"),
        compare);
  }

  void install(Installer &installer) const override {
    inference.install(installer, /*verifies=*/true);
  }

  Inference inference;
};
} // namespace

GraftInterface graftInterfaceGetInferType() { return inferType.toHandle(); }

void graftOpDefinitionAddInferType(GraftOpDefinition op,
                                   const GraftInferTypeModel *model) {
  InferTypeAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.inferResultTypes, "'inferResultTypes'");
  });
}

GraftError graftOperationInferResultTypes(MlirOperation op,
                                          GraftTypeList results) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(results.ptr);
  unwrap(results)->clear();
  auto iface = dyn_cast<InferTypeOpInterface>(unwrap(op));
  if (!iface)
    return inferType.missingOn(unwrap(op));
  if (Error error = trust(iface, Reliance::Inputs))
    return release(std::move(error));
  return runCheck(iface, [&] {
    return iface.inferReturnTypes(
        iface->getContext(), iface->getLoc(), iface->getOperands(),
        iface->getRawDictionaryAttrs(), iface->getPropertiesStorage(),
        iface->getRegions(), *unwrap(results));
  });
}
