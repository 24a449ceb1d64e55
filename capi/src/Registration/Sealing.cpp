// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Sealing.h"
#include "Definition/Traits.h"
#include "Definition/TypePlan.h"
#include "Registration/DefinedKind.h"
#include "Registration/Inference.h"
#include "Registration/Interface.h"
#include "Registration/Lineage.h"
#include "Registration/TraitInterfaces.h"

using namespace graft;

static Error checkNamesAreUnique(const OpDefinition &op) {
  llvm::StringSet<> taken = {getSegmentsName(GraftPartOperand),
                             getSegmentsName(GraftPartResult)};
  SmallVector<StringRef> names;
  for (const Part &part : llvm::concat<const Part>(
           op.operands(), op.results(), op.regions(), op.successors()))
    names.push_back(part.name);
  for (const AttributeDefinition &attribute : op.attributes)
    names.push_back(attribute.name);
  for (StringRef name : names)
    if (!taken.insert(name).second)
      return invalidDefinition("the name '{0}' is taken; each part of an op "
                               "needs its own",
                               name);
  return nullptr;
}

/// Checks that the count of a kind of parts tells where each one lies.
static Error checkArities(const OpDefinition &op) {
  auto isVariable = [](const Part &part) { return !part.isSingle(); };
  auto checkValues = [&](GraftPartKind kind, StringRef noun,
                         GraftTrait sameSize) -> Error {
    if (op.hasSegments(kind) && op.hasTrait(sameSize))
      return invalidDefinition("it cannot have both AttrSized{0}Segments and "
                               "SameVariadic{0}Size",
                               noun);
    if (llvm::count_if(op.parts[kind], isVariable) > 1 &&
        !op.hasSegments(kind) && !op.hasTrait(sameSize))
      return invalidDefinition(
          "it has several optional or variadic {0}s; add the trait "
          "AttrSized{1}Segments or SameVariadic{1}Size",
          getNoun(kind), noun);
    return nullptr;
  };
  if (Error error = checkValues(GraftPartOperand, "Operand",
                                GraftTraitSameVariadicOperandSize))
    return error;
  if (Error error = checkValues(GraftPartResult, "Result",
                                GraftTraitSameVariadicResultSize))
    return error;
  for (GraftPartKind kind : {GraftPartRegion, GraftPartSuccessor}) {
    ArrayRef<Part> parts = op.parts[kind];
    if (!parts.empty() && llvm::any_of(parts.drop_back(), isVariable))
      return invalidDefinition("only the last {0} can be variadic",
                               getNoun(kind));
  }
  return nullptr;
}

static Error implyGroupSizes(OpDefinition &op) {
  llvm::StringSet<> taken;
  for (const Part &part : op.operands()) {
    if (!part.hasGroups())
      continue;
    op.implyAttribute(part.groupSizes,
                      getAttributeConstraint(GraftAttributeDenseI32Array),
                      /*isOptional=*/false);
    const AttributeDefinition &sizes =
        op.attributes[op.findAttribute(part.groupSizes).value_or(0)];
    if (sizes.constraint.getKind() != GraftAttributeDenseI32Array ||
        sizes.isOptional || !taken.insert(sizes.name).second)
      return invalidDefinition("the groups of '{0}' need '{1}' to themselves, "
                               "as a required i32 dense array",
                               part.name, sizes.name);
  }
  return nullptr;
}

static Error checkInterfacesAreUnique(const OpDefinition &op) {
  llvm::SmallPtrSet<const Interface *, 8> seen;
  for (const OpAspect &aspect : op.aspects.all())
    for (const Interface *iface : aspect.getInterfaces())
      if (!seen.insert(iface).second)
        return makeError(GraftErrorAlreadyExists,
                         "two of its models implement {0}", iface->name);
  return nullptr;
}

