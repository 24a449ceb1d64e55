// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/DialectDefinition.h"

#include "Definition/DefinedKind.h"
#include "Definition/DefinedOp.h"
#include "Definition/Names.h"
#include "Support/ContextState.h"
#include "mlir-graft/Irdl.h"

using namespace graft;

Error graft::tryBinding(const DialectDefinition &dialect, MLIRContext *context,
                        function_ref<bool(StringRef)> skip) {
  Binder binder(context, skip);
  for (const KindDefinition &kind : dialect.kinds)
    if (Error error = DefinedKind(kind, context).bind(binder))
      return error;
  for (const OpDefinition &op : dialect.ops)
    if (Error error = DefinedOp::tryBinding(op, binder))
      return error;
  return nullptr;
}

Error DialectDraft::seal(std::shared_ptr<const DialectDefinition> &result) {
  return Draft::seal(result, [&](DialectDefinition &copy) -> Error {
    copy.name = definition.name;
    copy.dependencies = definition.dependencies;
    copy.aspects = AspectSet(definition.aspects);
    copy.kinds = definition.kinds;
    copy.version = definition.version;
    copy.upgrade = definition.upgrade;
    for (const OpDefinition &op : definition.ops) {
      OpDefinition &sealed = copy.ops.emplace_back(op);
      if (Error error = sealed.seal())
        return error;
      llvm::append_range(copy.dependencies, sealed.dependencies);
    }
    for (DialectAspect &aspect : copy.aspects.all())
      if (Error error = aspect.complete(copy))
        return inContext(copy.describe(), std::move(error));

    // Builtin types and attributes can be tried without the user's context.
    MLIRContext scratch(MLIRContext::Threading::DISABLED);
    return tryBinding(copy, &scratch, [](StringRef text) {
      return text.find_first_of("!#") != StringRef::npos;
    });
  });
}

void graft::declare(GraftDialect handle,
                    function_ref<Error(DialectDefinition &)> declaration) {
  if (DialectDraft *draft = unwrap(handle))
    draft->change(draft->definition.describe(), declaration(draft->definition));
}

GraftDialect graftDialectCreate(MlirStringRef name) {
  GraftDialect handle = wrap(new DialectDraft());
  declare(handle, [&](DialectDefinition &dialect) {
    dialect.name = toStringRef(name);
    if (dialect.name == ContextState::getDialectNamespace())
      return makeError(GraftErrorAlreadyExists,
                       "mlir-graft keeps that name for itself");
    return checkIdentifier("dialect", dialect.name);
  });
  return handle;
}

void graftDialectDestroy(GraftDialect dialect) { delete unwrap(dialect); }

void graftDialectAddDependency(GraftDialect handle, MlirStringRef name) {
  declare(handle, [&](DialectDefinition &dialect) {
    dialect.dependencies.push_back(toStringRef(name).str());
    return checkIdentifier("dialect", dialect.dependencies.back());
  });
}

GraftOpDefinition graftDialectAddOp(GraftDialect handle, MlirStringRef name) {
  GraftOpDefinition result = {nullptr};
  declare(handle, [&](DialectDefinition &dialect) {
    DialectDraft *draft = unwrap(handle);
    StringRef mnemonic = toStringRef(name);
    result = wrap(&dialect.ops.emplace_back(dialect.name + "." + mnemonic.str(),
                                            /*isAttachment=*/false, draft));
    if (!draft->names.insert(mnemonic).second)
      return makeError(GraftErrorAlreadyExists, "it defines op '{0}' twice",
                       mnemonic);
    return checkDottedName("op", mnemonic);
  });
  return result;
}

GraftError graftDialectVerify(GraftDialect dialect) {
  GRAFT_REQUIRE(dialect.ptr);
  std::shared_ptr<const DialectDefinition> sealed;
  return release(unwrap(dialect)->seal(sealed));
}

template <typename Definition>
static Definition *find(GraftDialect handle,
                        std::deque<Definition> DialectDefinition::*list,
                        StringRef noun, StringRef name,
                        function_ref<bool(const Definition &)> fits) {
  Definition *found = nullptr;
  declare(handle, [&](DialectDefinition &dialect) -> Error {
    for (Definition &each : dialect.*list)
      if (StringRef(each.name).drop_front(dialect.name.size() + 1) == name &&
          fits(each))
        found = &each;
    return found ? nullptr
                 : makeError(GraftErrorNotFound, "it has no {0} '{1}'", noun,
                             name);
  });
  return found;
}

GraftOpDefinition graftDialectGetOp(GraftDialect dialect, MlirStringRef name) {
  return wrap(find<OpDefinition>(dialect, &DialectDefinition::ops, "op",
                                 toStringRef(name),
                                 [](const auto &) { return true; }));
}

GraftKindDefinition graftDialectGetType(GraftDialect dialect,
                                        MlirStringRef name) {
  return wrap(find<KindDefinition>(
      dialect, &DialectDefinition::kinds, "type", toStringRef(name),
      [](const auto &kind) { return kind.isType; }));
}

GraftKindDefinition graftDialectGetAttribute(GraftDialect dialect,
                                             MlirStringRef name) {
  return wrap(find<KindDefinition>(
      dialect, &DialectDefinition::kinds, "attribute", toStringRef(name),
      [](const auto &kind) { return !kind.isType; }));
}
