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
      if (parse(element, /*isOptional=*/false))
        return failure();
    return success();
  }

  /// With `isOptional`, it may read nothing.
  ParseResult parse(const Element &element, bool isOptional);
  ParseResult parseAttribute(const Element &element, bool isOptional);
  ParseResult parsePart(const Element &element, bool isOptional);
  ParseResult parseGroup(const Element &group);
  ParseResult parseOIList(const Element &list);

  const BoundFormat &bound;
  ParsedOp &op;
  OpAsmParser &parser;
};
} // namespace

ParseResult FormatParser::parseAttribute(const Element &element,
                                         bool isOptional) {
  unsigned index = element.fields.front().index.value_or(0);
  const AttributeDefinition &attribute =
      op.defined.definition.attributes[index];
  if (element.isSilent) {
    op.attributes[index] = parser.getBuilder().getUnitAttr();
    return success();
  }
  return bound.spellings[index].parse(parser, attribute.name,
                                      isOptional || attribute.isOptional,
                                      op.attributes[index]);
}

ParseResult FormatParser::parsePart(const Element &element, bool isOptional) {
  Field field = element.fields.front();
  ParsedPart &part = op.get(field.kind, field.index);
  auto parseOne = [&](bool mayBeAbsent) -> OptionalParseResult {
    if (field.holds == Holds::Types) {
      Type type;
      OptionalParseResult result =
          mayBeAbsent
              ? parser.parseOptionalType(type)
              : parseStripped(parser, bound.getStrippedKind(element), type);
      if (type)
        part.types.push_back(type);
      return result;
    }
    if (field.kind == GraftPartRegion)
      return op.parseRegion(part, mayBeAbsent);
    if (mayBeAbsent &&
        peek(parser) != (field.kind == GraftPartOperand ? '%' : '^'))
      return std::nullopt;
    if (field.kind == GraftPartOperand)
      return parser.parseOperand(part.names.emplace_back());
    return parser.parseSuccessor(part.successors.emplace_back());
  };

  Arity arity = getArity(op.defined.definition, field);
  OptionalParseResult result = parseOne(isOptional || arity != Arity::Single);
  if (!result.has_value())
    return success();
  while (succeeded(*result) && arity == Arity::Variadic &&
         succeeded(parser.parseOptionalComma()))
    result = parseOne(/*mayBeAbsent=*/false);
  return *result;
}

ParseResult FormatParser::parseGroup(const Element &group) {
  ArrayRef<Element> elements =
      ArrayRef(group.children).drop_while(std::mem_fn(&Element::isWhitespace));
  SMLoc before = parser.getCurrentLocation();
  if (parse(elements.front(), /*isOptional=*/true))
    return failure();
  return parseAll(parser.getCurrentLocation() == before
                      ? ArrayRef(group.otherwise)
                      : elements.drop_front());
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

ParseResult FormatParser::parse(const Element &element, bool isOptional) {
  switch (element.kind) {
  case Kind::Literal:
    if (!isOptional)
      return element.token->parse(parser);
    element.token->parseOptional(parser);
    return success();
  case Kind::Space:
  case Kind::NoSpace:
  case Kind::Newline:
    return success();
  case Kind::Field:
    return element.isAttribute() ? parseAttribute(element, isOptional)
                                 : parsePart(element, isOptional);
  case Kind::FunctionalType: {
    FunctionType type;
    if (parser.parseType(type))
      return failure();
    op.get(element.fields[0].kind, element.fields[0].index)
        .types.assign(type.getInputs());
    op.get(element.fields[1].kind, element.fields[1].index)
        .types.assign(type.getResults());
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
  }
  llvm_unreachable("unknown element");
}

ParseResult BoundFormat::parse(OpAsmParser &parser,
                               OperationState &state) const {
  ParsedOp op(defined, parser, state);
  if (FormatParser{*this, op, parser}.parseAll(format.elements))
    return failure();
  return op.finish(format.given, *format.plan);
}
