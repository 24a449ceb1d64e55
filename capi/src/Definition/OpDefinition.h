// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_OPDEFINITION_H
#define GRAFT_DEFINITION_OPDEFINITION_H

#include "Definition/Aspect.h"
#include "Definition/Constraint.h"
#include "Definition/Interface.h"
#include "mlir-graft/Operation.h"
#include "mlir-graft/Traits.h"
#include "mlir-graft/TypeRules.h"

#include <bitset>

namespace llvm::json {
class Object;
} // namespace llvm::json

namespace graft {

/// Names are short and few, so comparing them here beats hashing one, and
/// beats a call of `memcmp`.
template <typename T>
std::optional<unsigned> findNamed(const std::vector<T> &list, StringRef name) {
  for (auto [index, element] : llvm::enumerate(list))
    if (element.name.size() == name.size() &&
        std::mismatch(name.begin(), name.end(), element.name.begin()).first ==
            name.end())
      return index;
  return std::nullopt;
}

class Installer;
struct OpDefinition;

enum class Arity : uint8_t { Single, Optional, Variadic };

/// A declared operand, result, region or successor.
struct Part {
  std::string name;
  Arity arity = Arity::Single;

  /// Only for operands and results.
  TypeConstraint type;

  /// For a variadic of variadics, the attribute with its groups' sizes.
  std::string groupSizes;

  /// Only for regions.
  size_t minBlocks = 0;
  size_t maxBlocks = INTPTR_MAX;
  bool isGraph = false;
  /// A `GraftRegionExecution`, if one has been declared.
  std::optional<int32_t> execution;

  bool isSingle() const { return arity == Arity::Single; }
  bool hasGroups() const { return !groupSizes.empty(); }
  /// Whether a pass may add values to it, and remove them.
  bool isResizable() const { return arity == Arity::Variadic && !hasGroups(); }
};

struct AttributeDefinition {
  std::string name;
  AttributeConstraint constraint;
  bool isOptional = false;
  /// Empty if there is no default.
  std::string defaultText;
  /// How many of an op's operands were declared before it.
  unsigned operandsBefore = 0;
};

/// A relation between the types of some operands, results and attributes.
struct TypeRule {
  /// Completes "failed to verify that ...".
  std::string summary;
  /// The sources, and then the target.
  std::vector<std::string> names;
  /// Null for AllTypesMatch, in which any name may be the target.
  Model<GraftTypeRuleModel> model;
  /// The position of each name among the typed parts, once the op is sealed.
  SmallVector<unsigned, 4> indices;
};

/// An interface model, or anything else that a higher layer adds to an op.
class OpAspect {
public:
  virtual ~OpAspect() = default;
  virtual std::unique_ptr<OpAspect> clone() const = 0;

  /// Runs on the sealed copy: adds the attributes, traits and aspects that this
  /// one implies.
  virtual Error imply(OpDefinition &op) { return nullptr; }

  /// Runs when nothing more will be added: checks that the aspect fits the op.
  virtual Error complete(const OpDefinition &op) { return nullptr; }

  /// The interfaces that an op must lack for this to be attached to it.
  virtual SmallVector<const Interface *> getInterfaces() const { return {}; }

  /// Adds what it declares to the op's entry in a description.
  virtual void describe(llvm::json::Object &op) const {}

  /// Those that it gives the op besides.
  virtual SmallVector<const Interface *> getImpliedInterfaces() const {
    return {};
  }

  /// Any further reason why it cannot be attached to `op`.
  virtual Error checkAttachable(RegisteredOperationName op) const {
    return nullptr;
  }

  /// Gives the op of one context its models and hooks. The aspect outlives
  /// them.
  virtual void install(Installer &installer) const = 0;
  /// Runs after every `install`, for a model whose base interfaces come from
  /// other aspects.
  virtual void installDerived(Installer &installer) const {}
};

/// An op as the caller declares it. It belongs to no context.
struct OpDefinition {
  OpDefinition(std::string name, bool isAttachment, Draft *draft)
      : name(std::move(name)), isAttachment(isAttachment), draft(draft) {}

