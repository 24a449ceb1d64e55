// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/DefinedDialect.h"

#include "Registration/Bytecode.h"
#include "Registration/Implementer.h"
#include "Registration/Installer.h"
#include "Registration/Lineage.h"
#include "Runtime/Compatibility.h"
#include "Runtime/Failure.h"

#include "Registration/Sealing.h"
#include "mlir/IR/DialectImplementation.h"

using namespace graft;

namespace {
/// The dialects that are being loaded, with what waits for each.
struct LoadingDialects {
  llvm::StringMap<std::vector<std::function<void()>>> waiting;
};

struct DefinedDialects {
  llvm::StringMap<const DefinedDialect *> byName;
};
} // namespace

const DefinedDialect *DefinedDialect::lookup(MLIRContext *context,
                                             StringRef name) {
  const ContextState *state = ContextState::lookup(context);
  const auto *dialects = state ? state->findPart<DefinedDialects>() : nullptr;
  return dialects ? dialects->byName.lookup(name) : nullptr;
}

void DefinedDialect::whenLoaded(Dialect *dialect,
                                std::function<void()> action) {
  auto &waiting = ContextState::get(dialect->getContext())
                      .getPart<LoadingDialects>()
                      .waiting;
  auto found = waiting.find(dialect->getNamespace());
  if (found == waiting.end())
    action();
  else
    found->second.push_back(std::move(action));
}

Error graft::loadDependencies(MLIRContext *context,
                              ArrayRef<std::string> names) {
  for (const std::string &name : names)
    if (!context->getOrLoadDialect(name))
      return makeError(
          GraftErrorNotFound,
          "it depends on dialect '{0}', which the context does not "
          "have; add that to its registry",
          name);
  return nullptr;
}

/// Registering an op frees MLIR's record of its unregistered name, to which
/// live ops may point. Such a record has no dialect if it is older than this
/// one.
Error DefinedDialect::checkNamesAreFresh() {
  for (const OpDefinition &op : definition->ops) {
    if (!static_cast<OperationName::Impl *>(
             OperationName(op.name, getContext()).getAsOpaquePointer())
             ->getDialect()) {
      // A dialect cannot be unloaded, so it stays as if it were unknown.
      allowUnknownOperations();
      allowUnknownTypes();
      return makeError(GraftErrorAlreadyExists,
                       "the context has met '{0}' as an unregistered op; load "
                       "the dialect before anything names its ops",
                       op.name);
    }
  }
  return nullptr;
}

Error DefinedDialect::populate() {
  for (const InterfaceDefinition &declared : definition->interfaces)
    declared.publish(getContext());
  for (const DialectAspect &aspect : definition->aspects.all())
    aspect.install(*this);
  SmallVector<DefinedOp *> ops;
  for (const OpDefinition &op : definition->ops)
    ops.push_back(
        &DefinedOp::insert(std::make_unique<DefinedOp>(definition, op, this)));

  addBytecodeModel(*this);
  for (const DialectAspect &aspect : definition->aspects.all())
    aspect.provide(getContext());
  // Only now, so that two dialects may depend on each other.
  if (Error error = loadDependencies(getContext(), definition->dependencies))
    return error;
  if (Error error = checkInterfaces(*definition, getContext()))
    return error;
  Implementer(this).install(definition->implementations);
  for (const KindDefinition &kind : definition->kinds)
    Implementer(*DefinedKind::lookup(getContext(), kind.isType, kind.name))
        .install(kind.implementations);
  for (const DialectAspect &aspect : definition->aspects.all())
    if (Error error = aspect.bind(*this))
      return error;
  ContextState &state = ContextState::get(getContext());
  for (DefinedOp *op : ops) {
    if (Error error = op->bind())
      return error;
    Installer(OperationName::getFromOpaquePointer(op), state)
        .install(op->definition);
  }
  return nullptr;
}

Error DefinedDialect::load(const Definition &definition, MLIRContext *context,
                           bool checkNames) {
  if (context->getLoadedDialect(definition->name))
    return nullptr;
  auto &waiting = ContextState::get(context).getPart<LoadingDialects>().waiting;
  waiting.try_emplace(definition->name);
  auto *dialect = static_cast<DefinedDialect *>(context->getOrLoadDialect(
      definition->name, getIdentity(*definition), [&] {
        return std::unique_ptr<Dialect>(
            new DefinedDialect(definition, context));
      }));
  ContextState::get(context)
      .getPart<DefinedDialects>()
      .byName[definition->name] = dialect;
  Error error = checkNames ? dialect->checkNamesAreFresh() : nullptr;
  if (!error)
    error = dialect->populate();

  auto actions = std::move(waiting[definition->name]);
  waiting.erase(definition->name);
  if (!error)
    for (const auto &action : actions)
      action();
  return Draft::inContext(definition->describe(), std::move(error));
}

Operation *DefinedDialect::materializeConstant(OpBuilder &builder,
                                               Attribute value, Type type,
                                               Location location) {
  return hooks.materialize ? hooks.materialize(builder, value, type, location)
                           : nullptr;
}

void DefinedDialect::getCanonicalizationPatterns(
    RewritePatternSet &patterns) const {
  if (hooks.addPatterns)
    hooks.addPatterns(patterns);
}

