// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_DEFINEDOP_H
#define GRAFT_REGISTRATION_DEFINEDOP_H

#include "Registration/Properties.h"
#include "Runtime/OwnOps.h"
#include "Support/Lists.h"
#include "Support/Memo.h"

#include "mlir/IR/OpImplementation.h"

namespace graft {

struct Adaptor;
struct DialectDefinition;

using OpCheck = std::function<LogicalResult(Operation *)>;

/// The checks that interfaces bring. An op that we defined runs them by itself;
/// for any other op they wait for `graftOperationVerifyAttachedModels`.
struct InterfaceChecks {
  std::vector<OpCheck> beforeRegions;
  std::vector<OpCheck> afterRegions;
  std::vector<
      std::function<LogicalResult(Operation *, SymbolTableCollection &)>>
      symbolUses;

  LogicalResult verifySymbolUses(Operation *op,
                                 SymbolTableCollection &tables) const;
};

LogicalResult runChecks(ArrayRef<OpCheck> checks, Operation *op);

/// What aspects can give only to an op that we define. Each may be empty.
struct OpHooks {
  /// The attribute that a ConstantLike op without a folder of its own folds to.
  std::optional<unsigned> constantIndex;
  std::function<LogicalResult(Operation *, ArrayRef<Attribute>,
                              SmallVectorImpl<OpFoldResult> &)>
      fold;
  std::function<void(RewritePatternSet &)> addPatterns;
  /// Infers the result types, if they follow from the definition and so need
  /// no op. The adaptor's operands and attributes need not be valid.
  std::function<LogicalResult(const Adaptor &, TypeList &)> deriveResults;
  /// Whether a region branch tells MLIR of no value on its edges.
  std::function<bool(Operation *)> hidesValues;
  std::function<ParseResult(OpAsmParser &, OperationState &)> parse;
  /// Whether `print` would lose something, so that the generic form is needed.
  std::function<bool(Operation *)> needsGenericForm;
  /// Prints what follows the op's name.
  std::function<void(Operation *, OpAsmPrinter &)> print;
};

/// An `OpDefinition` as one context knows it.
///
/// This derives from MLIR's own record of an op, and not from
/// `DynamicOpDefinition`, which cannot have traits or properties.
class DefinedOp final : public OperationName::Impl {
public:
  /// `owner` keeps `definition` alive.
  DefinedOp(std::shared_ptr<const void> owner, const OpDefinition &definition,
            Dialect *dialect);

  /// Null for an op that this library did not define.
  static DefinedOp *lookup(OperationName name) {
    Impl *record = getRecord(name);
    return definedOps.has(record) ? static_cast<DefinedOp *>(record) : nullptr;
  }

  /// Registers the op with its context, which then owns it.
  static DefinedOp &insert(std::unique_ptr<DefinedOp> op);

  MLIRContext *getContext() const { return dialect->getContext(); }

  /// Reads the constraints and defaults, which may name the op's own dialect.
  /// Until this has succeeded, no instance verifies.
  Error bind();
  /// Only finds the mistakes that `bind` would.
  static Error tryBinding(const OpDefinition &definition, Binder &binder);

  /// The default of the attribute at `index`, or null.
  Attribute getDefault(unsigned index) const {
    return bound ? bound->defaults[index] : Attribute();
  }

  /// The value of an op that has a `constantIndex`, or null.
  Attribute getDeclaredConstant(Operation *op) const {
    if (!hooks.constantIndex)
      return nullptr;
    Attribute value =
        layout.getAttributes(op->getPropertiesStorage())[*hooks.constantIndex];
    return value ? value : getDefault(*hooks.constantIndex);
  }

  /// The one type that an operand or a result can have, or null.
  Type getFixedType(GraftPartKind kind, unsigned index) const {
    if (!bound)
      return nullptr;
    Type type = bound->fixedTypes[kind][index];
    // Of two dialects that depend on each other, one is bound before the
    // other's types can be made.
    const auto &usual = definition.parts[kind][index].type.usualType;
    return type || !usual ? type : usual(getContext());
  }

  /// Whether a type meets the constraint of an operand or a result. Empty if
  /// that cannot be told, which has been reported.
  std::optional<bool> allowsType(GraftPartKind kind, unsigned index, Type type,
                                 Location location) const;

  /// Whether no part of this kind is optional or variadic, or has a segment
  /// size.
  bool hasOnlySingle(GraftPartKind kind) const { return areSingle[kind]; }

  /// Whether there is one value for each declared operand or result, and each
  /// has a type that its constraint has allowed before.
  template <typename Values>
  bool areFamiliar(GraftPartKind kind, Values values) const {
    if (!bound || !areSingle[kind] ||
        values.size() != bound->allowed[kind].size())
      return false;
    for (auto [index, memo] : llvm::enumerate(bound->allowed[kind]))
      if (!memo.contains(values[index].getType()))
        return false;
    return true;
  }

  using Emit = function_ref<InFlightDiagnostic()>;
  /// Checks one attribute, which may be absent, or one operand's or result's
  /// type, with ODS's words. `position` is the value's number in the op.
  LogicalResult checkAttribute(unsigned index, Attribute value,
                               Location location, Emit emit) const;
  LogicalResult checkType(GraftPartKind kind, unsigned index, Type type,
                          unsigned position, Location location,
                          Emit emit) const;

