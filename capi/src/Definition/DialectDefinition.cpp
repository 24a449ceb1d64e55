// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/DialectDefinition.h"

#include "Runtime/ContextState.h"
#include "Support/Names.h"
#include "mlir-graft/Irdl.h"

using namespace graft;

void graft::declare(GraftDialect handle,
                    function_ref<Error(DialectDefinition &)> declaration) {
  if (DialectDraft *draft = unwrap(handle))
    draft->change(draft->definition.describe(), declaration(draft->definition));
}

const InterfaceDefinition *
DialectDefinition::findInterface(StringRef fullName) const {
  for (const InterfaceDefinition &each : interfaces)
    if (each.name == fullName)
      return &each;
  return nullptr;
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

void graftDialectAddMistake(GraftDialect handle, MlirStringRef message) {
  declare(handle, [&](DialectDefinition &) {
    return invalidDefinition("{0}", toStringRef(message));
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
      return makeError(GraftErrorAlreadyExists,
                       dialect.findInterface(dialect.ops.back().name)
                           ? "it has an interface '{0}' already"
                           : "it defines op '{0}' twice",
                       mnemonic);
    return checkMnemonic("op", mnemonic);
  });
  return result;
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

GraftInterfaceDefinition graftDialectGetInterface(GraftDialect dialect,
                                                  MlirStringRef name) {
  return wrap(find<InterfaceDefinition>(dialect, &DialectDefinition::interfaces,
                                        "interface", toStringRef(name),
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
