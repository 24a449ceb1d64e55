// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_LOOKAHEAD_H
#define GRAFT_SYNTAX_LOOKAHEAD_H

#include "Syntax/Lexeme.h"

namespace graft {

/// Follows what a format would print, to find whether the parser would read it
/// as something else.
///
/// A parser decides by the next token whether something optional is there, and
/// whether a list goes on. So each time that the answer is no, some tokens must
/// not come next.
class Lookahead {
public:
  using Instance = llvm::PointerUnion<Type, Attribute>;

  /// It starts right after a name.
  Lookahead() = default;

  /// The parser would take any of these, if it came next.
  void avoid(lex::Classes classes) { traps.classes |= classes; }
  void avoid(Lexeme lexeme) { traps.add(lexeme); }
  void avoid(const TokenSet &tokens) { traps.add(tokens); }

  /// Follows something that the parser sees only if it prints a token, and
  /// returns whether it does.
  bool expectToken(function_ref<void()> follow);
  /// Follows something that the parser reads only if it starts in `start`.
  void expect(const TokenSet &start, function_ref<void()> follow);

  // These are for what is printed.

  void space() { glue = 0, isAdjacent = false; }
  /// One token.
  void meet(Lexeme lexeme);
  /// A whole type, or a whole attribute.
  void meet(Type type);
  void meet(Attribute attribute, bool withType);
  /// What a callback prints, which is taken to end where it should.
  void meetUnknown();

  /// The next thing may also be printed as this one token.
  void allow(Lexeme lexeme);
  /// It may also be printed as an alias of `instance`.
  template <typename T>
  void allowAlias(T instance, lex::Classes sigil) {
    if (minds({sigil}) && hasAlias(instance))
      fail();
  }
  /// What has been met may end in an alias of `instance`.
  void mayEndInAlias(Instance instance) { aliased.push_back(instance); }

  /// What has been met ends in the body of a stripped kind.
  void endKind() { isKindOpen = traps.classes & lex::String; }
  /// Whether such a kind would take a string, even the name of the next op.
  bool endsInOpenKind() const { return isKindOpen; }

  /// For what the format cannot say.
  void fail() { hasFailed = true; }
  bool isAmbiguous() const { return hasFailed; }
  /// Whether any token but `<` would be right after a space.
  bool isIdleAfterSpace() const { return traps.isEmpty(); }

  /// Whether any op, location, block or end of a region would be.
  bool mayEndAnywhere() const {
    constexpr lex::Classes starts =
        lex::Value | lex::String | lex::Block | lex::RBrace | lex::Keyword |
        lex::TypeKeyword | lex::AttributeKeyword | lex::HexTail;
    return traps.isEmpty() || (!(traps.classes & starts) &&
                               traps.keywords.empty() && expected.empty());
  }
  /// The answer to that may change when another dialect is loaded.
  bool hasAskedForAlias() const { return hasAsked; }

  /// MLIR prints `!t.name<a> b<c>` without the brackets around all of it that
  /// its parser needs.
  bool looksEnclosed() const {
    return startsWithAngle && goesOnAfterAngle && mayEndInAngle;
  }

private:
  bool hasAlias(Type type) const;
  bool hasAlias(Attribute attribute) const;

  /// Whether it would be wrong for this token to come next.
  bool minds(Lexeme lexeme) const;
  bool continuesName(Lexeme lexeme) const;
  /// Whether any token would be right.
  bool isIdle() const {
    return traps.isEmpty() && expected.empty() && glue == 0 &&
           aliased.empty() && !named;
  }
  void advance();
  void endIn(Type type);

  TokenSet traps;
  SmallVector<const TokenSet *, 2> expected;
  /// What would become part of the last token.
  lex::Classes glue = lex::InKeyword;
  bool isAdjacent = true;
  bool isAfterBrace = false;
  bool isKindOpen = false;
  /// The text ends in each of these, for which an alias may be printed.
  SmallVector<Instance, 2> aliased;
  /// What it ends in, if that may be the bare name of a kind.
  Instance named;

  unsigned count = 0;
  int angles = 0;
  bool startsWithAngle = false;
  bool goesOnAfterAngle = false;
  bool mayEndInAngle = false;
  bool hasFailed = false;
  mutable bool hasAsked = false;
};

} // namespace graft

#endif // GRAFT_SYNTAX_LOOKAHEAD_H
