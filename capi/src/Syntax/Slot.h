// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_SLOT_H
#define GRAFT_SYNTAX_SLOT_H

#include "Registration/DefinedKind.h"
#include "Syntax/ParsedOp.h"
#include "mlir-graft/Syntax.h"

namespace graft {

/// What a format's variable or directive, or a part's name, stands for.
struct Field {
  enum class Holds : uint8_t {
    /// The operands, regions or successors of a part.
    Elements,
    /// The types of an operand or a result.
    Types,
    /// Both, which is what a part's name gives hand-written syntax.
    Part,
    /// Of an op, or a parameter of a kind.
    Attribute,
    Dictionary,
    /// A string that a directive is given.
    Text,
  };

  /// Empty if the op has no part or attribute of this name.
  static std::optional<Field> find(const OpDefinition &op, StringRef name);
  /// `suggestNearest`, among all that is declared. One of `op` and `kind` is
  /// null.
  static std::string suggest(const OpDefinition *op, const KindDefinition *kind,
                             StringRef name);
  /// The mistake of asking for `name`.
  static Error explainMissing(const OpDefinition *op, const DefinedKind *kind,
                              StringRef name);

  bool isPart() const { return holds <= Holds::Part; }

  Holds holds = Holds::Dictionary;
  GraftPartKind kind = GraftPartOperand;
  /// Empty for all the parts of `kind`.
  std::optional<unsigned> index;
  /// Set for `ref(...)`, which a directive may only read.
  bool isReference = false;
  /// For `Text`, with its escapes.
  StringRef quoted = {};
};

/// One run of a `parse` or `print` callback.
struct SyntaxCall {
  bool hasFailed() const { return isRejected || mistake.error; }

  /// Reports the callback's failure, or else its first mistake.
  LogicalResult conclude(const CallbackSite &site, StringRef callback,
                         GraftError outcome);

  MLIRContext *context;
  FirstError mistake;
  /// Set once a syntax error has been emitted.
  bool isRejected = false;
};

/// What a `GraftSlot` points to.
struct Slot {
  /// For a field of an op that is being parsed.
  static Slot toFill(ParsedOp &op, Field field);
  /// For a field of an op that is being printed.
  static Slot toPrint(const DefinedOp &defined, Operation *op, Field field);

  /// For a parameter of a kind, or the text that a directive is given.
  static Slot toFill(const DefinedKind &kind, MutableArrayRef<Attribute> values,
                     Field field);
  static Slot toPrint(const DefinedKind &kind, ArrayRef<Attribute> values,
                      Field field);

  size_t size() const;
  /// `values`, divided by `groupSizes` as far as those fit.
  SmallVector<ValueRange> getGroups() const;

  SyntaxCall *call = nullptr;

  // While parsing. Each is null unless the slot holds that.
  SmallVectorImpl<ValueName> *names = nullptr;
  SmallVectorImpl<Type> *parsedTypes = nullptr;
  ParsedPart *regionPart = nullptr;
  SmallVectorImpl<Block *> *parsedSuccessors = nullptr;
  Attribute *parsedAttribute = nullptr;
  ParsedPart *groupedPart = nullptr;
  NamedAttrList *dictionary = nullptr;
  bool isWritable = false;

  // While printing.
  ValueRange values;
  DenseI32ArrayAttr groupSizes;
  MutableArrayRef<Region> regions;
  BlockRange successors;
  Attribute attribute;
};

/// The slot that a function may write to, or null after recording why not.
Slot *getWritable(GraftSlot handle, function_ref<bool(const Slot &)> holds,
                  StringRef what);

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftSlot, graft::Slot)
GRAFT_DEFINE_WRAPPERS(GraftValueName, graft::ValueName)

#endif // GRAFT_SYNTAX_SLOT_H
