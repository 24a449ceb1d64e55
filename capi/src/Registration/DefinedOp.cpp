// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/DefinedOp.h"

#include "Compat/OpStateAccess.h"
#include "Registration/Bytecode.h"
#include "Registration/DefinedDialect.h"
#include "Registration/Traits.h"
#include "Runtime/Failure.h"
#include "Support/Names.h"

using namespace graft;

static const DialectDefinition &findDefinition(Dialect *dialect) {
  static const auto &none = *new DialectDefinition();
  const DefinedDialect *defined =
      DefinedDialect::lookup(dialect->getContext(), dialect->getNamespace());
  return defined ? *defined->definition : none;
}

DefinedOp::DefinedOp(std::shared_ptr<const void> owner,
                     const OpDefinition &definition, Dialect *dialect)
    : Impl(definition.name, dialect, getIdentity(definition), {}),
      definition(definition), dialectDefinition(findDefinition(dialect)),
      layout(definition), owner(std::move(owner)) {
  definedOps.add(this);
  appendTraitIds(definition, traitIds);
  for (TypeID id : traitIds)
    traitFilter |= toFilterBit(id);
  for (auto [index, parts] : llvm::enumerate(definition.parts))
    areSingle[index] =
        !definition.hasSegments(static_cast<GraftPartKind>(index)) &&
        llvm::all_of(parts, std::mem_fn(&Part::isSingle));
  isVersioned = dialectDefinition.version != 0;
  StringRef mnemonic = StringRef(definition.name).split('.').second;
  hasBareName = isKeyword(definition.name);
  // It would be read as the location of the op before.
  hasBareMnemonic = isKeyword(mnemonic) && mnemonic != "loc";
  for (const TraitInfo *trait : getTraits(definition)) {
    if (trait->verify)
      traitChecks.push_back(trait->verify);
    if (trait->verifyRegions)
      traitRegionChecks.push_back(trait->verifyRegions);
  }
  addBytecodeModel(interfaceMap);
}

void DefinedOp::addTrait(TypeID id) {
  if (!hasTrait(id))
    traitIds.push_back(id);
  traitFilter |= toFilterBit(id);
}

DefinedOp &DefinedOp::insert(std::unique_ptr<DefinedOp> op) {
  DefinedOp &result = *op;
  SmallVector<StringRef> names;
  for (const AttributeDefinition &attribute : op->definition.attributes)
    names.push_back(attribute.name);
  for (GraftPartKind kind : {GraftPartOperand, GraftPartResult})
    if (op->definition.hasSegments(kind))
      names.push_back(getSegmentsName(kind));
  RegisteredOperationName::insert(std::move(op), names);
  return result;
}

Error DefinedOp::bindInto(Bound &bound, const OpDefinition &definition,
                          Binder &binder) {
  for (GraftPartKind kind : {GraftPartOperand, GraftPartResult})
    for (const Part &part : definition.parts[kind]) {
      bound.types[kind].push_back(part.type.bind(binder));
      bound.fixedTypes[kind].push_back(part.type.build(binder));
    }
  for (const AttributeDefinition &attribute : definition.attributes) {
    bound.attributes.push_back(attribute.constraint.bind(binder));
    bound.defaults.push_back(
        attribute.defaultText.empty()
            ? Attribute()
            : binder.parseAttribute(attribute.defaultText));
  }
  return Draft::inContext(definition.describe(),
                          std::move(binder.mistake.error));
}

Error DefinedOp::tryBinding(const OpDefinition &definition, Binder &binder) {
  Bound unused;
  return bindInto(unused, definition, binder);
}

Error DefinedOp::bind() {
  Bound result;
  Binder binder(getContext());
  if (Error error = bindInto(result, definition, binder))
    return error;
  for (auto [index, attribute, matches, value] : llvm::enumerate(
           definition.attributes, result.attributes, result.defaults)) {
    FirstError failure;
    bool fits = !value || matches(value, failure);
    if (failure.error)
      return Draft::inContext(definition.describe(), std::move(failure.error));
    if (!fits)
      return invalidDefinition(
          "{0}: the default '{1}' of attribute '{2}' is no {3}",
          definition.describe(), attribute.defaultText, attribute.name,
          attribute.constraint.summary);
    if (value && !attribute.isOptional)
      filledDefaults.emplace_back(index, value);
  }
  for (auto [memos, predicates] : llvm::zip(result.allowed, result.types))
    memos = std::vector<Memo<Type>>(predicates.size());
  bound = std::move(result);
  return nullptr;
}

LogicalResult DefinedOp::foldHook(Operation *op, ArrayRef<Attribute> operands,
                                  SmallVectorImpl<OpFoldResult> &results) {
  LogicalResult own =
      hooks.fold ? hooks.fold(op, operands, results) : failure();
  // After a fold in place the constants may be those of other operands, so the
  // traits wait until the op is folded again.
  return succeeded(own) ? own : foldByTraits(definition, op, operands, results);
}

void DefinedOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                            MLIRContext *) {
  if (hooks.addPatterns)
    hooks.addPatterns(patterns);
}

OperationName::ParseAssemblyFn DefinedOp::getParseAssemblyFn() {
  return [this](OpAsmParser &parser, OperationState &state) {
    return hooks.parse ? hooks.parse(parser, state)
                       : OpStateAccess::parse(parser, state);
  };
}

void DefinedOp::printAssembly(Operation *op, OpAsmPrinter &printer,
                              StringRef defaultDialect) {
  if (!hooks.print || !hasBareName ||
      (hooks.needsGenericForm && hooks.needsGenericForm(op)))
    return OpStateAccess::print(op, printer, defaultDialect);
  OpStateAccess::printOpName(op, printer,
                             hasBareMnemonic ? defaultDialect : "");
  hooks.print(op, printer);
}
