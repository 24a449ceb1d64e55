// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The dialect that mlir-tblgen has generated from one batch. It also reads the
// generic form of a type or an attribute, so both sides start from one text.

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/IntegerSet.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

static ParseResult parseTag(AsmParser &parser, int64_t &number, int tag) {
  return failure(parser.parseKeyword("tag" + std::to_string(tag)) ||
                 parser.parseLParen() || parser.parseInteger(number) ||
                 parser.parseRParen());
}

static void printTag(AsmPrinter &printer, int64_t number, int tag) {
  printer << "tag" << tag << '(' << number << ')';
}

static ParseResult parseTag(OpAsmParser &parser, IntegerAttr &value, int tag) {
  int64_t number = 0;
  ParseResult result = parseTag(parser, number, tag);
  value = parser.getBuilder().getI64IntegerAttr(number);
  return result;
}

static void printTag(OpAsmPrinter &printer, Operation *, IntegerAttr value,
                     int tag) {
  printTag(printer, value.getInt(), tag);
}

static ParseResult parseOffset(AsmParser &parser, int64_t base,
                               int64_t &number) {
  ParseResult result = parseTag(parser, number, 0);
  number += base;
  return result;
}

static void printOffset(AsmPrinter &printer, int64_t base, int64_t number) {
  printTag(printer, number - base, 0);
}

// clang-format off
#include "dialect-decls.inc"
#include "enum-decls.inc"
#include "type-names.inc"
#define GET_ATTRDEF_CLASSES
#include "attrdef-decls.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-decls.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"

#include "dialect-defs.inc"
#include "enum-defs.inc"
#define GET_ATTRDEF_CLASSES
#include "attrdef-defs.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-defs.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"
// clang-format on

using namespace o;

template <typename T>
static T convert(Attribute value) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
    return static_cast<T>(cast<IntegerAttr>(value).getValue().getZExtValue());
  else if constexpr (std::is_same_v<T, StringRef>)
    return cast<StringAttr>(value).getValue();
  else if constexpr (std::is_base_of_v<Type, T>)
    return value ? cast<T>(cast<TypeAttr>(value).getValue()) : T();
  else if constexpr (std::is_base_of_v<Attribute, T>)
    return cast_if_present<T>(value);
  else
    return llvm::map_to_vector(cast<ArrayAttr>(value),
                               convert<typename T::value_type>);
}

template <typename T>
static T read(DictionaryAttr entries, StringRef name) {
  return convert<T>(entries.get(name));
}

/// Null if what is next is not the generic form.
static DictionaryAttr parseGeneric(AsmParser &parser, std::string &mnemonic) {
  DictionaryAttr entries;
  if (parser.parseOptionalString(&mnemonic) || parser.parseLess() ||
      parser.parseAttribute(entries) || parser.parseGreater())
    return nullptr;
  return entries;
}

Attribute ODialect::parseAttribute(DialectAsmParser &parser, Type type) const {
  MLIRContext *context = getContext();
  std::string mnemonic;
  if (DictionaryAttr entries = parseGeneric(parser, mnemonic)) {
#include "attribute-builders.inc"
  }
  StringRef keyword;
  Attribute parsed;
  generatedAttributeParser(parser, &keyword, type, parsed);
  return parsed;
}

Type ODialect::parseType(DialectAsmParser &parser) const {
  MLIRContext *context = getContext();
  std::string mnemonic;
  if (DictionaryAttr entries = parseGeneric(parser, mnemonic)) {
#include "type-builders.inc"
  }
  StringRef keyword;
  Type parsed;
  generatedTypeParser(parser, &keyword, parsed);
  return parsed;
}

void ODialect::printAttribute(Attribute attribute,
                              DialectAsmPrinter &printer) const {
  (void)generatedAttributePrinter(attribute, printer);
}

void ODialect::printType(Type type, DialectAsmPrinter &printer) const {
  (void)generatedTypePrinter(type, printer);
}

void ODialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "attrdef-defs.inc"
      >();
  addTypes<
#define GET_TYPEDEF_LIST
#include "typedef-defs.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "op-defs.inc"
      >();
}

extern "C" void load(MLIRContext *context) { context->loadDialect<ODialect>(); }
