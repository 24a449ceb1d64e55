// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_LEXEME_H
#define GRAFT_SYNTAX_LEXEME_H

#include "Support/Handles.h"
#include "mlir/IR/OpImplementation.h"

namespace graft {

/// The classes of MLIR's tokens, as bits. A token may be in several.
namespace lex {
using Classes = uint64_t;
enum : Classes {
  Comma = 1 << 0,
  Colon = 1 << 1,
  LParen = 1 << 2,
  Arrow = 1 << 3,
  Equal = 1 << 4,
  Less = 1 << 5,
  Greater = 1 << 6,
  LBrace = 1 << 7,
  LSquare = 1 << 8,
  Minus = 1 << 9,
  Slash = 1 << 10,
  Bar = 1 << 11,
  Ellipsis = 1 << 12,
  RParen = 1 << 13,
  RBrace = 1 << 14,
  RSquare = 1 << 15,
  Question = 1 << 16,
  Plus = 1 << 17,
  Star = 1 << 18,

  /// What starts with `%`, `^`, `@`, `#`, `!`, a quote or a digit.
  Value = 1 << 19,
  Block = 1 << 20,
  Symbol = 1 << 21,
  Hash = 1 << 22,
  Bang = 1 << 23,
  String = 1 << 24,
  Number = 1 << 25,

  Keyword = 1 << 26,
  /// A keyword that starts a builtin type, or a builtin attribute that is no
  /// location.
  TypeKeyword = 1 << 27,
  AttributeKeyword = 1 << 28,
  /// A keyword that would make a hexadecimal number of a `0` before it.
  HexTail = 1 << 29,
  /// A comma, unless it is one between the entries of a `struct`.
  ListComma = 1 << 30,
  /// No token: it stands for a colon that another follows.
  TwoColons = Classes{1} << 31,

  TypeStart = TypeKeyword | LParen | Bang,
  AttributeStart = TypeStart | AttributeKeyword | Symbol | Hash | String |
                   Number | Minus | LBrace | LSquare,

  /// What becomes part of a keyword, and of a name such as `%x` or `!t.x`, if
  /// no space is between them.
  InKeyword = Keyword | Number | Ellipsis,
  InName = InKeyword | Minus | Arrow,
};
} // namespace lex

/// One token, as far as it decides how the parser goes on.
struct Lexeme {
  /// The token at the start of NUL-terminated text.
  static Lexeme at(const char *text);
  /// MLIR's parser goes on into the text that follows an instance, so there is
  /// no token from its `end` on.
  static Lexeme next(AsmParser &parser, const char *end = nullptr) {
    const char *text = parser.getCurrentLocation().getPointer();
    return end && text >= end ? Lexeme() : at(text);
  }
  static Lexeme ofKeyword(StringRef keyword);
  /// What `printKeywordOrString` prints.
  static Lexeme ofKeywordOrString(StringRef text);

  bool is(lex::Classes any) const { return (classes & any) != 0; }

  lex::Classes classes = 0;
  /// Set for a keyword. It is borrowed.
  StringRef keyword = {};
};

/// Some whole classes of tokens, and some keywords, which it borrows.
struct TokenSet {
  bool contains(Lexeme lexeme) const {
    return lexeme.is(classes) || (lexeme.is(lex::Keyword) &&
                                  llvm::is_contained(keywords, lexeme.keyword));
  }
  bool isEmpty() const { return classes == 0 && keywords.empty(); }

  void add(Lexeme lexeme) {
    if (lexeme.is(lex::Keyword))
      keywords.push_back(lexeme.keyword);
    else
      classes |= lexeme.classes;
  }
  void add(const TokenSet &other) {
    classes |= other.classes;
    keywords.append(other.keywords);
  }

  lex::Classes classes = 0;
  SmallVector<StringRef, 2> keywords = {};
};

/// Whether the next token is the first on its line, and is followed by what
/// makes it the start of an op: `%name =`, or `"dialect.name"(`.
bool isAtNextOp(AsmParser &parser);

/// Takes a comma that continues a list, as `, key =` does not.
bool parseListComma(AsmParser &parser);

} // namespace graft

#endif // GRAFT_SYNTAX_LEXEME_H
