// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_FORMAT_H
#define GRAFT_SYNTAX_FORMAT_H

#include "Syntax/Slot.h"
#include "Syntax/Spelling.h"
#include "Syntax/Token.h"

namespace graft {

using Directives = llvm::StringMap<Model<GraftSyntaxModel>>;

/// One element of a declarative format.
struct Element {
  enum class Kind : uint8_t {
    Literal,
    /// `` ` ` ``, ``` `` ``` and `` `\n` ``.
    Space,
    NoSpace,
    Newline,
    /// A variable, `type(...)`, or a directive such as `operands`.
    Field,
    FunctionalType,
    AttrDict,
    PropDict,
    Custom,
    /// An optional group.
    Group,
    /// Each child is a `Group` whose first child is the clause's keyword.
    OIList,
  };

  bool is(Kind other) const { return kind == other; }
  bool isWhitespace() const {
    return is(Kind::Space) || is(Kind::NoSpace) || is(Kind::Newline);
  }
  bool isAttribute() const {
    return is(Kind::Field) && fields.front().holds == Field::Holds::Attribute;
  }

  Kind kind;
  /// Where it starts in the format's text.
  const char *position;

  std::optional<Token> token;
  /// One for a `Field`, two for a `FunctionalType`, and a directive's
  /// arguments. For a group, those of which one must be there for it to be
  /// printed.
  SmallVector<Field, 1> fields;
  const GraftSyntaxModel *directive = nullptr;
  std::vector<Element> children;
  std::vector<Element> otherwise;

  bool isAnchor = false;
  /// For a group whose anchor is among `otherwise`.
  bool isInverted = false;
  bool isQualified = false;
  bool hasKeyword = false;
  /// For a unit attribute that only says whether its group is there.
  bool isSilent = false;
  /// ODS settles spacing once, without regard to which groups are printed.
  bool hasSpaceBefore = false;
};

/// A compiled format. It belongs to no context, and borrows its text.
struct Format {
  /// `op` is sealed.
  static Error compile(StringRef text, const OpDefinition &op,
                       const Directives &directives,
                       std::shared_ptr<const Format> &format);

  std::vector<Element> elements;
  ParsedOp::Given given;
  std::optional<TypePlan> plan;
  /// The attributes that the elements print, or that parsing computes.
  SmallVector<StringRef> elided;
  bool hasPropDict = false;
  /// Whether a group may hide more than what decides if it is printed.
  bool mayHide = false;
};

/// Reads a format's text into elements.
Error readFormat(StringRef text, const OpDefinition &op,
                 const Directives &directives, std::vector<Element> &elements);

/// A mistake at `position` in `text`.
Error formatError(StringRef text, const char *position, const Twine &cause);

/// How many values, regions or successors a field may have.
Arity getArity(const OpDefinition &op, Field field);

/// A `Format` as one context knows it.
struct BoundFormat {
  BoundFormat(const Format &format, const DefinedOp &defined);

  ParseResult parse(OpAsmParser &parser, OperationState &state) const;
  void print(Operation *op, OpAsmPrinter &printer) const;
  /// Whether an absent group would hide something that `op` has.
  bool hidesSomething(Operation *op) const;

  /// The kind whose name the type of a field leaves out, or null.
  const DefinedKind *getStrippedKind(const Element &element) const;

  const Format &format;
  const DefinedOp &defined;
  /// One for each declared attribute.
  std::vector<Spelling> spellings;
  /// Indexed as `TypedParts`.
  std::vector<const DefinedKind *> typeKinds;
};

} // namespace graft

#endif // GRAFT_SYNTAX_FORMAT_H
