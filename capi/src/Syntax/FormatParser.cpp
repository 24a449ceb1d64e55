// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Parses an op by its compiled format.

#include "Syntax/Format.h"
#include "Syntax/HandWritten.h"

using namespace graft;
using Kind = Element::Kind;
using Holds = Field::Holds;

namespace {
struct FormatParser {
  ParseResult parseAll(ArrayRef<Element> elements) {
    for (const Element &element : elements)
      if (parse(element))
        return failure();
    return success();
  }

  ParseResult parse(const Element &element);
  /// Whether the next token starts a field that may be absent.
  bool isNext(const Element &element);
  ParseResult parseAttribute(const Element &element);
  ParseResult parsePart(const Element &element);
  ParseResult parseOne(const Element &element, ParsedPart &part);
  ParseResult parseInParentheses(const Element &element, ParsedPart &part);
  ParseResult parseGroup(const Element &group);
  ParseResult parseOIList(const Element &list);

  const BoundFormat &bound;
  ParsedOp &op;
  OpAsmParser &parser;
};
} // namespace

bool FormatParser::isNext(const Element &element) {
  return bound.getStart(element).contains(Lexeme::next(parser)) &&
         !(element.mayEnd && bound.format.recognizesNextOp &&
           isAtNextOp(parser));
}

ParseResult FormatParser::parseAttribute(const Element &element) {
  unsigned index = element.fields.front().index.value_or(0);
  if (element.isSilent) {
    op.attributes[index] = parser.getBuilder().getUnitAttr();
    return success();
  }
  if (bound.isOptional(element) && !isNext(element))
    return success();
  return bound.getSpelling(element).parse(
      parser, op.defined.definition.attributes[index].name,
      op.attributes[index]);
}

ParseResult FormatParser::parseOne(const Element &element, ParsedPart &part) {
  Field field = element.fields.front();
  if (field.holds == Holds::Types)
    return bound.getTypeKind(element).parse(parser, part.types.emplace_back());
  if (field.kind == GraftPartOperand)
    return parser.parseOperand(part.names.emplace_back());
  if (field.kind == GraftPartRegion)
    return *op.parseRegion(part, /*isOptional=*/false);
  return parser.parseSuccessor(part.successors.emplace_back());
}

ParseResult FormatParser::parseInParentheses(const Element &element,
                                             ParsedPart &part) {
  if (element.fields.front().holds != Holds::Types)
    part.groupStarts.push_back(part.names.size());
  return parser.parseCommaSeparatedList(
      AsmParser::Delimiter::Paren, [&] { return parseOne(element, part); });
}

ParseResult FormatParser::parsePart(const Element &element) {
  Field field = element.fields.front();
  ParsedPart &part = op.get(field.kind, field.index);
  Arity arity = getArity(op.defined.definition, field);
  if ((element.isOptional || arity != Arity::Single) && !isNext(element))
    return success();
  bool isGrouped = hasGroups(op.defined.definition, field);
  do
    if (isGrouped ? parseInParentheses(element, part) : parseOne(element, part))
      return failure();
  while (arity == Arity::Variadic && succeeded(parser.parseOptionalComma()));
  return success();
}

ParseResult FormatParser::parseGroup(const Element &group) {
  const Element &first = *getDeciding(group).begin();
  SMLoc before = parser.getCurrentLocation();
  if (first.token)
    first.token->parseOptional(parser);
  else if (parse(first))
    return failure();
  if (parser.getCurrentLocation() == before)
    return parseAll(group.otherwise);
  return parseAll({&first + 1, &group.children.back() + 1});
}

ParseResult FormatParser::parseOIList(const Element &list) {
  llvm::SmallBitVector seen(list.children.size());
  while (true) {
    auto clause = llvm::find_if(list.children, [&](const Element &each) {
      return each.children.front().token->parseOptional(parser);
    });
    if (clause == list.children.end())
      return success();
    auto wasSeen = seen[clause - list.children.begin()];
    if (wasSeen)
      return parser.emitError(parser.getNameLoc())
             << "`" << clause->children.front().token->getSpelling()
             << "` clause can appear at most once in the expansion of the "
                "oilist directive";
    wasSeen = true;
    if (parseAll(ArrayRef(clause->children).drop_front()))
      return failure();
  }
}

ParseResult FormatParser::parse(const Element &element) {
  switch (element.kind) {
  case Kind::Literal:
    return element.token->parse(parser);
  case Kind::Field:
    return element.isAttribute() ? parseAttribute(element) : parsePart(element);
  case Kind::FunctionalType: {
    FunctionType type;
    if (parser.parseType(type))
      return failure();
    op.get(element.fields[0].kind, element.fields[0].index).types =
        llvm::to_vector(type.getInputs());
    op.get(element.fields[1].kind, element.fields[1].index).types =
        llvm::to_vector(type.getResults());
    return success();
  }
  case Kind::AttrDict:
    return element.hasKeyword
               ? parser.parseOptionalAttrDictWithKeyword(op.state.attributes)
               : parser.parseOptionalAttrDict(op.state.attributes);
  case Kind::PropDict:
    return op.parseProperties();
  case Kind::Custom:
    return parseByHand(*element.directive, op, element.fields);
  case Kind::Group:
    return parseGroup(element);
  case Kind::OIList:
    return parseOIList(element);
  default:
    return success();
  }
}

ParseResult BoundFormat::parse(OpAsmParser &parser,
                               OperationState &state) const {
  ParsedOp op(defined, parser, state);
  if (FormatParser{*this, op, parser}.parseAll(format.elements))
    return failure();
  return op.finish(format.given, *format.plan);
}
