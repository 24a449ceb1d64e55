// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/OpDefinition.h"

#include "Support/Names.h"

using namespace graft;

constexpr size_t maxPartsOfOneKind = 1024;

StringRef graft::getNoun(GraftPartKind kind) {
  static constexpr StringLiteral nouns[] = {"operand", "result", "region",
                                            "successor"};
  return nouns[kind];
}

StringRef graft::getSegmentsName(GraftPartKind kind) {
  return kind == GraftPartOperand ? "operandSegmentSizes"
                                  : "resultSegmentSizes";
}

Error OpDefinition::explainMissing(GraftPartKind kind, StringRef wanted) const {
  auto names = llvm::map_to_vector(
      parts[kind], [](const Part &part) { return StringRef(part.name); });
  return makeError(
      GraftErrorNotFound, "'{0}' has no {1} '{2}'; it declares [{3}]{4}", name,
      getNoun(kind), wanted, llvm::join(names, ", "), suggest(kind, wanted));
}

std::string OpDefinition::suggest(ArrayRef<GraftPartKind> kinds,
                                  StringRef wanted) const {
  SmallVector<StringRef> names;
  for (GraftPartKind kind : kinds)
    for (const Part &part : parts[kind])
      names.push_back(part.name);
  return suggestNearest(wanted, names);
}

std::string OpDefinition::spellSignature() const {
  static constexpr StringLiteral endings[] = {"\t", "?\t", "*\t"};
  std::string text;
  for (const std::vector<Part> &ofKind : parts) {
    for (const Part &part : ofKind)
      text += part.name + endings[static_cast<size_t>(part.arity)].data();
    text += '\n';
  }
  for (const AttributeDefinition &attribute : attributes)
    text += attribute.name + '\t';
  return text;
}

void OpDefinition::implyAttribute(StringRef name,
                                  AttributeConstraint constraint,
                                  bool isOptional, StringRef defaultText) {
  if (!isAttachment && !findAttribute(name))
    attributes.push_back({name.str(), std::move(constraint), isOptional,
                          defaultText.str(),
                          static_cast<unsigned>(operands().size())});
}

SmallVector<const Interface *> OpDefinition::getStockInterfaces() const {
  SmallVector<const Interface *> all;
  for (const OpAspect &aspect : aspects.all()) {
    all.append(aspect.getInterfaces());
    all.append(aspect.getImpliedInterfaces());
  }
  return all;
}

void graft::declareModel(GraftOpDefinition handle,
                         function_ref<Error(OpDefinition &)> declare) {
  // A null op comes from a null owner, which cannot be registered either.
  if (OpDefinition *op = unwrap(handle))
    op->draft->change(op->describe(), declare(*op));
}

void graft::declareFixed(GraftOpDefinition handle, StringRef what,
                         function_ref<Error(OpDefinition &)> declare) {
  declareModel(handle, [&](OpDefinition &op) {
    if (op.isAttachment)
      return invalidDefinition("cannot attach {0}: MLIR fixes that when it "
                               "registers the op, so only models can be added",
                               what);
    return declare(op);
  });
}

static void addPart(GraftOpDefinition handle, GraftPartKind kind,
                    MlirStringRef name, Arity arity, TypeConstraint type = {},
                    StringRef groupSizes = "") {
  declareFixed(handle, "a part", [&](OpDefinition &op) -> Error {
    if (Error error = checkPartName(getNoun(kind), toStringRef(name)))
      return error;
    if (!type.mistake.empty())
      return invalidDefinition("{0} '{1}': {2}", getNoun(kind), unwrap(name),
                               type.mistake);
    if (op.parts[kind].size() == maxPartsOfOneKind)
      return invalidDefinition("it declares more than {0} {1}s",
                               maxPartsOfOneKind, getNoun(kind));
    op.parts[kind].push_back(
        {unwrap(name).str(), arity, std::move(type), groupSizes.str()});
    return nullptr;
  });
}