static Error sealOp(OpDefinition &op) {
  op.draft = nullptr;
  addDeclarers(op.implementations, op.dependencies);
  // In ODS this comes with SingleBlock.
  if (!op.implicitTerminator.empty())
    op.traits.set(GraftTraitSingleBlock);
  implyTraitInterfaces(op);
  if (Error error = implyGroupSizes(op))
    return error;
  if (Error error = checkTraitsFit(op))
    return error;
  for (size_t index = 0; index < op.aspects.size(); ++index)
    if (Error error = op.aspects[index].imply(op))
      return error;
  for (auto check : {checkNamesAreUnique, checkArities, checkPropertiesFit})
    if (Error error = check(op))
      return error;
  op.signature = op.spellSignature();
  if (op.hasTrait(GraftTraitConstantLike) && !op.hasFolder)
    return invalidDefinition(
        "ConstantLike needs a folder, or a constant value");
  if (Error error = resolveTypeRules(op))
    return error;
  implyInference(op);
  for (OpAspect &aspect : op.aspects.all())
    if (Error error = aspect.complete(op))
      return error;
  return checkInterfacesAreUnique(op);
}

Error graft::seal(OpDefinition &op) {
  return Draft::inContext(op.describe(), sealOp(op));
}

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

/// Makes a dialect depend on those whose interfaces it builds on.
static void addDeclarers(DialectDefinition &dialect) {
  addDeclarers(dialect.implementations, dialect.dependencies);
  for (const KindDefinition &kind : dialect.kinds)
    addDeclarers(kind.implementations, dialect.dependencies);
  for (const InterfaceDefinition &declared : dialect.interfaces)
    for (const Interface *base : declared.bases)
      if (!base->isStock())
        dialect.dependencies.emplace_back(base->getDialect());
}

Error graft::seal(DialectDraft &draft,
                  std::shared_ptr<const DialectDefinition> &result) {
  const DialectDefinition &definition = draft.definition;
  return draft.seal(result, [&](DialectDefinition &copy) -> Error {
    copy.name = definition.name;
    copy.dependencies = definition.dependencies;
    copy.aspects = AspectSet(definition.aspects);
    copy.kinds = definition.kinds;
    copy.interfaces = definition.interfaces;
    copy.implementations = definition.implementations;
    copy.attributeVerifiers = definition.attributeVerifiers;
    copy.documentation = definition.documentation;
    ::addDeclarers(copy);
    copy.version = definition.version;
    copy.upgrade = definition.upgrade;
    copy.downgrade = definition.downgrade;
    copy.oldestVersion = definition.oldestVersion;
    if (copy.oldestVersion > copy.version)
      return invalidDefinition("{0}: it has version {1}, so it cannot be "
                               "downgraded to {2}",
                               copy.describe(), copy.version,
                               copy.oldestVersion);
    for (const OpDefinition &op : definition.ops)
      copy.ops.push_back(op);
    for (DialectAspect &aspect : copy.aspects.all())
      if (Error error = aspect.adjust(copy))
        return Draft::inContext(copy.describe(), std::move(error));
    for (OpDefinition &sealed : copy.ops) {
      if (Error error = seal(sealed))
        return error;
      llvm::append_range(copy.dependencies, sealed.dependencies);
    }
    for (DialectAspect &aspect : copy.aspects.all())
      if (Error error = aspect.complete(copy))
        return Draft::inContext(copy.describe(), std::move(error));

    if (Error error = checkInterfaces(copy, /*context=*/nullptr))
      return error;

    // Builtin types and attributes can be tried without the user's context.
    MLIRContext scratch(MLIRContext::Threading::DISABLED);
    return tryBinding(copy, &scratch, [](StringRef text) {
      return text.find_first_of("!#") != StringRef::npos;
    });
  });
}

GraftError graftDialectVerify(GraftDialect dialect) {
  GRAFT_REQUIRE(dialect.ptr);
  std::shared_ptr<const DialectDefinition> sealed;
  return release(seal(*unwrap(dialect), sealed));
}
