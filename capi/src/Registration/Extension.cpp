// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Extension.h"
#include "Runtime/Nesting.h"
#include "Runtime/Trust.h"

#include "Registration/DefinedDialect.h"
#include "Registration/Interface.h"
#include "Runtime/Compatibility.h"
#include "Support/Names.h"

#include "Registration/Sealing.h"
#include "Runtime/OpLookup.h"
#include "mlir/IR/ExtensibleDialect.h"
#include "mlir/IR/SymbolTable.h"

using namespace graft;

namespace {
struct ExtensionDefinition {
  std::vector<std::string> dependencies;
  std::deque<OpDefinition> ops;
};
using SealedExtension = std::shared_ptr<const ExtensionDefinition>;

/// What a `GraftExtension` points to.
struct ExtensionDraft : Draft {
  Error seal(SealedExtension &result) {
    return Draft::seal(result, [&](ExtensionDefinition &copy) -> Error {
      copy.dependencies = definition.dependencies;
      for (const OpDefinition &op : definition.ops) {
        OpDefinition &sealed = copy.ops.emplace_back(op);
        if (Error error = graft::seal(sealed))
          return error;
        llvm::append_range(copy.dependencies, sealed.dependencies);
      }
      return nullptr;
    });
  }

  ExtensionDefinition definition;
};

/// The attachments that a registry has brought to this context. MLIR applies a
/// registry's extensions again whenever the context is given more of them.
struct AppliedAttachments {
  DenseSet<const OpDefinition *> ops;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftExtension, ExtensionDraft)

static Error checkAttachable(const OpDefinition &models,
                             RegisteredOperationName op) {
  for (const OpAspect &aspect : models.aspects.all()) {
    for (const Interface *iface : aspect.getInterfaces()) {
      if (iface->isOn(op))
        return makeError(GraftErrorAlreadyExists,
                         "cannot attach {0} to '{1}': the op already "
                         "implements it",
                         iface->name, op);
      if (op.getDialect().hasPromisedInterface(op.getTypeID(), iface->getId()))
        return makeError(GraftErrorAlreadyExists,
                         "cannot attach {0} to '{1}': its dialect promises it; "
                         "register that dialect's extensions instead",
                         iface->name, op);
    }
    if (Error error = aspect.checkAttachable(op))
      return Draft::inContext(models.describe(), std::move(error));
  }
  return nullptr;
}

/// Attaches all of `ops`, which belong to `extension`, or none.
static Error attach(const SealedExtension &extension,
                    ArrayRef<const OpDefinition *> ops, MLIRContext *context) {
  // First, since loading a dialect can bring other models.
  if (Error error = loadDependencies(context, extension->dependencies))
    return Draft::inContext("extension", std::move(error));
  SmallVector<RegisteredOperationName> names;
  for (const OpDefinition *op : ops) {
    std::optional<RegisteredOperationName> name;
    Error error = lookupOp(context, op->name, name);
    if (!name)
      return Draft::inContext("cannot attach models", std::move(error));
    names.push_back(*name);
  }
  for (auto [op, name] : llvm::zip(ops, names))
    if (Error error = checkAttachable(*op, name))
      return error;

  ContextState &state = ContextState::get(context);
  state.keep(extension);
  for (auto [op, name] : llvm::zip(ops, names))
    Installer(name, state).install(*op);
  return nullptr;
}

namespace {
/// Attaches one op's models when its dialect loads.
class DeferredAttachment : public DialectExtensionBase {
public:
  DeferredAttachment(SealedExtension extension, const OpDefinition &op)
      : DialectExtensionBase(StringRef(op.name).split('.').first),
        extension(std::move(extension)), op(&op) {}

  void apply(MLIRContext *context,
             MutableArrayRef<Dialect *> dialects) const override {
    if (Error error = checkCompatible(context)) {
      (void)reportFailure(UnknownLoc::get(context), std::move(error));
      return;
    }
    ContextState &state = ContextState::get(context);
    if (!state.getPart<AppliedAttachments>().ops.insert(op).second)
      return;
    state.keep(extension);
    auto action = [extension = extension, op = op, context] {
      if (Error error = attach(extension, op, context))
        (void)reportFailure(UnknownLoc::get(context), std::move(error));
    };
    // MLIR's IRDL loader adds ops after this, and tells nobody.
    if (isa<DynamicDialect>(dialects.front()) &&
        !RegisteredOperationName::lookup(op->name, context))
      state.deferUntilPass(action);
    else
      DefinedDialect::whenLoaded(dialects.front(), action);
  }