#define GRAFT_DEFINE_ADD_VALUE(Function, Kind, Count)                          \
  void graftOpDefinitionAdd##Function(                                         \
      GraftOpDefinition op, MlirStringRef name, GraftTypeConstraint type) {    \
    addPart(op, GraftPart##Kind, name, Arity::Count, consume(type));           \
  }
GRAFT_DEFINE_ADD_VALUE(Operand, Operand, Single)
GRAFT_DEFINE_ADD_VALUE(OptionalOperand, Operand, Optional)
GRAFT_DEFINE_ADD_VALUE(VariadicOperand, Operand, Variadic)
GRAFT_DEFINE_ADD_VALUE(Result, Result, Single)
GRAFT_DEFINE_ADD_VALUE(OptionalResult, Result, Optional)
GRAFT_DEFINE_ADD_VALUE(VariadicResult, Result, Variadic)

void graftOpDefinitionAddVariadicOfVariadicOperand(GraftOpDefinition op,
                                                   MlirStringRef name,
                                                   GraftTypeConstraint type,
                                                   MlirStringRef sizes) {
  addPart(op, GraftPartOperand, name, Arity::Variadic, consume(type),
          toStringRef(sizes));
  declareModel(op, [&](OpDefinition &) {
    return checkQuotableName("attribute", toStringRef(sizes));
  });
}

void graftOpDefinitionAddRegion(GraftOpDefinition op, MlirStringRef name) {
  addPart(op, GraftPartRegion, name, Arity::Single);
}

void graftOpDefinitionAddVariadicRegion(GraftOpDefinition op,
                                        MlirStringRef name) {
  addPart(op, GraftPartRegion, name, Arity::Variadic);
}

void graftOpDefinitionAddSuccessor(GraftOpDefinition op, MlirStringRef name) {
  addPart(op, GraftPartSuccessor, name, Arity::Single);
}

void graftOpDefinitionAddVariadicSuccessor(GraftOpDefinition op,
                                           MlirStringRef name) {
  addPart(op, GraftPartSuccessor, name, Arity::Variadic);
}

void graft::refineRegion(GraftOpDefinition handle, MlirStringRef name,
                         function_ref<Error(Part &)> refine) {
  declareFixed(handle, "a property of a region", [&](OpDefinition &op) {
    auto index = op.findPart(GraftPartRegion, toStringRef(name));
    if (!index)
      return invalidDefinition("it has no region '{0}'; add that first",
                               toStringRef(name));
    return refine(op.parts[GraftPartRegion][*index]);
  });
}

void graftOpDefinitionSetRegionBlockCount(GraftOpDefinition op,
                                          MlirStringRef region,
                                          intptr_t minimum, intptr_t maximum) {
  refineRegion(op, region, [&](Part &part) -> Error {
    if (minimum < 0 || maximum < minimum)
      return invalidDefinition("region '{0}' cannot have {1} to {2} blocks",
                               part.name, minimum, maximum);
    part.minBlocks = minimum;
    part.maxBlocks = maximum;
    return nullptr;
  });
}

void graftOpDefinitionSetGraphRegion(GraftOpDefinition op,
                                     MlirStringRef region) {
  refineRegion(op, region, [](Part &part) -> Error {
    part.isGraph = true;
    return nullptr;
  });
}

static void addAttribute(GraftOpDefinition handle, MlirStringRef name,
                         AttributeConstraint constraint, bool isOptional,
                         std::optional<StringRef> defaultText = std::nullopt) {
  declareFixed(handle, "an attribute", [&](OpDefinition &op) -> Error {
    if (Error error = checkQuotableName("attribute", toStringRef(name)))
      return error;
    if (!constraint.mistake.empty())
      return invalidDefinition("attribute '{0}': {1}", unwrap(name),
                               constraint.mistake);
    if (defaultText && defaultText->empty())
      return invalidDefinition("the default of attribute '{0}' is empty",
                               unwrap(name));
    isOptional |= constraint.getKind() == GraftAttributeUnit;
    op.attributes.push_back({unwrap(name).str(), std::move(constraint),
                             isOptional, defaultText.value_or("").str(),
                             static_cast<unsigned>(op.operands().size())});
    return nullptr;
  });
}

void graftOpDefinitionAddAttribute(GraftOpDefinition op, MlirStringRef name,
                                   GraftAttributeConstraint value) {
  addAttribute(op, name, consume(value), /*isOptional=*/false);
}

void graftOpDefinitionAddOptionalAttribute(GraftOpDefinition op,
                                           MlirStringRef name,
                                           GraftAttributeConstraint value) {
  addAttribute(op, name, consume(value), /*isOptional=*/true);
}

void graftOpDefinitionAddAttributeWithDefault(GraftOpDefinition op,
                                              MlirStringRef name,
                                              GraftAttributeConstraint value,
                                              MlirStringRef defaultText) {
  addAttribute(op, name, consume(value), /*isOptional=*/false,
               toStringRef(defaultText));
}

void graftOpDefinitionAddOptionalAttributeWithDefault(
    GraftOpDefinition op, MlirStringRef name, GraftAttributeConstraint value,
    MlirStringRef defaultText) {
  addAttribute(op, name, consume(value), /*isOptional=*/true,
               toStringRef(defaultText));
}

void graftOpDefinitionAddVerifier(GraftOpDefinition handle,
                                  const GraftVerifierModel *given) {
  Model<GraftVerifierModel> model;
  Error refusal = adoptModel(given, model);
  declareFixed(handle, "a verifier", [&](OpDefinition &op) -> Error {
    if (refusal)
      return std::move(refusal);
    if (!model->verify && !model->verifyRegions)
      return invalidDefinition("the verifier has no callback");
    op.verifiers.push_back(model);
    return nullptr;
  });
}
