// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_KINDSYNTAX_H
#define GRAFT_SYNTAX_KINDSYNTAX_H

#include "Syntax/Element.h"
#include "Syntax/Spelling.h"

namespace graft {

struct DialectDefinition;

/// The compiled format of a kind, or its default syntax. It belongs to no
/// context, and borrows its text.
struct KindFormat {
  static Error compile(const KindDefinition &kind,
                       std::shared_ptr<const KindFormat> &format);

  std::vector<Element> elements;
  Spelling::Place place = Spelling::Place::KindFormat;
};

/// Equips a dialect for kinds that are added only to its sealed copy.
void allowKinds(DialectDefinition &dialect);

/// The index of the parameter that a variable, or an entry of `params` or
/// `struct`, is for.
inline unsigned getParameter(const Element &element) {
  return element.fields.front().index.value_or(0);
}

/// How one context reads and writes the body of a kind: all that follows its
/// name, or that of a recursive type's instance.
class KindSyntax {
public:
  KindSyntax(const DefinedKind &kind, Binder &binder);

  /// The tokens with which a body can start.
  static TokenSet findStart(const DefinedKind &kind, SpellingBinder &binder);

  /// Parses all that follows the kind's name, and gives the `Type` or the
  /// `Attribute`, or null. Nothing optional is read from `end` on, unless that
  /// is null.
  template <typename T>
  static T parse(const DefinedKind &kind, AsmParser &parser, Type selfType,
                 const char *end);

  ParseResult parseBody(AsmParser &parser, MutableArrayRef<Attribute> values,
                        const char *end) const;
  void printBody(AsmPrinter &printer, ArrayRef<Attribute> values) const;
  /// Only for a kind with a format.
  void follow(Lookahead &ahead, ArrayRef<Attribute> values) const;

  const Spelling &getSpelling(const Element &variable) const {
    return *spellings[getParameter(variable)];
  }
  bool isOptional(const Element &variable) const {
    return kind.definition.parameters[getParameter(variable)].isOptional;
  }
  /// The tokens by which the parser sees that the first element of a group is
  /// there.
  TokenSet getStart(const Element &element) const;

  const DefinedKind &kind;

private:
  void bind(ArrayRef<Element> elements, SpellingBinder &binder);

  /// One for each parameter, which is set if it is a variable.
  std::vector<std::optional<Spelling>> spellings;
};

} // namespace graft

#endif // GRAFT_SYNTAX_KINDSYNTAX_H
