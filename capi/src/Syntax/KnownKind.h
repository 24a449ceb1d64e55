// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_KNOWNKIND_H
#define GRAFT_SYNTAX_KNOWNKIND_H

#include "Registration/DefinedKind.h"
#include "Syntax/Lookahead.h"

namespace graft {

/// What spellings are bound with.
struct SpellingBinder {
  Binder &binder;
  /// The kinds whose first tokens are being looked for, outermost first.
  SmallVector<const DefinedKind *, 2> open = {};
};

/// The one kind of `Type` or `Attribute` that a constraint allows, ours or one
/// of C++. A format leaves its name out, and reads it with or without.
template <typename T>
class KnownKind {
public:
  /// One that knows no kind, and so spells everything in full.
  KnownKind() = default;

  template <typename Constraint>
  KnownKind(const Constraint &constraint, SpellingBinder &binder,
            bool stripsForeign);

  explicit operator bool() const { return dialect; }
  bool isOwn() const { return own; }

  /// The tokens by which an optional one is seen to be there.
  const TokenSet &getStart() const { return start; }
  /// False if a parser that we cannot look into may take other tokens too.
  bool isStartExact() const { return own && !own->definition.syntax; }

  /// `end` is that of the text of an instance around this one, or null.
  ParseResult parse(AsmParser &parser, T &instance,
                    const char *end = nullptr) const;
  void print(AsmPrinter &printer, T instance) const;
  void follow(Lookahead &ahead, T instance) const;

private:
  static constexpr bool isType = std::is_same_v<T, Type>;
  static constexpr lex::Classes sigil = isType ? lex::Bang : lex::Hash;

  /// Whether its name is left out. If so, `body` is the sketch of the rest,
  /// unless a format of ours tells more.
  bool strips(T instance, std::string &body) const;

  const Dialect *dialect = nullptr;
  TypeID id;
  StringRef mnemonic;
  const DefinedKind *own = nullptr;
  bool isStripped = false;
  TokenSet start = {isType ? lex::TypeStart : lex::Hash};
};

} // namespace graft

#endif // GRAFT_SYNTAX_KNOWNKIND_H
