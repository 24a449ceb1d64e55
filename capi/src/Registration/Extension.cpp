// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Extension.h"
#include "Runtime/Nesting.h"
#include "Runtime/Trust.h"

#include "Registration/DefinedDialect.h"
#include "Registration/Implementer.h"
#include "Registration/Interface.h"
#include "Registration/Lineage.h"
#include "Runtime/Compatibility.h"
#include "Support/Names.h"

#include "Registration/Sealing.h"
#include "Runtime/OpLookup.h"
#include "mlir/IR/ExtensibleDialect.h"
#include "mlir/IR/SymbolTable.h"

using namespace graft;

namespace {
/// Users' interfaces for a kind or a dialect.
struct Attachment {
  std::string describe() const {
    return (getSubjectNoun(subject) + " '" + name + "'").str();
  }

  GraftSubject subject;
  std::string name;
  std::vector<Implementation> implementations = {};
};

struct ExtensionDefinition {
  std::vector<std::string> dependencies;
  std::deque<OpDefinition> ops;
  std::deque<Attachment> others;
};

/// What is attached together, or not at all.
struct Batch {
  SmallVector<const OpDefinition *> ops;
  SmallVector<const Attachment *> others;
};

using SealedExtension = std::shared_ptr<const ExtensionDefinition>;

/// What a `GraftExtension` points to.
struct ExtensionDraft : Draft {
  Error seal(SealedExtension &result) {
    return Draft::seal(result, [&](ExtensionDefinition &copy) -> Error {
      copy.dependencies = definition.dependencies;
      copy.others = definition.others;
      for (const Attachment &other : copy.others)
        addDeclarers(other.implementations, copy.dependencies);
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
  DenseSet<TypeID> keys;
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
  return Draft::inContext(models.describe(),
                          Implementer(op).check(models.implementations,
                                                models.getStockInterfaces()));
}

/// `batch` belongs to `extension`.
static Error attach(const SealedExtension &extension, const Batch &batch,
                    MLIRContext *context) {
  const auto &[ops, others] = batch;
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
  SmallVector<Implementer> implementers;
  for (const Attachment *other : others) {
    std::optional<Implementer> found;
    Error error =
        Implementer::find(context, other->subject, other->name, found);
    if (!found)
      return Draft::inContext("cannot attach models", std::move(error));
    if (Error refusal = found->check(other->implementations))
      return Draft::inContext(other->describe(), std::move(refusal));
    implementers.push_back(*found);
  }

  ContextState &state = ContextState::get(context);
  state.keep(extension);
  for (auto [op, name] : llvm::zip(ops, names))
    Installer(name, state).install(*op);
  for (auto [other, implementer] : llvm::zip(others, implementers))
    implementer.install(other->implementations);
  return nullptr;
}

namespace {
/// Attaches the models of one op, kind or dialect when its dialect loads.
class DeferredAttachment : public DialectExtensionBase {
public:
  DeferredAttachment(SealedExtension extension, StringRef name, TypeID key,
                     Batch batch)
      : DialectExtensionBase(name.split('.').first),
        extension(std::move(extension)), key(key), batch(std::move(batch)) {}

  void apply(MLIRContext *context,
             MutableArrayRef<Dialect *> dialects) const override {
    if (Error error = checkCompatible(context)) {
      (void)reportFailure(UnknownLoc::get(context), std::move(error));
      return;
    }
    ContextState &state = ContextState::get(context);
    if (!state.getPart<AppliedAttachments>().keys.insert(key).second)
      return;
    state.keep(extension);
    auto action = [extension = extension, batch = batch, context] {
      if (Error error = attach(extension, batch, context))
        (void)reportFailure(UnknownLoc::get(context), std::move(error));
    };
    // MLIR's IRDL loader adds ops after this, and tells nobody.
    if (isa<DynamicDialect>(dialects.front()) &&
        (batch.ops.empty() ||
         !RegisteredOperationName::lookup(batch.ops.front()->name, context)))
      state.deferUntilPass(action);
    else
      DefinedDialect::whenLoaded(dialects.front(), action);
  }

  std::unique_ptr<DialectExtensionBase> clone() const override {
    return std::make_unique<DeferredAttachment>(*this);
  }

private:
  SealedExtension extension;
  TypeID key;
  Batch batch;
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

static Error addAttachment(ExtensionDefinition &extension, GraftSubject subject,
                           StringRef name, const Implementation &added) {
  if (!isIndexInto(subject, GraftSubjectDialect + 1))
    return invalidDefinition("unknown subject {0}", subject);
  if (Error error = subject == GraftSubjectDialect
                        ? checkIdentifier("dialect", name)
                        : checkFullName(getSubjectNoun(subject), name))
    return error;
  auto found = llvm::find_if(extension.others, [&](const Attachment &each) {
    return each.subject == subject && each.name == name;
  });
  Attachment &target =
      found != extension.others.end()
          ? *found
          : extension.others.emplace_back(Attachment{subject, name.str()});
  return Draft::inContext(target.describe(),
                          added.addTo(target.implementations));
}

void graftExtensionImplement(GraftExtension extension, GraftSubject subject,
                             MlirStringRef name, GraftInterface iface,
                             const GraftImplementationModel *model) {
  if (subject == GraftSubjectOp)
    return graftOpDefinitionImplement(graftExtensionAddOp(extension, name),
                                      iface, model);
  Implementation added;
  Error refusal = added.init(iface, model);
  if (ExtensionDraft *draft = unwrap(extension))
    draft->change("extension", refusal
                                   ? std::move(refusal)
                                   : addAttachment(draft->definition, subject,
                                                   toStringRef(name), added));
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
    error = attach(sealed,
                   {llvm::to_vector(llvm::make_pointer_range(sealed->ops)),
                    llvm::to_vector(llvm::make_pointer_range(sealed->others))},
                   unwrap(context));
  return release(std::move(error));
}

Error graft::seal(GraftExtension extension, Registration &registration) {
  SealedExtension sealed;
  Error error = unwrap(extension)->seal(sealed);
  registration = [sealed](DialectRegistry &registry) -> Error {
    if (Error refusal = prepareRegistry(registry))
      return refusal;
    auto defer = [&](const auto &target, Batch batch) {
      TypeID key = getIdentity(target);
      registry.addExtension(
          key, std::make_unique<DeferredAttachment>(sealed, target.name, key,
                                                    std::move(batch)));
    };
    for (const OpDefinition &op : sealed->ops)
      defer(op, {{&op}, {}});
    for (const Attachment &other : sealed->others)
      defer(other, {{}, {&other}});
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
