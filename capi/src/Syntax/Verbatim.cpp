// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Syntax/Verbatim.h"
#include "Syntax/Lexeme.h"

using namespace graft;

void graft::makeVerbatim(KindDefinition &kind, bool isTyped) {
  kind.isVerbatim = true;
  kind.isEnum = false;
  kind.formatText.reset();
  kind.directives.clear();
  kind.syntax = std::make_shared<GraftSyntaxModel>();
  kind.parameters = {{"text", getAttributeConstraint(GraftAttributeArray)}};
  kind.selfType.reset();
  if (!isTyped)
    return;
  kind.selfType = kind.parameters.size();
  kind.parameters.push_back(
      {"type", getAttributeConstraint(GraftAttributeType)});
}

/// A parser cannot be told to skip text, only to take each token.
static bool skipToken(AsmParser &parser, Lexeme next, const char *text) {
  using Take = ParseResult (AsmParser::*)();
  static constexpr Take punctuation[] = {
      &AsmParser::parseOptionalComma,    &AsmParser::parseOptionalColon,
      &AsmParser::parseOptionalLParen,   &AsmParser::parseOptionalRParen,
      &AsmParser::parseOptionalLess,     &AsmParser::parseOptionalGreater,
      &AsmParser::parseOptionalLBrace,   &AsmParser::parseOptionalRBrace,
      &AsmParser::parseOptionalLSquare,  &AsmParser::parseOptionalRSquare,
      &AsmParser::parseOptionalArrow,    &AsmParser::parseOptionalEqual,
      &AsmParser::parseOptionalMinus,    &AsmParser::parseOptionalPlus,
      &AsmParser::parseOptionalStar,     &AsmParser::parseOptionalSlash,
      &AsmParser::parseOptionalQuestion, &AsmParser::parseOptionalVerticalBar,
      &AsmParser::parseOptionalEllipsis};
  if (next.is(lex::Number)) {
    while (llvm::isDigit(*text))
      ++text;
    double real = 0;
    APInt whole;
    return *text == '.' ? succeeded(parser.parseFloat(real))
                        : succeeded(parser.parseInteger(whole));
  }
  std::string unused;
  return succeeded(parser.parseOptionalKeywordOrString(&unused)) ||
         llvm::any_of(punctuation,
                      [&](Take take) { return succeeded((parser.*take)()); });
}

namespace {
class Reader {
public:
  Reader(AsmParser &parser, const char *start) : parser(parser), kept(start) {}

  const char *getPlace() const {
    return parser.getCurrentLocation().getPointer();
  }

  /// Takes one token, or a whole type, attribute or symbol. `end` may be null.
  ParseResult step(const char *end);

  Attribute finish(const char *end) {
    keepUntil(end);
    return ArrayAttr::get(parser.getContext(), pieces);
  }

private:
  void keepUntil(const char *place) {
    if (place > kept)
      pieces.push_back(
          StringAttr::get(parser.getContext(), StringRef(kept, place - kept)));
  }

  AsmParser &parser;
  /// The text before this is among the pieces.
  const char *kept;
  SmallVector<Attribute> pieces;
};
} // namespace

/// The length of the `#name` or `#name<...>` with which `text` starts.
static size_t measureAttribute(StringRef text) {
  size_t size = std::min(text.size(), text.find_if_not([](char each) {
    return llvm::isAlnum(each) || StringRef("#$._-").contains(each);
  }));
  if (!text.substr(size).starts_with("<"))
    return size;
  bool isInString = false;
  for (size_t depth = 0; size < text.size(); ++size) {
    char each = text[size];
    isInString ^= each == '"';
    if (isInString)
      size += each == '\\';
    else if (each == '<')
      ++depth;
    else if (each == '>' && text[size - 1] != '-' && --depth == 0)
      return size + 1;
  }
  return text.size();
}

/// Whether `text` starts with what means more than its spelling: an alias, a
/// symbol, a resource or a distinct attribute may be in it.
static bool startsNested(StringRef text) {
  if (text.size() > 1 && StringRef("#!@").contains(text.front()))
    return llvm::isAlpha(text[1]) || StringRef("_$\"").contains(text[1]);
  return text.starts_with("dense_resource<") || text.starts_with("distinct[");
}

ParseResult Reader::step(const char *end) {
  const char *start = getPlace();
  Lexeme next = Lexeme::at(start);
  bool isKeyed = next.keyword == "dense_resource" || next.keyword == "distinct";
  if (isKeyed ? !startsNested({start, next.keyword.size() + 1})
              : !next.is(lex::Hash | lex::Bang | lex::Symbol))
    return skipToken(parser, next, start)
               ? ParseResult(success())
               : parser.emitError(
                     parser.getCurrentLocation(),
                     "cannot read this without the kind's own parser");
  Attribute nested;
  if (parser.parseAttribute(nested))
    return failure();
  keepUntil(start);
  pieces.push_back(next.is(lex::Bang)
                       ? nested
                       : ArrayAttr::get(parser.getContext(), nested));
  StringRef taken(start,
                  (end ? std::min(end, getPlace()) : getPlace()) - start);
  kept = taken.rtrim().end();
  // MLIR reads `: type` after any attribute, and drops it unless that is typed.
  if (next.is(lex::Hash) && !isa<TypedAttr>(nested))
    kept = start + measureAttribute(taken);
  return success();
}

ParseResult graft::parseVerbatim(AsmParser &parser, const char *start,
                                 const char *end, Attribute &text) {
  Reader reader(parser, start);
  // What follows the last of these need not even be made of tokens.
  StringRef all(start, std::max<ptrdiff_t>(end - start, 0));
  size_t count = all.size();
  while (count != 0 && !startsNested(all.substr(count - 1)))
    --count;
  while (reader.getPlace() < start + count)
    if (reader.step(end))
      return failure();
  text = reader.finish(all.rtrim().end());
  return success();
}

ParseResult graft::parseEnclosedVerbatim(AsmParser &parser, Attribute &text) {
  Reader reader(parser, parser.getCurrentLocation().getPointer());
  if (parser.parseOptionalLess())
    return parser.emitError(parser.getCurrentLocation(),
                            "expected '<', or the whole name; only the "
                            "dialect's C++ knows another short form");
  const char *last = nullptr;
  for (size_t depth = 1; depth != 0;) {
    last = reader.getPlace();
    depth += *last == '<';
    depth -= *last == '>';
    if (reader.step(/*end=*/nullptr))
      return failure();
  }
  text = reader.finish(last + 1);
  return success();
}

void graft::printVerbatim(AsmPrinter &printer, Attribute text) {
  auto pieces = dyn_cast_if_present<ArrayAttr>(text);
  for (Attribute piece : pieces ? pieces.getValue() : ArrayRef<Attribute>()) {
    auto wrapped = dyn_cast<ArrayAttr>(piece);
    if (auto plain = dyn_cast<StringAttr>(piece))
      printer << plain.getValue();
    else
      printer << (wrapped && wrapped.size() == 1 ? wrapped[0] : piece);
  }
}
