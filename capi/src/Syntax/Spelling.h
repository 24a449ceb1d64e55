// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_SPELLING_H
#define GRAFT_SYNTAX_SPELLING_H

#include "Syntax/EnumSpelling.h"
#include "Syntax/KnownKind.h"

namespace graft {

/// How a syntax writes an attribute of which it knows the constraint: without
/// whatever that constraint fixes.
class Spelling {
public:
  /// Where it is written. ODS's formats of ops and of kinds differ.
  enum class Place : uint8_t {
    Op,
    DefaultSyntax,
    KindFormat,
    ListInKindFormat
  };

  Spelling(const AttributeConstraint &constraint, SpellingBinder &binder,
           Place place, bool isQualified);

  /// The tokens by which an optional one is seen to be there.
  const TokenSet &getStart() const { return start; }
  bool isOfCppKind() const { return kind && !kind.isOwn(); }
  bool isStartExact() const { return !kind || kind.isStartExact(); }
  /// Whether it is elements without brackets, and so may be nothing at all.
  bool isList() const { return shape == Shape::List; }
  /// For where a `<` is rather the start of what follows.
  void spellInFull();
  /// For where `loc` is rather the location of the op.
  void excludeLocation();

  /// `name` is for errors. `end` is that of the text of the instance that has
  /// this parameter, or null.
  ParseResult parse(AsmParser &parser, StringRef name, Attribute &value,
                    const char *end = nullptr) const;
  void print(AsmPrinter &printer, Attribute value) const;
  void follow(Lookahead &ahead, Attribute value) const;

private:
  enum class Shape : uint8_t {
    Plain,
    Enum,
    Number,
    SymbolName,
    DenseArray,
    /// Elements in brackets, and without.
    Array,
    List,
    /// Of one kind, or a type of one kind.
    Kind,
    TypeOfKind,
  };

  /// `Plain` for a value that does not meet the constraint.
  Shape getShape(Attribute value) const;
  ParseResult parseElements(AsmParser &parser, StringRef name, Attribute &value,
                            const char *end) const;

  Shape shape = Shape::Plain;
  bool isQualified;
  GraftAttributeKind builtin;
  /// The attribute's type, or that of a dense array's elements. It may be null.
  Type type;
  TokenSet start;
  std::optional<EnumSpelling> enumeration;
  KnownKind<Attribute> kind;
  KnownKind<Type> typeKind;
  std::shared_ptr<const Spelling> element;
};

} // namespace graft

#endif // GRAFT_SYNTAX_SPELLING_H
