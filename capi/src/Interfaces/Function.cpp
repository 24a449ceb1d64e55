// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/Function.h"
#include "Interfaces/Bases.h"
#include "Runtime/Changes.h"
#include "Runtime/Reach.h"
#include "Support/Lists.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace graft;

constexpr StringLiteral typeName = "function_type";

static Type getStoredType(Operation *op) {
  auto stored = op->getAttrOfType<TypeAttr>(typeName);
  return stored ? stored.getValue() : Type();
}

namespace {
constexpr Interface function = {"FunctionOpInterface",
                                FunctionOpInterface::getInterfaceID};

struct FunctionModel
    : FunctionOpInterface::ExternalModel<FunctionModel, FunctionOpInterface> {
  Type getFunctionType(Operation *op) const { return getStoredType(op); }
  void setFunctionTypeAttr(Operation *op, TypeAttr type) const {
    op->setAttr(typeName, type);
  }

  /// Null, which MLIR takes as a refusal, if the callback fails.
  Type cloneTypeWith(Operation *op, TypeRange inputs, TypeRange results) const {
    if (!model->makeType)
      return FunctionType::get(op->getContext(), inputs, results);
    TypeList inputList(inputs);
    TypeList resultList(results);
    MlirType type = {nullptr};
    if (failed(GRAFT_CALL(op, model, makeType, wrap(op), wrap(&inputList),
                          wrap(&resultList), &type)) ||
        failed(
            check(op, "makeType", checkAnswer(unwrap(type), op->getContext()))))
      return nullptr;
    return unwrap(type);
  }

  const GraftFunctionModel *model = nullptr;
};

struct FunctionAspect
    : ModelAspect<FunctionAspect, GraftFunctionModel, function>,
      Callable {
  FunctionType getSignature(Operation *op) const override {
    Type type = getStoredType(op);
    if (!type || !model->getSignature)
      return dyn_cast_if_present<FunctionType>(type);
    return askSignature(op, [&](GraftTypeList inputs, GraftTypeList results) {
      return model->getSignature(model->userData, wrap(op), wrap(type), inputs,
                                 results);
    });
  }

  Region *getRegion(Operation *op) const override {
    return op->getNumRegions() == 0 || op->getRegion(0).empty()
               ? nullptr
               : &op->getRegion(0);
  }

  LogicalResult verify(Operation *op) const {
    Type type = getStoredType(op);
    if (!type || (!model->getSignature && !isa<FunctionType>(type)))
      return op->emitOpError("requires a function type in attribute '")
             << typeName << "'";
    if (!getSignature(op))
      return failure();
    return function_interface_impl::verifyTrait(cast<FunctionOpInterface>(op));
  }

  Error imply(OpDefinition &op) override {
    implySymbol(op);
    op.implyAttribute(
        typeName,
        getTypeAttributeOf(getTypeConstraint(
            model->getSignature ? GraftTypeAny : GraftTypeFunction)),
        /*isOptional=*/false);
    for (StringRef name : {"arg_attrs", "res_attrs"})
      op.implyAttribute(
          name,
          getArrayAttributeOf(getAttributeConstraint(GraftAttributeDictionary)),
          /*isOptional=*/true);
    if (!op.isAttachment &&
        (op.regions().size() != 1 || !op.regions().front().isSingle()))
      return invalidDefinition("a function needs exactly one region");
    return nullptr;
  }

  SmallVector<const Interface *> getInterfaces() const override {
    return {&function, &callable};
  }

  void install(Installer &installer) const override {
    attachCallable(installer, *this);
  }

  void installDerived(Installer &installer) const override {
    installer.attach<FunctionModel>().model = model.get();
    installer.checks.beforeRegions.emplace_back(
        [this](Operation *op) { return verify(op); });
  }
};
} // namespace

GraftInterface graftInterfaceGetFunction() { return function.toHandle(); }

void graftOpDefinitionAddFunction(GraftOpDefinition op,
                                  const GraftFunctionModel *model) {
  FunctionAspect::add(op, model, [](const auto &given) {
    return requireCallback(!given.getSignature == !given.makeType,
                           "'getSignature' and 'makeType'");
  });
}

/// Reads one attribute of an argument or a result, after writing it if `update`
/// is set.
static GraftError access(MlirOperation op, bool isResult, intptr_t index,
                         StringRef name, std::optional<Attribute> update,
                         MlirAttribute *value) {
  return query<FunctionOpInterface>(
      op, function, Reliance::Parts, [&](FunctionOpInterface iface) -> Error {
        size_t count =
            isResult ? iface.getNumResults() : iface.getNumArguments();
        if (!isIndexInto(index, count))
          return invalidArgument("invalid {0} index {1}: the function has {2}",
                                 isResult ? "result" : "argument", index,
                                 count);
        ArrayAttr all =
            isResult ? iface.getResAttrsAttr() : iface.getArgAttrsAttr();
        if (all && (all.size() != count ||
                    !llvm::all_of(all, llvm::IsaPred<DictionaryAttr>)))
          return makeError(GraftErrorInvalidIR,
                           "the function's attributes do not fit its type");
        if (name.empty() ||
            (update && *update && update->getContext() != iface.getContext()))
          return invalidArgument(
              "the attribute has no name, or belongs to another context");
        NamedAttrList attributes(all ? cast<DictionaryAttr>(all[index])
                                     : nullptr);
        if (!update) {
          *value = wrap(attributes.get(name));
          return nullptr;
        }
        if (Error error = checkPassReach(iface))
          return error;
        noteOutsideChange(iface);
        if (*update)
          attributes.set(name, *update);
        else
          attributes.erase(name);
        if (isResult)
          iface.setResultAttrs(index, attributes.getAttrs());
        else
          iface.setArgAttrs(index, attributes.getAttrs());
        return nullptr;
      });
}

GraftError graftOperationGetArgumentAttribute(MlirOperation op, intptr_t index,
                                              MlirStringRef name,
                                              MlirAttribute *value) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(value);
  return access(op, /*isResult=*/false, index, toStringRef(name), std::nullopt,
                value);
}

GraftError graftOperationSetArgumentAttribute(MlirOperation op, intptr_t index,
                                              MlirStringRef name,
                                              MlirAttribute value) {
  GRAFT_REQUIRE(op.ptr);
  return access(op, /*isResult=*/false, index, toStringRef(name), unwrap(value),
                nullptr);
}

GraftError graftOperationGetResultAttribute(MlirOperation op, intptr_t index,
                                            MlirStringRef name,
                                            MlirAttribute *value) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(value);
  return access(op, /*isResult=*/true, index, toStringRef(name), std::nullopt,
                value);
}

GraftError graftOperationSetResultAttribute(MlirOperation op, intptr_t index,
                                            MlirStringRef name,
                                            MlirAttribute value) {
  GRAFT_REQUIRE(op.ptr);
  return access(op, /*isResult=*/true, index, toStringRef(name), unwrap(value),
                nullptr);
}
