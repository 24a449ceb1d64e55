// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Syntax/Numbers.h"
#include "Support/Numbers.h"
#include "llvm/Support/Error.h"

using namespace graft;

static bool isWiderThanDouble(Type type) {
  return isa<FloatType>(type) && type.getIntOrFloatBitWidth() > 64;
}

ParseResult graft::parseNumber(AsmParser &parser, Type type,
                               Attribute &number) {
  const char *start = parser.getCurrentLocation().getPointer();
  if (parser.parseAttribute(number, type))
    return failure();
  if (!isWiderThanDouble(type) || !isa<FloatAttr>(number))
    return success();
  StringRef text =
      StringRef(start, parser.getCurrentLocation().getPointer() - start)
          .take_until([](char c) { return llvm::isSpace(c) || c == '/'; });
  APFloat exact(cast<FloatType>(type).getFloatSemantics());
  if (text.contains('.') && llvm::expectedToOptional(exact.convertFromString(
                                text, APFloat::rmNearestTiesToEven)))
    number = FloatAttr::get(type, exact);
  return success();
}

void graft::printNumber(AsmPrinter &printer, Attribute number) {
  auto wide = dyn_cast<FloatAttr>(number);
  if (!wide || !isWiderThanDouble(wide.getType()) ||
      convertExactly(wide.getValue(), APFloat::IEEEdouble()))
    return printer.printAttributeWithoutType(number);
  printer << llvm::toString(wide.getValue().bitcastToAPInt(), /*Radix=*/16,
                            /*Signed=*/false, /*formatAsCLiteral=*/true);
}

/// Calls `action` with a null array of the class for an integer type.
template <typename Action>
static auto withArrayOf(Type element, Action action) {
  switch (element.getIntOrFloatBitWidth()) {
  case 1:
    return action(DenseBoolArrayAttr());
  case 8:
    return action(DenseI8ArrayAttr());
  case 16:
    return action(DenseI16ArrayAttr());
  case 32:
    return action(DenseI32ArrayAttr());
  default:
    return action(DenseI64ArrayAttr());
  }
}

ParseResult graft::parseDenseArray(AsmParser &parser, Type element,
                                   Attribute &array) {
  auto type = dyn_cast<FloatType>(element);
  if (!type) {
    array = withArrayOf(element, [&](auto null) {
      return decltype(null)::parse(parser, nullptr);
    });
    return success(static_cast<bool>(array));
  }
  SmallVector<Attribute> numbers;
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
        APFloat number(type.getFloatSemantics());
        ParseResult result =
            parser.parseFloat(type.getFloatSemantics(), number);
        // A decimal comes back as a double.
        bool isRounded = false;
        if (&number.getSemantics() != &type.getFloatSemantics())
          number.convert(type.getFloatSemantics(), APFloat::rmNearestTiesToEven,
                         &isRounded);
        numbers.push_back(FloatAttr::get(type, number));
        return result;
      }))
    return failure();
  array = getDenseArray(type, numbers);
  return success();
}

void graft::printDenseArray(AsmPrinter &printer, DenseArrayAttr array) {
  if (isa<IntegerType>(array.getElementType()))
    return withArrayOf(array.getElementType(), [&](auto null) {
      cast<decltype(null)>(array).print(printer);
    });
  printer << '[';
  llvm::interleaveComma(llvm::seq(array.size()), printer, [&](int64_t index) {
    printer.printFloat(cast<FloatAttr>(getElement(array, index)).getValue());
  });
  printer << ']';
}
