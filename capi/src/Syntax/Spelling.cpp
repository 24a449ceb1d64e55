// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Syntax/Spelling.h"
#include "Definition/Builtins.h"
#include "Syntax/Numbers.h"

using namespace graft;

/// Apart from an alias.
static TokenSet getBuiltinStart(GraftAttributeKind kind, Type type) {
  constexpr lex::Classes number = lex::Number | lex::Minus;
  switch (kind) {
  case GraftAttributeUnit:
    return {0, {"unit"}};
  case GraftAttributeBool:
    return {0, {"true", "false"}};
  case GraftAttributeInteger:
    return !type || type.isInteger(1) ? TokenSet{number, {"true", "false"}}
                                      : TokenSet{number};
  case GraftAttributeFloat:
    return {number};
  case GraftAttributeString:
    return {lex::String};
  case GraftAttributeSymbolRef:
  case GraftAttributeFlatSymbolRef:
    return {lex::Symbol};
  case GraftAttributeType:
    return {lex::TypeStart};
  case GraftAttributeArray:
    return {lex::LSquare};
  case GraftAttributeDictionary:
    return {lex::LBrace};
  case GraftAttributeElements:
  case GraftAttributeDenseResource:
    return {0, {"dense", "dense_resource", "sparse"}};
  case GraftAttributeAffineMap:
    return {0, {"affine_map"}};
  case GraftAttributeIntegerSet:
    return {0, {"affine_set"}};
  case GraftAttributeLocation:
    return {0, {"loc"}};
  default:
    return type ? TokenSet{number} : TokenSet{lex::AttributeStart, {"loc"}};
  }
}

Spelling::Spelling(const AttributeConstraint &constraint,
                   SpellingBinder &binder, Place place, bool isQualified)
    : isQualified(isQualified), builtin(constraint.getKind()) {
  MLIRContext *context = binder.binder.getContext();
  bool isInFormat = place >= Place::KindFormat;
  type = constraint.getValueType(context);
  if (const Enum *cases = constraint.getEnum()) {
    shape = Shape::Enum;
    bool readsList = isInFormat || (place == Place::DefaultSyntax &&
                                    !cases->isCommaSeparated());
    enumeration.emplace(*cases, isQualified || !readsList, readsList);
    start = enumeration->getStart();
    return;
  }
  if (builtin == GraftAttributeSymbolName) {
    shape = Shape::SymbolName;
    start = {lex::Symbol};
    return;
  }
  start = getBuiltinStart(builtin, type);
  const AttributeConstraint *each = constraint.getElement();
  const TypeConstraint *held = constraint.getHeldType();
  if (Type number = getDenseArrayElement(builtin, context)) {
    shape = Shape::DenseArray;
    type = number;
    start = {lex::LSquare, {"array"}};
  } else if (type && type.isIntOrIndexOrFloat()) {
    shape = Shape::Number;
  } else if (each && place != Place::Op) {
    shape = place == Place::KindFormat ? Shape::List : Shape::Array;
    // What follows a bracket does not start the kind.
    SpellingBinder inner = {binder.binder};
    element = std::make_shared<Spelling>(
        *each, shape == Shape::List ? binder : inner,
        isInFormat ? Place::ListInKindFormat : place, isQualified);
    if (shape == Shape::List)
      start = element->start;
  } else if (held && isInFormat && !isQualified) {
    typeKind = {*held, binder, /*stripsForeign=*/true};
    shape = Shape::TypeOfKind;
    start = typeKind.getStart();
  } else if (!(isInFormat && isQualified)) {
    kind = {constraint, binder, place != Place::DefaultSyntax};
    if (kind) {
      shape = Shape::Kind;
      start = kind.getStart();
    }
  }
  if (shape == Shape::Plain && !constraint.getKindName().empty() &&
      !constraint.getKindName().starts_with("builtin."))
    start = {};
  if (shape != Shape::List && shape != Shape::TypeOfKind)
    start.classes |= lex::Hash;
}

void Spelling::spellInFull() {
  shape = Shape::Plain;
  start = {lex::Hash};
}

void Spelling::excludeLocation() {
  if (shape == Shape::Plain && builtin != GraftAttributeLocation)
    llvm::erase(start.keywords, "loc");
}

Spelling::Shape Spelling::getShape(Attribute value) const {
  bool fits = true;
  switch (shape) {
  case Shape::SymbolName:
    fits = isa<StringAttr>(value);
    break;
  case Shape::DenseArray:
    fits = !isQualified && isa<DenseArrayAttr>(value) &&
           cast<DenseArrayAttr>(value).getElementType() == type;
    break;
  case Shape::Array:
  case Shape::List:
    fits = isa<ArrayAttr>(value);
    break;
  case Shape::Kind:
    fits = !isQualified;
    break;
  case Shape::TypeOfKind:
    fits = isa<TypeAttr>(value);
    break;
  default:
    break;
  }
  return fits ? shape : Shape::Plain;
}