void *DefinedDialect::getRegisteredInterfaceForOp(TypeID iface,
                                                  OperationName name) {
  // Passes get here for each interface that an op lacks, so this is quicker
  // than `DefinedOp::lookup`. No one else registers ops in this dialect.
  if (!name.isRegistered())
    return nullptr;
  return static_cast<DefinedOp *>(
             static_cast<OperationName::Impl *>(name.getAsOpaquePointer()))
      ->findFallback(iface);
}

Type DefinedDialect::parseType(DialectAsmParser &parser) const {
  return hooks.parseType ? hooks.parseType(parser) : Dialect::parseType(parser);
}

void DefinedDialect::printType(Type type, DialectAsmPrinter &printer) const {
  hooks.printType(type, printer);
}

Attribute DefinedDialect::parseAttribute(DialectAsmParser &parser,
                                         Type type) const {
  return hooks.parseAttribute ? hooks.parseAttribute(parser, type)
                              : Dialect::parseAttribute(parser, type);
}

void DefinedDialect::printAttribute(Attribute attribute,
                                    DialectAsmPrinter &printer) const {
  hooks.printAttribute(attribute, printer);
}

Error graft::prepareRegistry(DialectRegistry &registry) {
  if (Error error = checkCompatible(registry))
    return error;
  registry.insert<ContextState>();
  return nullptr;
}

static Error checkNameIsFree(const DialectDefinition &dialect,
                             std::optional<TypeID> holder) {
  if (holder && *holder != getIdentity(dialect))
    return makeError(GraftErrorAlreadyExists,
                     "{0}: another dialect has that name", dialect.describe());
  return nullptr;
}

static Error registerDialect(const DefinedDialect::Definition &dialect,
                             DialectRegistry &registry) {
  if (Error error = checkCompatible(registry))
    return error;
  if (Error error = checkNameIsFree(
          *dialect, getRegisteredTypeID(registry, dialect->name)))
    return error;
  if (Error error = prepareRegistry(registry))
    return error;
  for (const DialectAspect &aspect : dialect->aspects.all())
    aspect.prepare(registry);
  registry.insert(
      getIdentity(*dialect), dialect->name, [dialect](MLIRContext *context) {
        // The parser names an op before it loads its dialect, so an earlier
        // unregistered name proves nothing here.
        Error error = checkCompatible(context);
        if (!error)
          error = DefinedDialect::load(dialect, context, /*checkNames=*/false);
        if (error)
          (void)reportFailure(UnknownLoc::get(context), std::move(error));
        return context->getLoadedDialect(dialect->name);
      });
  return nullptr;
}

static Error loadDialect(DialectDraft &draft, MLIRContext *context) {
  DefinedDialect::Definition dialect;
  if (Error error = seal(draft, dialect))
    return error;
  if (Error error = checkCompatible(context))
    return error;
  Dialect *loaded = context->getLoadedDialect(dialect->name);
  if (Error error = checkNameIsFree(
          *dialect, loaded ? loaded->getTypeID()
                           : getRegisteredTypeID(context->getDialectRegistry(),
                                                 dialect->name)))
    return error;
  if (loaded && !dialect->ops.empty() &&
      !RegisteredOperationName::lookup(dialect->ops.front().name, context))
    return makeError(GraftErrorAlreadyExists,
                     "{0}: this context has refused it before",
                     dialect->describe());

  // A dialect cannot be unloaded, so find what can be found beforehand.
  std::vector<std::string> others = dialect->dependencies;
  llvm::erase(others, dialect->name);
  for (const DialectAspect &aspect : dialect->aspects.all())
    aspect.provide(context);
  if (Error error = loadDependencies(context, others))
    return Draft::inContext(dialect->describe(), std::move(error));
  if (Error error = tryBinding(*dialect, context, [&](StringRef text) {
        return text.contains("!" + dialect->name) ||
               text.contains("#" + dialect->name);
      }))
    return error;
  if (Error error = checkInterfaces(*dialect, context))
    return error;
  DialectRegistry needs;
  for (const DialectAspect &aspect : dialect->aspects.all())
    aspect.prepare(needs);
  context->appendDialectRegistry(needs);
  return DefinedDialect::load(dialect, context, /*checkNames=*/true);
}

Error graft::seal(GraftDialect dialect, Registration &registration) {
  DefinedDialect::Definition sealed;
  Error error = seal(*unwrap(dialect), sealed);
  registration = [sealed](DialectRegistry &registry) {
    return registerDialect(sealed, registry);
  };
  return error;
}

GraftError graftDialectRegister(GraftDialect dialect,
                                MlirDialectRegistry registry) {
  GRAFT_REQUIRE(dialect.ptr);
  GRAFT_REQUIRE(registry.ptr);
  Registration registration;
  Error error = seal(dialect, registration);
  return release(error ? std::move(error) : registration(*unwrap(registry)));
}

GraftError graftDialectLoad(GraftDialect dialect, MlirContext context) {
  GRAFT_REQUIRE(dialect.ptr);
  GRAFT_REQUIRE(context.ptr);
  return release(loadDialect(*unwrap(dialect), unwrap(context)));
}
