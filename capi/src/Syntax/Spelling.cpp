// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Syntax/Spelling.h"
#include "Syntax/Token.h"

using namespace graft;

ParseResult graft::parseParameters(AsmParser &parser, const DefinedKind &kind,
                                   Type selfType,
                                   SmallVectorImpl<Attribute> &values) {
  SMLoc start = parser.getCurrentLocation();
  values.assign(kind.definition.parameters.size(), Attribute());
  if (!kind.parseBody)
    return parser.emitError(start)
           << kind.definition.describe()
           << " cannot be used before its dialect has loaded it";
  if (kind.definition.selfType)
    values[*kind.definition.selfType] =
        TypeAttr::get(selfType ? selfType : NoneType::get(kind.context));
  if (kind.parseBody(parser, values))
    return failure();
  // Only a callback's failure needs a location, and making one is slow.
  bool hasCallbacks = !kind.definition.verifiers.empty();
  return kind.complete(values,
                       hasCallbacks ? parser.getEncodedSourceLoc(start)
                                    : UnknownLoc::get(kind.context),
                       [&](const Twine &why) { parser.emitError(start, why); });
}

/// Prints an instance without its kind's name, unless that leaves nothing.
template <typename T>
static void printWithoutName(AsmPrinter &printer, const DefinedKind *kind,
                             T instance) {
  const Parameters *parameters = kind ? Parameters::of(instance) : nullptr;
  if (parameters && parameters->kind == kind) {
    if (succeeded(printer.printAlias(instance)))
      return;
    uint64_t before = printer.getStream().tell();
    kind->printBody(printer, parameters->values);
    if (printer.getStream().tell() != before)
      return;
  }
  printer << instance;
}

ParseResult graft::parseStripped(AsmParser &parser, const DefinedKind *kind,
                                 Type &type) {
  if (!kind || peek(parser) != '<')
    return parser.parseType(type);
  SmallVector<Attribute> values;
  if (parseParameters(parser, *kind, nullptr, values))
    return failure();
  type = kind->getType(values);
  return success();
}

void graft::printStripped(AsmPrinter &printer, const DefinedKind *kind,
                          Type type) {
  printWithoutName(printer, kind, type);
}

Spelling::Spelling(const AttributeConstraint &constraint, Binder &binder,
                   bool byElement)
    : constraint(&constraint) {
  valueType = constraint.getValueType(binder.getContext());
  if (const AttributeConstraint *each =
          byElement ? constraint.getElement() : nullptr)
    element = std::make_shared<Spelling>(*each, binder, byElement);
  kind = DefinedKind::lookup(binder.getContext(), /*isType=*/false,
                             constraint.getKindName());
  if (kind && kind->definition.selfType)
    kind = nullptr;
}

static bool hasBits(IntegerAttr attribute, int64_t number) {
  const APInt &bits = attribute.getValue();
  return bits.getBitWidth() <= 64 &&
         bits.getZExtValue() ==
             (static_cast<uint64_t>(number) &
              llvm::maskTrailingOnes<uint64_t>(bits.getBitWidth()));
}

ParseResult Spelling::parseEnum(AsmParser &parser, StringRef name,
                                bool isOptional, Attribute &value) const {
  SMLoc start = parser.getCurrentLocation();
  std::string quoted;
  bool isQuoted = succeeded(parser.parseOptionalString(&quoted));
  for (const auto &[keyword, number] : constraint->getCases()) {
    if (isQuoted ? keyword == quoted
                 : succeeded(parser.parseOptionalKeyword(keyword))) {
      value = IntegerAttr::get(
          valueType,
          APInt(64, number).trunc(valueType.getIntOrFloatBitWidth()));
      return success();
    }
  }
  if (isQuoted)
    return parser.emitError(start, "invalid ")
           << name << " attribute specification: \"" << quoted << '"';
  if (isOptional)
    return success();
  auto keywords =
      llvm::map_to_vector(constraint->getCases(), [](const EnumCase &c) {
        return StringRef(c.keyword);
      });
  return parser.emitError(start, "expected string or keyword containing one of "
                                 "the following enum values for attribute '")
         << name << "' [" << llvm::join(keywords, ", ") << "]";
}