  /// The full name.
  std::string name;
  /// True if the op exists already, and this holds only models for it.
  bool isAttachment;
  /// Null in a sealed copy.
  Draft *draft;

  /// Indexed by `GraftPartKind`.
  std::array<std::vector<Part>, 4> parts;
  std::vector<AttributeDefinition> attributes;
  std::bitset<64> traits;
  /// Traits that aspects imply, and that have no `GraftTrait`.
  SmallVector<TypeID, 2> impliedTraits;
  std::vector<std::string> parents;
  std::string implicitTerminator;
  /// Dialects that the aspects need.
  std::vector<std::string> dependencies;
  std::vector<Model<GraftVerifierModel>> verifiers;
  std::vector<TypeRule> typeRules;
  /// Set by an aspect that infers the result types by a callback.
  bool hasInferenceModel = false;
  /// Set if that aspect also accepts types other than those that it infers.
  bool mayDifferFromInferred = false;
  /// Set by an aspect that folds the op.
  bool hasFolder = false;
  /// Set by an aspect that makes the op a call.
  bool isCall = false;
  /// Set by an aspect that makes the op a cast.
  bool isCast = false;
  AspectSet<OpAspect> aspects;
  std::vector<Implementation> implementations;
  Documentation documentation;
  /// As Operation.h specifies it. Empty until the op is sealed.
  std::string signature;

  ArrayRef<Part> operands() const { return parts[GraftPartOperand]; }
  ArrayRef<Part> results() const { return parts[GraftPartResult]; }
  ArrayRef<Part> regions() const { return parts[GraftPartRegion]; }
  ArrayRef<Part> successors() const { return parts[GraftPartSuccessor]; }

  bool hasTrait(GraftTrait trait) const { return traits[trait]; }
  /// Whether the op stores the size of each part of this kind.
  bool hasSegments(GraftPartKind kind) const {
    return (kind == GraftPartOperand &&
            hasTrait(GraftTraitAttrSizedOperandSegments)) ||
           (kind == GraftPartResult &&
            hasTrait(GraftTraitAttrSizedResultSegments));
  }

  /// The part that declares a region of an op whose counts fit.
  const Part &getPart(Region &region) const {
    return regions()[std::min<size_t>(region.getRegionNumber(),
                                      regions().size() - 1)];
  }

  std::optional<unsigned> findPart(GraftPartKind kind, StringRef name) const {
    return findNamed(parts[kind], name);
  }
  std::optional<unsigned> findAttribute(StringRef name) const {
    return findNamed(attributes, name);
  }
  /// Why `findPart` has found nothing.
  Error explainMissing(GraftPartKind kind, StringRef wanted) const;
  /// `suggestNearest`, among the parts of these kinds.
  std::string suggest(ArrayRef<GraftPartKind> kinds, StringRef wanted) const;
  std::string spellSignature() const;

  /// The interfaces of MLIR's that a sealed op has.
  SmallVector<const Interface *> getStockInterfaces() const;

  /// Declares an attribute that an interface needs, unless the op does.
  void implyAttribute(StringRef name, AttributeConstraint constraint,
                      bool isOptional, StringRef defaultText = "");

  std::string describe() const { return "op '" + name + "'"; }
};

/// "operand", "result", "region" or "successor".
StringRef getNoun(GraftPartKind kind);

/// The name of the attribute with the operands' or the results' segment sizes.
StringRef getSegmentsName(GraftPartKind kind);

/// Runs a declaration that is also allowed on an op that exists already.
void declareModel(GraftOpDefinition handle,
                  function_ref<Error(OpDefinition &)> declare);

/// Runs a declaration of `what`, which MLIR fixes when it registers an op.
void declareFixed(GraftOpDefinition handle, StringRef what,
                  function_ref<Error(OpDefinition &)> declare);

/// Runs such a declaration on the region `name`.
void refineRegion(GraftOpDefinition handle, MlirStringRef name,
                  function_ref<Error(Part &)> refine);

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftOpDefinition, graft::OpDefinition)

#endif // GRAFT_DEFINITION_OPDEFINITION_H
