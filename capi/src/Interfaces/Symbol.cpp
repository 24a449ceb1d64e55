// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/Symbol.h"
#include "Interfaces/Bases.h"
#include "Interfaces/Symbol.h"
#include "Runtime/Changes.h"
#include "Runtime/Reach.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace graft;
using Visibility = SymbolTable::Visibility;

static_assert(GraftVisibilityPublic == int(Visibility::Public) &&
              GraftVisibilityPrivate == int(Visibility::Private) &&
              GraftVisibilityNested == int(Visibility::Nested));

static bool isKnown(GraftVisibility visibility) {
  return visibility >= GraftVisibilityPublic &&
         visibility <= GraftVisibilityNested;
}

namespace {
constexpr Interface symbol = {"SymbolOpInterface",
                              SymbolOpInterface::getInterfaceID};

struct SymbolModel : SymbolOpInterface::FallbackModel<SymbolModel> {
  StringAttr getNameAttr(Operation *op) const {
    return SymbolTable::getSymbolName(op);
  }
  void setName(Operation *op, StringAttr name) const {
    SymbolTable::setSymbolName(op, name);
  }

  Visibility getVisibility(Operation *op) const {
    Visibility stated = SymbolTable::getSymbolVisibility(op);
    if (!overridesVisibility())
      return stated;
    if (op->getDiscardableAttr(pinnedSymbolMark))
      return Visibility::Public;
    auto answer = static_cast<GraftVisibility>(stated);
    // Passes assume least of a public symbol.
    if (failed(GRAFT_CALL(op, model, getVisibility, wrap(op), &answer)) ||
        failed(check(op, "getVisibility",
                     isKnown(answer)
                         ? nullptr
                         : wrongAnswer("unknown visibility {0}", answer))))
      return Visibility::Public;
    return static_cast<Visibility>(answer);
  }
  bool overridesVisibility() const { return model && model->getVisibility; }
  bool isNested(Operation *op) const {
    return getVisibility(op) == Visibility::Nested;
  }
  bool isPrivate(Operation *op) const {
    return getVisibility(op) == Visibility::Private;
  }
  bool isPublic(Operation *op) const {
    return getVisibility(op) == Visibility::Public;
  }

  void setVisibility(Operation *op, Visibility visibility) const {
    Visibility before = SymbolTable::getSymbolVisibility(op);
    SymbolTable::setSymbolVisibility(op, visibility);
    if (overridesVisibility() && getVisibility(op) != visibility)
      SymbolTable::setSymbolVisibility(op, before);
  }
  void setNested(Operation *op) const { setVisibility(op, Visibility::Nested); }
  void setPrivate(Operation *op) const {
    setVisibility(op, Visibility::Private);
  }
  void setPublic(Operation *op) const { setVisibility(op, Visibility::Public); }

  std::optional<SymbolTable::UseRange> getSymbolUses(Operation *op,
                                                     Operation *from) const {
    return SymbolTable::getSymbolUses(op, from);
  }
  bool symbolKnownUseEmpty(Operation *op, Operation *from) const {
    return SymbolTable::symbolKnownUseEmpty(op, from);
  }
  LogicalResult replaceAllSymbolUses(Operation *op, StringAttr name,
                                     Operation *from) const {
    return SymbolTable::replaceAllSymbolUses(op, name, from);
  }

  bool isOptionalSymbol(Operation *) const { return isOptional; }

  bool canDiscardOnUseEmpty(Operation *op) const {
    bool answer = !isPublic(op) && (model || !isKept);
    if (model && model->canDiscardOnUseEmpty &&
        failed(GRAFT_CALL(op, model, canDiscardOnUseEmpty, wrap(op), &answer)))
      return false;
    return answer;
  }

  bool isDeclaration(Operation *op) const {
    bool answer = isa<FunctionOpInterface>(op) && op->getNumRegions() != 0 &&
                  op->getRegion(0).empty();
    // Passes assume least of a symbol whose definition is elsewhere.
    if (model && model->isDeclaration &&
        failed(GRAFT_CALL(op, model, isDeclaration, wrap(op), &answer)))
      return true;
    return answer;
  }

  LogicalResult verify(Operation *op) const {
    if (isOptional && !op->hasAttr(SymbolTable::getSymbolAttrName()))
      return success();
    if (failed(detail::verifySymbol(op)))
      return failure();
    // Some passes read only the attribute.
    if (Visibility stated = SymbolTable::getSymbolVisibility(op);
        overridesVisibility() && stated != Visibility::Public &&
        !llvm::is_contained({stated, Visibility::Private}, getVisibility(op)))
      return op->emitOpError("is more visible than its 'sym_visibility' says");
    if (isPublic(op) && isDeclaration(op))
      return op->emitOpError(
          "symbol declaration cannot have public visibility");
    if (op->getNumResults() != 0)
      return op->emitOpError("symbols must not have results");
    Operation *parent = op->getParentOp();
    if (parent && parent->isRegistered() &&
        !parent->hasTrait<OpTrait::SymbolTable>())
      return op->emitOpError("symbol's parent must have the SymbolTable trait");
    return success();
  }