  std::unique_ptr<DialectExtensionBase> clone() const override {
    return std::make_unique<DeferredAttachment>(*this);
  }

private:
  SealedExtension extension;
  const OpDefinition *op;
};
} // namespace

GraftExtension graftExtensionCreate() { return wrap(new ExtensionDraft()); }

void graftExtensionDestroy(GraftExtension extension) {
  delete unwrap(extension);
}

void graftExtensionAddDependency(GraftExtension extension, MlirStringRef name) {
  if (ExtensionDraft *draft = unwrap(extension)) {
    draft->definition.dependencies.push_back(toStringRef(name).str());
    draft->change("extension", checkIdentifier("dialect", toStringRef(name)));
  }
}

GraftOpDefinition graftExtensionAddOp(GraftExtension extension,
                                      MlirStringRef opName) {
  ExtensionDraft *draft = unwrap(extension);
  if (!draft)
    return {nullptr};
  StringRef name = toStringRef(opName);
  draft->change("extension", checkFullName("op", name));
  // One entry for each op, so that two models of one interface meet.
  for (OpDefinition &op : draft->definition.ops)
    if (op.name == name)
      return wrap(&op);
  return wrap(&draft->definition.ops.emplace_back(name.str(),
                                                  /*isAttachment=*/true,
                                                  draft));
}

GraftError graftExtensionVerify(GraftExtension extension) {
  GRAFT_REQUIRE(extension.ptr);
  SealedExtension sealed;
  return release(unwrap(extension)->seal(sealed));
}

GraftError graftExtensionApply(GraftExtension extension, MlirContext context) {
  GRAFT_REQUIRE(extension.ptr);
  GRAFT_REQUIRE(context.ptr);
  SealedExtension sealed;
  Error error = unwrap(extension)->seal(sealed);
  if (!error)
    error = checkCompatible(unwrap(context));
  if (!error)
    error =
        attach(sealed, llvm::to_vector(llvm::make_pointer_range(sealed->ops)),
               unwrap(context));
  return release(std::move(error));
}

Error graft::seal(GraftExtension extension, Registration &registration) {
  SealedExtension sealed;
  Error error = unwrap(extension)->seal(sealed);
  registration = [sealed](DialectRegistry &registry) -> Error {
    if (Error refusal = prepareRegistry(registry))
      return refusal;
    for (const OpDefinition &op : sealed->ops)
      registry.addExtension(getIdentity(op),
                            std::make_unique<DeferredAttachment>(sealed, op));
    return nullptr;
  };
  return error;
}

GraftError graftExtensionRegister(GraftExtension extension,
                                  MlirDialectRegistry registry) {
  GRAFT_REQUIRE(extension.ptr);
  GRAFT_REQUIRE(registry.ptr);
  Registration registration;
  Error error = seal(extension, registration);
  return release(error ? std::move(error) : registration(*unwrap(registry)));
}

GraftError graftOperationVerifyAttachedModels(MlirOperation root) {
  GRAFT_REQUIRE(root.ptr);
  const ContextState *state = ContextState::lookup(unwrap(root)->getContext());
  Error refusal = checkNesting(unwrap(root));
  if (!refusal)
    refusal = verifyChangesIn(unwrap(root));
  if (refusal || !state)
    return release(std::move(refusal));
  SymbolTableCollection tables;
  GraftError error = graftSuccess();
  unwrap(root)->walk([&](Operation *op) {
    if (const InterfaceChecks *checks =
            findAttachedChecks(*state, op->getName()))
      error = runCheck(op, [&] {
        return success(succeeded(runChecks(checks->beforeRegions, op)) &&
                       succeeded(runChecks(checks->afterRegions, op)) &&
                       succeeded(checks->verifySymbolUses(op, tables)));
      });
    return error.ptr ? WalkResult::interrupt() : WalkResult::advance();
  });
  return error;
}