std::optional<bool> Spelling::isNext(AsmParser &parser) const {
  auto startsWith = [&](StringRef any) { return any.contains(peek(parser)); };
  if (!constraint->getKindName().empty())
    return startsWith(kind ? "<#" : "#");
  switch (constraint->getKind()) {
  case GraftAttributeString:
    return startsWith("\"#");
  case GraftAttributeSymbolName:
  case GraftAttributeSymbolRef:
  case GraftAttributeFlatSymbolRef:
    return startsWith("@");
  case GraftAttributeArray:
  case GraftAttributeDenseBoolArray:
  case GraftAttributeDenseI32Array:
  case GraftAttributeDenseI64Array:
    return startsWith("[#");
  case GraftAttributeInteger:
  case GraftAttributeIndex:
  case GraftAttributeF32:
  case GraftAttributeF64:
    return startsWith("-0123456789#")
               ? std::optional(true)
               : (startsWith("tf") ? std::nullopt : std::optional(false));
  case GraftAttributeBool:
  case GraftAttributeUnit:
    return startsWith("tfu#") ? std::nullopt : std::optional(false);
  default:
    return std::nullopt;
  }
}

ParseResult Spelling::parse(AsmParser &parser, StringRef name, bool isOptional,
                            Attribute &value) const {
  if (!constraint->getCases().empty())
    return parseEnum(parser, name, isOptional, value);
  if (isOptional) {
    std::optional<bool> isPresent = isNext(parser);
    if (isPresent == false)
      return success();
    if (!isPresent.has_value()) {
      // MLIR's optional parser does not know this keyword.
      if (succeeded(parser.parseOptionalKeyword("unit"))) {
        value = UnitAttr::get(parser.getContext());
        return success();
      }
      OptionalParseResult result =
          parser.parseOptionalAttribute(value, valueType);
      return result.has_value() ? *result : success();
    }
  }

  SmallVector<Attribute> values;
  if (kind && peek(parser) == '<') {
    if (parseParameters(parser, *kind, nullptr, values))
      return failure();
    value = kind->getAttribute(values);
    return success();
  }
  if (constraint->getKind() == GraftAttributeSymbolName) {
    StringAttr symbol;
    ParseResult result = parser.parseSymbolName(symbol);
    value = symbol;
    return result;
  }
  if (peek(parser) != '[')
    return parser.parseAttribute(value, valueType);

  if (element) {
    if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
          return element->parse(parser, name, /*isOptional=*/false,
                                values.emplace_back());
        }))
      return failure();
    value = ArrayAttr::get(parser.getContext(), values);
  } else if (constraint->getKind() == GraftAttributeDenseBoolArray) {
    value = DenseBoolArrayAttr::parse(parser, nullptr);
  } else if (constraint->getKind() == GraftAttributeDenseI32Array) {
    value = DenseI32ArrayAttr::parse(parser, nullptr);
  } else if (constraint->getKind() == GraftAttributeDenseI64Array) {
    value = DenseI64ArrayAttr::parse(parser, nullptr);
  } else {
    return parser.parseAttribute(value, valueType);
  }
  return success(static_cast<bool>(value));
}

void Spelling::print(AsmPrinter &printer, Attribute value) const {
  if (auto integer = dyn_cast<IntegerAttr>(value))
    for (const auto &[keyword, number] : constraint->getCases())
      if (hasBits(integer, number))
        return printer.printKeywordOrString(keyword);
  if (auto array = element ? dyn_cast<ArrayAttr>(value) : nullptr) {
    printer << '[';
    llvm::interleaveComma(array, printer, [&](Attribute entry) {
      element->print(printer, entry);
    });
    printer << ']';
    return;
  }
  GraftAttributeKind builtin = constraint->getKind();
  if (builtin == GraftAttributeSymbolName && isa<StringAttr>(value))
    printer.printSymbolName(cast<StringAttr>(value));
  else if (builtin == GraftAttributeDenseBoolArray &&
           isa<DenseBoolArrayAttr>(value))
    cast<DenseBoolArrayAttr>(value).print(printer);
  else if (builtin == GraftAttributeDenseI32Array &&
           isa<DenseI32ArrayAttr>(value))
    cast<DenseI32ArrayAttr>(value).print(printer);
  else if (builtin == GraftAttributeDenseI64Array &&
           isa<DenseI64ArrayAttr>(value))
    cast<DenseI64ArrayAttr>(value).print(printer);
  else if (valueType)
    printer.printAttributeWithoutType(value);
  else
    printWithoutName(printer, kind, value);
}