  /// Null for an implied symbol.
  const GraftSymbolModel *model = nullptr;
  bool isOptional = false;
  bool isKept = false;
};

struct SymbolAspect : ModelAspect<SymbolAspect, GraftSymbolModel, symbol> {
  Error imply(OpDefinition &op) override {
    if (isBare)
      return nullptr;
    op.implyAttribute(SymbolTable::getSymbolAttrName(),
                      getAttributeConstraint(GraftAttributeSymbolName),
                      /*isOptional=*/false);
    op.implyAttribute(SymbolTable::getVisibilityAttrName(),
                      getAttributeConstraint(GraftAttributeString),
                      /*isOptional=*/true);
    auto name = op.findAttribute(SymbolTable::getSymbolAttrName());
    isOptional = name && op.attributes[*name].isOptional;
    return nullptr;
  }

  SmallVector<const Interface *> getInterfaces() const override {
    return model ? ModelAspect::getInterfaces()
                 : SmallVector<const Interface *>();
  }

  SmallVector<const Interface *> getImpliedInterfaces() const override {
    return {&symbol};
  }

  void install(Installer &installer) const override {
    if (symbol.isOn(installer.name))
      return;
    auto &attached = installer.attach<SymbolModel>();
    attached.model = model.get();
    attached.isOptional = isOptional;
    attached.isKept = isKept;
    installer.checks.beforeRegions.emplace_back([&attached](Operation *op) {
      // It would go on with the cautious answers, and might accept.
      uint64_t before = getNumFailuresOnThread();
      return success(succeeded(attached.verify(op)) &&
                     getNumFailuresOnThread() == before);
    });
  }

  bool isOptional = false;
  bool isBare = false;
  bool isKept = false;
};
} // namespace

void graft::implySymbol(OpDefinition &op) {
  op.aspects.getOrAdd<SymbolAspect>();
}

void graft::implyBareSymbol(OpDefinition &op, bool isOptional, bool isKept) {
  auto &aspect = op.aspects.getOrAdd<SymbolAspect>();
  aspect.isBare = true;
  aspect.isOptional = isOptional;
  aspect.isKept = isKept;
}

GraftInterface graftInterfaceGetSymbol() { return symbol.toHandle(); }

void graftOpDefinitionAddSymbol(GraftOpDefinition op,
                                const GraftSymbolModel *model) {
  SymbolAspect::add(op, model);
}

GraftError graftOperationGetSymbolName(MlirOperation op, MlirStringRef *name) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(name);
  *name = GRAFT_STR("");
  return query<SymbolOpInterface>(
      op, symbol, Reliance::Parts, [&](auto iface) -> Error {
        if (!iface.getNameAttr())
          return makeError(GraftErrorInvalidIR,
                           "the name of this '{0}' is no string",
                           iface->getName());
        *name = wrap(iface.getNameAttr().getValue());
        return nullptr;
      });
}

GraftError graftOperationGetVisibility(MlirOperation op,
                                       GraftVisibility *visibility) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(visibility);
  return query<SymbolOpInterface>(op, symbol, Reliance::Parts, [&](auto iface) {
    *visibility = static_cast<GraftVisibility>(iface.getVisibility());
  });
}

GraftError graftOperationSetVisibility(MlirOperation op,
                                       GraftVisibility visibility) {
  GRAFT_REQUIRE(op.ptr);
  if (!isKnown(visibility))
    return release(invalidArgument("unknown visibility {0}", visibility));
  if (Error error = checkPassReach(unwrap(op)))
    return release(std::move(error));
  return query<SymbolOpInterface>(
      op, symbol, Reliance::Parts, [&](auto iface) -> Error {
        iface.setVisibility(static_cast<Visibility>(visibility));
        noteOutsideChange(iface);
        if (iface.getVisibility() == static_cast<Visibility>(visibility))
          return nullptr;
        return makeError(GraftErrorUnsupported,
                         "this '{0}' decides its visibility by itself",
                         iface->getName());
      });
}

GraftError graftOperationIsDeclaration(MlirOperation op, bool *isDeclaration) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(isDeclaration);
  return query<SymbolOpInterface>(op, symbol, Reliance::Parts, [&](auto iface) {
    *isDeclaration = iface.isDeclaration();
  });
}