ParseResult Spelling::parseElements(AsmParser &parser, StringRef name,
                                    Attribute &value, const char *end) const {
  SmallVector<Attribute> values;
  auto parseOne = [&] {
    return element->parse(parser, name, values.emplace_back(), end);
  };
  if (shape == Shape::Array) {
    if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, parseOne))
      return failure();
  } else if (start.contains(Lexeme::next(parser))) {
    do
      if (parseOne())
        return failure();
    while (Lexeme::next(parser, end).is(lex::Comma) && parseListComma(parser));
  }
  value = ArrayAttr::get(parser.getContext(), values);
  return success();
}

ParseResult Spelling::parse(AsmParser &parser, StringRef name, Attribute &value,
                            const char *end) const {
  switch (shape) {
  case Shape::Plain:
    return parser.parseAttribute(value, type);
  case Shape::Enum:
    return enumeration->parse(parser, name, value);
  case Shape::Number:
    return parseNumber(parser, type, value);
  case Shape::SymbolName: {
    StringAttr symbol;
    ParseResult result = parser.parseSymbolName(symbol);
    value = symbol;
    return result;
  }
  case Shape::DenseArray:
  case Shape::Array:
    if (!Lexeme::next(parser).is(lex::LSquare))
      return parser.parseAttribute(value);
    return shape == Shape::Array ? parseElements(parser, name, value, end)
                                 : parseDenseArray(parser, type, value);
  case Shape::List:
    return parseElements(parser, name, value, end);
  case Shape::Kind:
    return kind.parse(parser, value, end);
  case Shape::TypeOfKind: {
    Type held;
    if (typeKind.parse(parser, held, end))
      return failure();
    value = TypeAttr::get(held);
    return success();
  }
  }
  llvm_unreachable("unknown shape");
}

void Spelling::print(AsmPrinter &printer, Attribute value) const {
  switch (getShape(value)) {
  case Shape::Plain:
    return shape == Shape::Plain && type
               ? printer.printAttributeWithoutType(value)
               : printer.printAttribute(value);
  case Shape::Enum:
    return enumeration->print(printer, value);
  case Shape::Number:
    return printNumber(printer, value);
  case Shape::SymbolName:
    return printer.printSymbolName(cast<StringAttr>(value));
  case Shape::DenseArray:
    return printDenseArray(printer, cast<DenseArrayAttr>(value));
  case Shape::Array:
  case Shape::List:
    printer << (shape == Shape::Array ? "[" : "");
    llvm::interleaveComma(cast<ArrayAttr>(value), printer, [&](Attribute each) {
      element->print(printer, each);
    });
    printer << (shape == Shape::Array ? "]" : "");
    return;
  case Shape::Kind:
    return kind.print(printer, value);
  case Shape::TypeOfKind:
    return typeKind.print(printer, cast<TypeAttr>(value).getValue());
  }
}

void Spelling::follow(Lookahead &ahead, Attribute value) const {
  auto followElements = [&] {
    llvm::interleave(
        cast<ArrayAttr>(value),
        [&](Attribute each) { element->follow(ahead, each); },
        [&] {
          ahead.meet({lex::Comma | lex::ListComma});
          ahead.space();
        });
  };
  switch (getShape(value)) {
  case Shape::Plain:
    return ahead.meet(value, /*withType=*/shape != Shape::Plain || !type);
  case Shape::Enum:
    return enumeration->follow(ahead, value);
  case Shape::Number:
    return ahead.meet(value, /*withType=*/false);
  case Shape::SymbolName:
    if (auto name = cast<StringAttr>(value);
        name.empty() || !isa<NoneType>(name.getType()))
      ahead.fail();
    return ahead.meet({lex::Symbol});
  case Shape::DenseArray:
  case Shape::Array:
    ahead.meet({lex::LSquare});
    if (shape == Shape::Array)
      followElements();
    return ahead.meet({lex::RSquare});
  case Shape::List:
    if (cast<ArrayAttr>(value).empty())
      return ahead.avoid(start);
    ahead.expect(start, followElements);
    ahead.avoid(lex::ListComma);
    // The last comma would be taken for that of a `struct`.
    if (cast<ArrayAttr>(value).size() > 1 &&
        (!start.keywords.empty() || (start.classes & lex::TypeKeyword)))
      ahead.avoid(lex::Equal);
    return;
  case Shape::Kind:
    return kind.follow(ahead, value);
  case Shape::TypeOfKind:
    return typeKind.follow(ahead, cast<TypeAttr>(value).getValue());
  }
}
