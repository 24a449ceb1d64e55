// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TableGen/Parameters.h"
#include "Compat/Backports.h"
#include "Definition/Combinators.h"
#include "TableGen/Enums.h"
#include "TableGen/FormatText.h"

using namespace graft;
using namespace graft::tablegen;

AttributeConstraint
tablegen::getIntegerConstraint(unsigned width,
                               IntegerType::SignednessSemantics sign) {
  auto *create = sign == IntegerType::Signed
                     ? graftAttributeConstraintCreateSignedInteger
                 : sign == IntegerType::Unsigned
                     ? graftAttributeConstraintCreateUnsignedInteger
                     : graftAttributeConstraintCreateSignlessInteger;
  return consume(create(width));
}

static std::optional<AttributeConstraint> findInteger(StringRef name) {
  name = graft::StringSwitch<StringRef>(name)
             .Case("int", "int32_t")
             .Cases({"unsigned", "unsigned int"}, "uint32_t")
             .Cases({"long", "long long", "ssize_t"}, "int64_t")
             .Cases({"size_t", "unsigned long"}, "uint64_t")
             .Default(name);
  bool isUnsigned = name.consume_front("u");
  unsigned width = 0;
  if (!name.consume_front("int") || !name.consume_back("_t") ||
      name.getAsInteger(10, width) ||
      !llvm::is_contained({8U, 16U, 32U, 64U}, width))
    return std::nullopt;
  return getIntegerConstraint(width, isUnsigned ? IntegerType::Unsigned
                                                : IntegerType::Signed);
}

static std::optional<GraftAttributeKind> findBuiltin(StringRef name) {
  return graft::StringSwitch<std::optional<GraftAttributeKind>>(name)
      .Case("Attribute", GraftAttributeAny)
      .Case("UnitAttr", GraftAttributeUnit)
      .Cases({"BoolAttr", "bool"}, GraftAttributeBool)
      .Case("IntegerAttr", GraftAttributeInteger)
      .Case("FloatAttr", GraftAttributeFloat)
      .Case("float", GraftAttributeF32)
      .Case("double", GraftAttributeF64)
      .Cases({"StringAttr", "StringRef", "string"}, GraftAttributeString)
      .Case("SymbolRefAttr", GraftAttributeSymbolRef)
      .Case("FlatSymbolRefAttr", GraftAttributeFlatSymbolRef)
      .Cases({"TypeAttr", "Type"}, GraftAttributeType)
      .Case("ArrayAttr", GraftAttributeArray)
      .Case("DictionaryAttr", GraftAttributeDictionary)
      .Case("DenseBoolArrayAttr", GraftAttributeDenseBoolArray)
      .Case("DenseI8ArrayAttr", GraftAttributeDenseI8Array)
      .Case("DenseI16ArrayAttr", GraftAttributeDenseI16Array)
      .Case("DenseI32ArrayAttr", GraftAttributeDenseI32Array)
      .Case("DenseI64ArrayAttr", GraftAttributeDenseI64Array)
      .Case("DenseF32ArrayAttr", GraftAttributeDenseF32Array)
      .Case("DenseF64ArrayAttr", GraftAttributeDenseF64Array)
      .Cases({"ElementsAttr", "DenseElementsAttr", "DenseIntElementsAttr",
              "DenseFPElementsAttr"},
             GraftAttributeElements)
      .Case("TypedAttr", GraftAttributeTyped)
      .Case("AffineMapAttr", GraftAttributeAffineMap)
      .Case("IntegerSetAttr", GraftAttributeIntegerSet)
      .Cases({"LocationAttr", "Location"}, GraftAttributeLocation)
      .Default(std::nullopt);
}

Storage tablegen::getEnumStorage(Record enumeration) {
  std::optional<Enum> cases = readEnum(enumeration);
  if (!cases)
    return {getAttributeConstraint(GraftAttributeInteger), /*isSpelled=*/false};
  return {getEnumConstraint(*cases), true, false, enumeration};
}

