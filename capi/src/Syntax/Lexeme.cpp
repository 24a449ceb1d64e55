// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Syntax/Lexeme.h"
#include "Compat/Backports.h"
#include "Support/Names.h"

using namespace graft;

/// Takes the characters that are alphanumeric or among `punctuation`.
static StringRef takeWord(const char *&text, StringRef punctuation) {
  const char *start = text;
  while (llvm::isAlnum(*text) || (*text != '\0' && punctuation.contains(*text)))
    ++text;
  return {start, static_cast<size_t>(text - start)};
}

static bool isIntegerType(StringRef word) {
  return (word.consume_front("i") || word.consume_front("si") ||
          word.consume_front("ui")) &&
         !word.empty() && llvm::all_of(word, llvm::isDigit);
}

Lexeme Lexeme::ofKeyword(StringRef keyword) {
  lex::Classes classes =
      graft::StringSwitch<lex::Classes>(keyword)
          .Cases({"bf16",          "complex",   "f128",       "f16",
                  "f32",           "f4E2M1FN",  "f64",        "f6E2M3FN",
                  "f6E3M2FN",      "f80",       "f8E3M4",     "f8E4M3",
                  "f8E4M3B11FNUZ", "f8E4M3FN",  "f8E4M3FNUZ", "f8E5M2",
                  "f8E5M2FNUZ",    "f8E8M0FNU", "index",      "memref",
                  "none",          "tensor",    "tf32",       "tuple",
                  "vector"},
                 lex::TypeKeyword)
          .Cases({"affine_map", "affine_set", "array", "dense",
                  "dense_resource", "distinct", "false", "sparse", "strided",
                  "true", "unit"},
                 lex::AttributeKeyword)
          .Default(isIntegerType(keyword) ? lex::Classes{lex::TypeKeyword} : 0);
  if (keyword.size() > 1 && keyword[0] == 'x' && llvm::isHexDigit(keyword[1]))
    classes |= lex::HexTail;
  return {classes | lex::Keyword, keyword};
}

Lexeme Lexeme::ofKeywordOrString(StringRef text) {
  return isKeyword(text) ? ofKeyword(text) : Lexeme{lex::String};
}

Lexeme Lexeme::at(const char *text) {
  static constexpr StringLiteral letters = ",:(=<>{[-/|.)}]?+*%^@#!\"";
  static constexpr lex::Classes classes[] = {lex::Comma | lex::ListComma,
                                             lex::Colon,
                                             lex::LParen,
                                             lex::Equal,
                                             lex::Less,
                                             lex::Greater,
                                             lex::LBrace,
                                             lex::LSquare,
                                             lex::Minus,
                                             lex::Slash,
                                             lex::Bar,
                                             lex::Ellipsis,
                                             lex::RParen,
                                             lex::RBrace,
                                             lex::RSquare,
                                             lex::Question,
                                             lex::Plus,
                                             lex::Star,
                                             lex::Value,
                                             lex::Block,
                                             lex::Symbol,
                                             lex::Hash,
                                             lex::Bang,
                                             lex::String};
  static_assert(letters.size() == std::size(classes));
  if (llvm::isAlpha(*text) || *text == '_') {
    Lexeme word = ofKeyword(takeWord(text, "_$."));
    // Alone, these may be a literal that follows an absent attribute.
    if (*text != '<' && *text != '[' &&
        llvm::is_contained({"array", "distinct", "strided"}, word.keyword))
      word.classes &= ~lex::Classes{lex::AttributeKeyword};
    return word;
  }
  if (llvm::isDigit(*text))
    return {lex::Number};
  if (text[0] == '-' && text[1] == '>')
    return {lex::Arrow};
  // The metadata at the end of a file.
  if (text[0] == '{' && text[1] == '-' && text[2] == '#')
    return {};
  size_t index = letters.find(*text);
  return {index == StringRef::npos ? 0 : classes[index]};
}

/// Takes `letter`, and the spaces around it.
static bool take(const char *&text, char letter) {
  while (llvm::isSpace(*text))
    ++text;
  if (*text != letter)
    return false;
  do
    ++text;
  while (llvm::isSpace(*text));
  return true;
}

bool graft::isAtNextOp(AsmParser &parser) {
  const char *text = parser.getCurrentLocation().getPointer();
  // The op's name is before it, so this stays in the buffer.
  const char *before = text - 1;
  while (*before == ' ' || *before == '\t')
    --before;
  if (*before != '\n')
    return false;
  if (*text == '"') {
    const char *name = ++text;
    while (*text != '"' && *text != '\0')
      ++text;
    return StringRef(name, text - name).contains('.') && take(text, '"') &&
           *text == '(';
  }
  do {
    if (!take(text, '%') || takeWord(text, "_$.-").empty() ||
        (take(text, ':') && takeWord(text, "").empty()))
      return false;
  } while (take(text, ','));
  return *text == '=';
}

bool graft::parseListComma(AsmParser &parser) {
  const char *text = parser.getCurrentLocation().getPointer();
  if (take(text, ',') && isKeyword(takeWord(text, "_$.")) && take(text, '='))
    return false;
  return succeeded(parser.parseOptionalComma());
}
