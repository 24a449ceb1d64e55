// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Adding types and attributes to a dialect, and giving them a syntax.

#include "Support/Names.h"
#include "Syntax/HandWritten.h"
#include "Syntax/Instances.h"
#include "Syntax/KindSyntax.h"
#include "mlir-graft/RecursiveType.h"

using namespace graft;

namespace {
struct KindsAspect : Clonable<KindsAspect, DialectAspect> {
  Error complete(DialectDefinition &dialect) override;
  void install(DefinedDialect &dialect) const override;
  Error bind(DefinedDialect &dialect) const override;
};
} // namespace

Error KindsAspect::complete(DialectDefinition &dialect) {
  for (KindDefinition &kind : dialect.kinds) {
    Error error =
        kind.isEnum && kind.parameters.size() != 1
            ? invalidDefinition("an enum has no parameter but its value")
            : KindFormat::compile(kind, kind.format);
    if (error)
      return Draft::inContext(kind.describe(), std::move(error));
  }
  return nullptr;
}

void KindsAspect::install(DefinedDialect &dialect) const {
  for (const KindDefinition &kind : dialect.definition->kinds)
    DefinedKind::insert(kind, dialect);
  addInstanceHooks(dialect);
}

Error KindsAspect::bind(DefinedDialect &dialect) const {
  Binder binder(dialect.getContext());
  for (const KindDefinition &definition : dialect.definition->kinds) {
    DefinedKind *kind = DefinedKind::lookup(dialect.getContext(),
                                            definition.isType, definition.name);
    auto syntax = std::make_shared<KindSyntax>(*kind, binder);
    if (Error error = kind->bind(binder))
      return error;
    kind->syntax = syntax;
  }
  return nullptr;
}

void graft::allowKinds(DialectDefinition &dialect) {
  dialect.aspects.getOrAdd<KindsAspect>();
}

static GraftKindDefinition addKind(GraftDialect handle, bool isType,
                                   StringRef mnemonic) {
  GraftKindDefinition result = {nullptr};
  declare(handle, [&](DialectDefinition &dialect) {
    DialectDraft *draft = unwrap(handle);
    allowKinds(dialect);
    KindDefinition &kind = dialect.kinds.emplace_back(
        dialect.name + "." + mnemonic.str(), isType, draft);
    result = wrap(&kind);
    if (!draft->names.insert(((isType ? "!" : "#") + mnemonic).str()).second)
      return makeError(GraftErrorAlreadyExists, "it defines {0} twice",
                       kind.describe());
    return checkMnemonic(kind.getNoun(), mnemonic);
  });
  return result;
}

GraftKindDefinition graftDialectAddType(GraftDialect dialect,
                                        MlirStringRef name) {
  return addKind(dialect, /*isType=*/true, toStringRef(name));
}

GraftKindDefinition graftDialectAddAttribute(GraftDialect dialect,
                                             MlirStringRef name) {
  return addKind(dialect, /*isType=*/false, toStringRef(name));
}

GraftKindDefinition graftDialectAddRecursiveType(GraftDialect dialect,
                                                 MlirStringRef name) {
  GraftKindDefinition kind = graftDialectAddType(dialect, name);
  graftKindDefinitionAddParameter(
      kind, GRAFT_STR("name"),
      graftAttributeConstraintCreate(GraftAttributeString));
  declare(kind, [&](KindDefinition &self) {
    self.isRecursive = true;
    // A reference to an instance has no generic form.
    return checkDottedName("type", toStringRef(name));
  });
  return kind;
}

GraftKindDefinition graftDialectAddEnumAttribute(GraftDialect dialect,
                                                 MlirStringRef name,
                                                 GraftEnum enumeration) {
  GraftKindDefinition kind = graftDialectAddAttribute(dialect, name);
  graftKindDefinitionAddParameter(
      kind, GRAFT_STR("value"),
      graftAttributeConstraintCreateFromEnum(enumeration));
  if (kind.ptr)
    unwrap(kind)->isEnum = true;
  return kind;
}

static Error checkHasNoSyntax(const KindDefinition &kind) {
  return kind.syntax || kind.formatText
             ? makeError(GraftErrorAlreadyExists,
                         "it has been given a syntax already")
             : nullptr;
}

void graftKindDefinitionSetSyntax(GraftKindDefinition kind,
                                  const GraftSyntaxModel *model) {
  Model<GraftSyntaxModel> adopted;
  Error refusal = adoptSyntax(model, adopted);
  declare(kind, [&](KindDefinition &self) {
    if (!refusal)
      refusal = checkHasNoSyntax(self);
    if (!refusal)
      self.syntax = adopted;
    return std::move(refusal);
  });
}

void graftKindDefinitionSetFormat(GraftKindDefinition kind,
                                  MlirStringRef format) {
  declare(kind, [&](KindDefinition &self) {
    Error error = checkHasNoSyntax(self);
    self.formatText = toStringRef(format);
    return error;
  });
}

void graftKindDefinitionAddDirective(GraftKindDefinition kind,
                                     MlirStringRef name,
                                     const GraftSyntaxModel *model) {
  Model<GraftSyntaxModel> adopted;
  Error refusal = adoptSyntax(model, adopted);
  declare(kind, [&](KindDefinition &self) {
    return addDirective(self.directives, toStringRef(name), adopted,
                        std::move(refusal));
  });
}