  /// Sets an attribute or segment sizes. False if the sizes are malformed.
  bool setProperty(OpaqueProperties storage, StringRef name,
                   Attribute value) const;
  /// Moves a new op's inherent attributes into `storage`, which spares MLIR two
  /// dictionaries. Null if MLIR is to do that.
  OpaqueProperties takeProperties(NamedAttrList &attributes,
                                  SmallVectorImpl<uint64_t> &storage) const;
  std::optional<GraftPartKind> findSegments(StringRef name) const;

  /// Adds a trait that a model makes necessary.
  void addTrait(TypeID id);

  /// A model that MLIR finds only where the op has none of its own. It asks the
  /// dialect for these, so a model that is attached later takes their place.
  struct Fallback {
    TypeID iface;
    void *model;
    /// If it is set, only the pass of this argument finds the model.
    StringRef onlyPass;
  };
  /// The interface's concept, or null.
  void *findFallback(TypeID iface) const;

  SmallVector<Fallback, 2> fallbacks;
  const OpDefinition &definition;
  /// For an op that we have added to a dialect of C++, an empty one.
  const DialectDefinition &dialectDefinition;
  const PropertiesLayout layout;
  InterfaceChecks checks;
  OpHooks hooks;

  // DefinedOp.cpp
  bool hasTrait(TypeID id) override {
    return (traitFilter & toFilterBit(id)) && llvm::is_contained(traitIds, id);
  }
  LogicalResult foldHook(Operation *op, ArrayRef<Attribute> operands,
                         SmallVectorImpl<OpFoldResult> &results) override;
  void getCanonicalizationPatterns(RewritePatternSet &patterns,
                                   MLIRContext *) override;
  OperationName::ParseAssemblyFn getParseAssemblyFn() override;
  void printAssembly(Operation *op, OpAsmPrinter &printer,
                     StringRef defaultDialect) override;

  // OpVerifier.cpp
  LogicalResult verifyInvariants(Operation *op) override;
  LogicalResult verifyRegionInvariants(Operation *op) override;

  // Properties.cpp
  void populateDefaultAttrs(const OperationName &,
                            NamedAttrList &attrs) override;
  std::optional<Attribute> getInherentAttr(Operation *op,
                                           StringRef name) override;
  void setInherentAttr(Operation *op, StringAttr name,
                       Attribute value) override;
  void populateInherentAttrs(Operation *op, NamedAttrList &attrs) override;
  LogicalResult verifyInherentAttrs(OperationName, NamedAttrList &,
                                    Emit) override;
  int getOpPropertyByteSize() override;
  void initProperties(OperationName name, OpaqueProperties storage,
                      OpaqueProperties init) override;
  void deleteProperties(OpaqueProperties) override {}
  void populateDefaultProperties(OperationName,
                                 OpaqueProperties storage) override;
  LogicalResult setPropertiesFromAttr(OperationName, OpaqueProperties storage,
                                      Attribute attribute,
                                      Emit emitError) override;
  Attribute getPropertiesAsAttr(Operation *op) override;
  void copyProperties(OpaqueProperties to, OpaqueProperties from) override;
  bool compareProperties(OpaqueProperties lhs, OpaqueProperties rhs) override;
  llvm::hash_code hashProperties(OpaqueProperties storage) override;

private:
  struct Bound {
    std::array<std::vector<Predicate<Type>>, 2> types;
    std::array<std::vector<Type>, 2> fixedTypes;
    std::array<std::vector<Memo<Type>>, 2> allowed;
    std::vector<Predicate<Attribute>> attributes;
    std::vector<Attribute> defaults;
  };
  static Error bindInto(Bound &bound, const OpDefinition &definition,
                        Binder &binder);

  StringRef getBytes(OpaqueProperties storage) const;
  LogicalResult verifyConstraints(Operation *op) const;

  static uint64_t toFilterBit(TypeID id) {
    constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;
    auto address = reinterpret_cast<uintptr_t>(id.getAsOpaquePointer());
    return uint64_t(1) << (address * goldenRatio >> 58);
  }

  std::shared_ptr<const void> owner;
  /// Passes mostly ask for traits that an op lacks, which this rules out.
  uint64_t traitFilter = 0;
  SmallVector<TypeID, 8> traitIds;
  std::array<bool, 4> areSingle;
  /// Its dialect has a version, so it may come from a file of another.
  bool isVersioned;
  /// The parser can read its name without quotes, and without its dialect's.
  bool hasBareName;
  bool hasBareMnemonic;
  SmallVector<LogicalResult (*)(Operation *), 4> traitChecks;
  SmallVector<LogicalResult (*)(Operation *), 2> traitRegionChecks;
  std::optional<Bound> bound;
  /// The defaults that a new op is given, with their attributes' indices.
  SmallVector<std::pair<unsigned, Attribute>, 1> filledDefaults;
};

} // namespace graft

#endif // GRAFT_REGISTRATION_DEFINEDOP_H
