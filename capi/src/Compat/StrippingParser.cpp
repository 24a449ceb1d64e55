// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Stripping.h"
#include "mlir/IR/DialectImplementation.h"

using namespace graft;

namespace {
/// Never instantiated: it only names protected members.
struct ParserAccess : AsmParser {
  using AsmParser::codeCompleteExpectedTokens;
  using AsmParser::parseKeywordOrCompletion;
  using AsmParser::popCyclicParsing;
  using AsmParser::pushCyclicParsing;

  static FailureOr<AsmDialectResourceHandle> parseHandle(AsmParser &parser,
                                                         Dialect *dialect) {
    FailureOr<AsmDialectResourceHandle> (AsmParser::*parse)(Dialect *) =
        &ParserAccess::parseResourceHandle;
    return (parser.*parse)(dialect);
  }
};

#define GRAFT_FORWARD(Result, name, parameters, arguments)                     \
  Result name parameters override { return target.name arguments; }
#define GRAFT_FORWARD_TOKEN(Name)                                              \
  GRAFT_FORWARD(ParseResult, parse##Name, (), ())                              \
  GRAFT_FORWARD(ParseResult, parseOptional##Name, (), ())
#define GRAFT_FORWARD_ONE(Result, name, Parameter)                             \
  GRAFT_FORWARD(Result, name, (Parameter value), (value))
/// While the mnemonic is next, nothing else is.
#define GRAFT_FORWARD_OPTIONAL(name, parameters, arguments)                    \
  OptionalParseResult name parameters override {                               \
    return isPending ? std::nullopt : target.name arguments;                   \
  }

/// Gives the mnemonic as the first keyword, and otherwise reads on.
class SupplyingParser final : public DialectAsmParser {
public:
  SupplyingParser(AsmParser &target, StringRef mnemonic)
      : target(target), mnemonic(mnemonic) {}

  StringRef getFullSymbolSpec() const override { return mnemonic; }

  ParseResult parseKeyword(StringRef keyword, const Twine &message) override {
    return take(keyword) ? success() : target.parseKeyword(keyword, message);
  }
  ParseResult parseOptionalKeyword(StringRef keyword) override {
    return isPending ? success(take(keyword))
                     : target.parseOptionalKeyword(keyword);
  }
  ParseResult parseOptionalKeyword(StringRef *keyword) override {
    return takeInto(*keyword) ? success()
                              : target.parseOptionalKeyword(keyword);
  }
  ParseResult parseOptionalKeyword(StringRef *keyword,
                                   ArrayRef<StringRef> allowed) override {
    return isPending ? success(llvm::is_contained(allowed, mnemonic) &&
                               takeInto(*keyword))
                     : target.parseOptionalKeyword(keyword, allowed);
  }
  ParseResult parseOptionalKeywordOrString(std::string *text) override {
    return takeInto(*text) ? success()
                           : target.parseOptionalKeywordOrString(text);
  }

  SMLoc getNameLoc() const override { return target.getNameLoc(); }
  Builder &getBuilder() const override { return target.getBuilder(); }

  // clang-format off
  GRAFT_FORWARD_TOKEN(Arrow)
  GRAFT_FORWARD_TOKEN(Colon)
  GRAFT_FORWARD_TOKEN(Comma)
  GRAFT_FORWARD_TOKEN(Ellipsis)
  GRAFT_FORWARD_TOKEN(Equal)
  GRAFT_FORWARD_TOKEN(Greater)
  GRAFT_FORWARD_TOKEN(LBrace)
  GRAFT_FORWARD_TOKEN(LParen)
  GRAFT_FORWARD_TOKEN(LSquare)
  GRAFT_FORWARD_TOKEN(Less)
  GRAFT_FORWARD_TOKEN(Minus)
  GRAFT_FORWARD_TOKEN(Plus)
  GRAFT_FORWARD_TOKEN(Question)
  GRAFT_FORWARD_TOKEN(RBrace)
  GRAFT_FORWARD_TOKEN(RParen)
  GRAFT_FORWARD_TOKEN(RSquare)
  GRAFT_FORWARD_TOKEN(Slash)
  GRAFT_FORWARD_TOKEN(Star)
  GRAFT_FORWARD_TOKEN(VerticalBar)

  GRAFT_FORWARD(SMLoc, getCurrentLocation, (), ())
  GRAFT_FORWARD(ParseResult, parseXInDimensionList, (), ())
  GRAFT_FORWARD_ONE(Location, getEncodedSourceLoc, SMLoc)
  GRAFT_FORWARD_ONE(ParseResult, parseAffineMap, AffineMap &)
  GRAFT_FORWARD_ONE(ParseResult, parseArrowTypeList, SmallVectorImpl<Type> &)
  GRAFT_FORWARD_ONE(ParseResult, parseBase64Bytes, std::vector<char> *)
  GRAFT_FORWARD_ONE(ParseResult, parseColonType, Type &)
  GRAFT_FORWARD_ONE(ParseResult, parseColonTypeList, SmallVectorImpl<Type> &)
  GRAFT_FORWARD_ONE(ParseResult, parseFloat, double &)
  GRAFT_FORWARD_ONE(ParseResult, parseIntegerSet, IntegerSet &)
  GRAFT_FORWARD_ONE(ParseResult, parseOptionalArrowTypeList, SmallVectorImpl<Type> &)
  GRAFT_FORWARD_ONE(ParseResult, parseOptionalAttrDict, NamedAttrList &)
  GRAFT_FORWARD_ONE(ParseResult, parseOptionalAttrDictWithKeyword, NamedAttrList &)
  GRAFT_FORWARD_ONE(ParseResult, parseOptionalColonTypeList, SmallVectorImpl<Type> &)
  GRAFT_FORWARD_ONE(ParseResult, parseOptionalString, std::string *)
  GRAFT_FORWARD_ONE(ParseResult, parseOptionalSymbolName, StringAttr &)
  GRAFT_FORWARD_ONE(ParseResult, parseType, Type &)
  GRAFT_FORWARD_ONE(OptionalParseResult, parseOptionalDecimalInteger, APInt &)
  GRAFT_FORWARD_ONE(OptionalParseResult, parseOptionalInteger, APInt &)

  GRAFT_FORWARD_OPTIONAL(parseOptionalType, (Type &type), (type))
  GRAFT_FORWARD_OPTIONAL(parseOptionalAttribute, (Attribute &value, Type type), (value, type))
  GRAFT_FORWARD_OPTIONAL(parseOptionalAttribute, (ArrayAttr &value, Type type), (value, type))
  GRAFT_FORWARD_OPTIONAL(parseOptionalAttribute, (StringAttr &value, Type type), (value, type))
  GRAFT_FORWARD_OPTIONAL(parseOptionalAttribute, (SymbolRefAttr &value, Type type), (value, type))

  GRAFT_FORWARD(InFlightDiagnostic, emitError, (SMLoc place, const Twine &message), (place, message))
  GRAFT_FORWARD(ParseResult, parseAttribute, (Attribute &value, Type type), (value, type))
  GRAFT_FORWARD(ParseResult, parseFloat,
                (const llvm::fltSemantics &semantics, APFloat &value), (semantics, value))
  GRAFT_FORWARD(ParseResult, parseAffineExpr,
                (ArrayRef<std::pair<StringRef, AffineExpr>> symbols, AffineExpr &value), (symbols, value))
  GRAFT_FORWARD(ParseResult, parseCommaSeparatedList,
                (Delimiter delimiter, function_ref<ParseResult()> parse, StringRef message),
                (delimiter, parse, message))
  GRAFT_FORWARD(ParseResult, parseCustomAttributeWithFallback,
                (Attribute &value, Type type, function_ref<ParseResult(Attribute &, Type)> parse),
                (value, type, parse))
  GRAFT_FORWARD(ParseResult, parseCustomTypeWithFallback,
                (Type &type, function_ref<ParseResult(Type &)> parse), (type, parse))
  GRAFT_FORWARD(ParseResult, parseDimensionList,
                (SmallVectorImpl<int64_t> &sizes, bool allowsDynamic, bool withTrailingX),
                (sizes, allowsDynamic, withTrailingX))
  // clang-format on

private:
  bool take(StringRef keyword) {
    return keyword == mnemonic && std::exchange(isPending, false);
  }
  template <typename Text>
  bool takeInto(Text &text) {
    if (isPending)
      text = mnemonic;
    return std::exchange(isPending, false);
  }

  ParseResult parseKeywordOrCompletion(StringRef *keyword) override {
    return takeInto(*keyword)
               ? success()
               : (target.*&ParserAccess::parseKeywordOrCompletion)(keyword);
  }
  void codeCompleteExpectedTokens(ArrayRef<StringRef> tokens) override {
    (target.*&ParserAccess::codeCompleteExpectedTokens)(tokens);
  }
  FailureOr<AsmDialectResourceHandle>
  parseResourceHandle(Dialect *dialect) override {
    return ParserAccess::parseHandle(target, dialect);
  }
  LogicalResult pushCyclicParsing(const void *instance) override {
    return (target.*&ParserAccess::pushCyclicParsing)(instance);
  }
  void popCyclicParsing() override {
    (target.*&ParserAccess::popCyclicParsing)();
  }

  AsmParser &target;
  StringRef mnemonic;
  bool isPending = true;
};
} // namespace

ParseResult graft::parseWithoutMnemonic(AsmParser &parser,
                                        const Dialect &dialect,
                                        StringRef mnemonic, Type &type) {
  SupplyingParser supplying(parser, mnemonic);
  type = dialect.parseType(supplying);
  return success(static_cast<bool>(type));
}

ParseResult graft::parseWithoutMnemonic(AsmParser &parser,
                                        const Dialect &dialect,
                                        StringRef mnemonic,
                                        Attribute &attribute) {
  SupplyingParser supplying(parser, mnemonic);
  attribute = dialect.parseAttribute(supplying, Type());
  return success(static_cast<bool>(attribute));
}