static Storage getClassStorage(const std::optional<Class> &found,
                               StringRef name) {
  ClassSort sort = found ? found->sort : ClassSort::Interface;
  if (sort == ClassSort::Enum && found->record)
    return getEnumStorage(found->record);
  if (sort == ClassSort::Type && !found->name.empty())
    return {getTypeAttributeOf(
        combinators::ofKindNamed<TypeConstraint>(found->name))};
  if (sort == ClassSort::Attribute && !found->name.empty()) {
    Record enumeration = found->record.getRecord("enum");
    return {combinators::ofKindNamed<AttributeConstraint>(found->name), true,
            false, enumeration, enumeration ? found->record : Record()};
  }
  // An interface, or a class that is written by hand.
  Record record = found ? found->record : Record();
  if (sort == ClassSort::Type || record.isa("TypeInterface") ||
      name.ends_with("Type"))
    return {getAttributeConstraint(GraftAttributeType)};
  return {getAttributeConstraint(GraftAttributeAny),
          sort == ClassSort::Attribute || record.isa("AttrInterface") ||
              name.ends_with("Attr")};
}

static Storage getStorage(const Catalog &catalog, StringRef cppType,
                          StringRef scope, bool isElement) {
  cppType = cppType.trim();
  StringRef name = cppType.ltrim(':');
  for (StringRef each : {"mlir::", "llvm::", "std::"})
    name.consume_front(each);
  if (auto [outer, inner] = name.split('<'); inner.consume_back(">")) {
    bool isArray =
        llvm::is_contained({"ArrayRef", "SmallVector", "vector"}, outer);
    if (isElement || (!isArray && outer != "optional"))
      return {getAttributeConstraint(GraftAttributeAny), /*isSpelled=*/false};
    Storage element = getStorage(catalog, inner, scope, /*isElement=*/true);
    element.isOptional = !isArray;
    return isArray ? Storage{getArrayAttributeOf(element.constraint),
                             element.isSpelled}
                   : element;
  }
  std::optional<Class> found = catalog.find(cppType, scope);
  if (found && found->getDialect() != "builtin" &&
      found->sort != ClassSort::Interface)
    return getClassStorage(found, name);
  if (std::optional<AttributeConstraint> integer = findInteger(name))
    return {*integer};
  if (std::optional<GraftAttributeKind> builtin = findBuiltin(name))
    return {getAttributeConstraint(*builtin)};
  return getClassStorage(found, name);
}

Storage tablegen::getStorage(const Catalog &catalog, StringRef cppType,
                             StringRef scope) {
  return ::getStorage(catalog, cppType, scope, /*isElement=*/false);
}

Storage tablegen::getParameterStorage(const Catalog &catalog, Record kind,
                                      const Argument &parameter) {
  Record record = parameter.record;
  StringRef cppType = record ? record.getText("cppType") : parameter.text;
  if (record.isa("Attr") && !record.isa("EnumInfo"))
    cppType = record.getText("storageType");
  Storage storage =
      getStorage(catalog, cppType, kind.getText("cppType").rsplit("::").first);
  if (!record.isa("EnumParameter") &&
      !record.isa("AttributeSelfTypeParameter") &&
      (!record.getText("parser").empty() ||
       (!record.getText("printer").empty() &&
        !record.isa("StringRefParameter"))))
    storage.isSpelled = false;
  return storage;
}

std::string tablegen::findSyntaxGap(const Catalog &catalog, Record kind) {
  if (kind.getNumber("hasCustomAssemblyFormat"))
    return "it is written by hand";
  StringRef format = kind.getText("assemblyFormat");
  for (const Argument &parameter : kind.getDag("parameters")) {
    if (format.empty() && !parameter.record.isa("AttributeSelfTypeParameter"))
      return "it has parameters but no format";
    // A directive spells its own.
    if (!getParameterStorage(catalog, kind, parameter).isSpelled &&
        !isInDirective(format, parameter.name))
      return ("only C++ can write its parameter '" + parameter.name + "'")
          .str();
  }
  return "";
}

bool tablegen::hasPlainSyntax(const Catalog &catalog, Record kind) {
  return findSyntaxGap(catalog, kind).empty() &&
         findDirectives(kind.getText("assemblyFormat")).empty();
}
