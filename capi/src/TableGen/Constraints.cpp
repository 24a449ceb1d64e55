// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// ODS's constraints. The class that one has in C++ gives a base, by which
// formats spell it, and its predicate narrows that.

#include "Definition/Combinators.h"
#include "TableGen/Defaults.h"
#include "TableGen/Importer.h"
#include "llvm/ADT/StringSwitch.h"

using namespace graft;
using namespace graft::tablegen;

static StringRef getSummary(Record constraint) {
  StringRef summary = constraint.getText("summary").trim();
  // As in `OptionalAttr<Named>`.
  for (Record each : constraint.getChain("baseAttr"))
    if (summary.empty() && !each.isAnonymous())
      summary = each.getName();
  return summary.empty() ? "valid" : summary;
}

static bool isOnlyIsa(Record predicate) {
  return predicate.isa("CPred") && !StringRef(getCode(predicate)).contains('&');
}

/// For a predicate that is ODS's own for one of the commonest constraints.
static std::optional<TypeConstraint> findCommonType(Record predicate) {
  std::string code = getCode(predicate);
  if (auto kind =
          llvm::StringSwitch<std::optional<GraftTypeKind>>(code)
              .Case("true", GraftTypeAny)
              .Case("::llvm::isa<::mlir::IndexType>($_self)", GraftTypeIndex)
              .Case("::llvm::isa<::mlir::IntegerType>($_self)",
                    GraftTypeInteger)
              .Case("::llvm::isa<::mlir::FloatType>($_self)", GraftTypeFloat)
              .Case("$_self.isSignlessInteger()", GraftTypeSignlessInteger)
              .Case("$_self.isF16()", GraftTypeF16)
              .Case("$_self.isF32()", GraftTypeF32)
              .Case("$_self.isF64()", GraftTypeF64)
              .Default(std::nullopt))
    return getTypeConstraint(*kind);
  StringRef rest = code;
  if (uint16_t width = 0; rest.consume_front("$_self.isSignlessInteger(") &&
                          rest.consume_back(")") &&
                          !rest.getAsInteger(10, width) && width != 0)
    return consume(graftTypeConstraintCreateSignlessInteger(width));
  return std::nullopt;
}

/// Empty where ODS cannot build the type, or only with the dialect's C++.
static std::function<Type(MLIRContext *)> findBuilder(Importer &importer,
                                                      Record constraint) {
  Compiler compiler(importer.catalog, importer.scope);
  Code code = compiler.compile(constraint.getText("builderCall"));
  if (!compiler.gap.empty())
    return nullptr;
  for (StringRef dialect : compiler.dialects)
    importer.dependOn(dialect);
  return [code](MLIRContext *context) {
    Environment in = {context};
    return code(in).as<Type>().value_or(Type());
  };
}

TypeConstraint Importer::readType(Record constraint, const Use &use) {
  Record predicate = constraint.getRecord("predicate");
  StringRef summary = getSummary(constraint);
  std::optional<TypeConstraint> result = findCommonType(predicate);
  if (!result) {
    std::optional<Class> found = find(constraint.getText("cppType"));
    bool isOfKind = found && found->sort == ClassSort::Type &&
                    !found->name.empty() &&
                    predicates.implies(predicate, found->name);
    result = isOfKind ? combinators::ofKindNamed<TypeConstraint>(found->name)
                      : getTypeConstraint(GraftTypeAny);
    if (isOfKind)
      dependOn(found->getDialect());
    if (!isOfKind || !isOnlyIsa(predicate))
      result = predicates.narrow(*result, predicate, summary, use);
  }
  if (!result->isBuildable())
    result->usualType = findBuilder(*this, constraint);
  return combinators::withSummary(std::move(*result), summary);
}

/// An integer or a float attribute of one type, or nothing.
static std::optional<AttributeConstraint> findNumber(Type type) {
  if (auto integer = dyn_cast_if_present<IntegerType>(type))
    return getIntegerConstraint(integer.getWidth(), integer.getSignedness());
  if (!type || !type.isIntOrIndexOrFloat())
    return std::nullopt;
  for (GraftAttributeKind kind :
       {GraftAttributeIndex, GraftAttributeF16, GraftAttributeBF16,
        GraftAttributeF32, GraftAttributeF64, GraftAttributeF80,
        GraftAttributeF128})
    if (AttributeConstraint each = getAttributeConstraint(kind);
        each.getValueType(type.getContext()) == type)
      return each;
  return std::nullopt;
}

static Storage readBase(Importer &importer, Record constraint, bool isElement) {
  Record base = constraint.getChain("baseAttr").back();
  if (base.isa("EnumInfo"))
    return getEnumStorage(base);
  if (base.getName() == "SymbolNameAttr")
    return {getAttributeConstraint(GraftAttributeSymbolName)};
  Storage storage = getStorage(
      importer.catalog, constraint.getText("storageType"), importer.scope);
  storage.isSpelled |=
      !storage.enumeration && storage.constraint.getKind() == GraftAttributeAny;
  GraftAttributeKind kind = storage.constraint.getKind();
  if (kind == GraftAttributeInteger || kind == GraftAttributeFloat)
    if (auto build = findBuilder(importer, base.getRecord("valueType")))
      if (std::optional<AttributeConstraint> number =
              findNumber(build(&importer.scratch)))
        return {*number};
  if (Record element = base.getRecord("elementAttr");
      element && kind == GraftAttributeArray && !isElement)
    return {getArrayAttributeOf(
        readBase(importer, element, /*isElement=*/true).constraint)};
  return storage;
}

/// Whether the predicate says no more than the base. Only ODS's own are known
/// to.
static bool isExact(Record constraint, const Storage &storage) {
  Record base = constraint.getChain("baseAttr").back();
  Record predicate = base.getRecord("predicate");
  if (constraint.getRecord("predicate").getKey() != predicate.getKey())
    return false;
  if (base.isa("EnumInfo"))
    return storage.isSpelled;
  if (base.isa("AttrDef"))
    return !storage.constraint.getKindName().empty() && isOnlyIsa(predicate);
  return llvm::is_contained({"AnyAttr",
                             "UnitAttr",
                             "BoolAttr",
                             "IndexAttr",
                             "I1Attr",
                             "I8Attr",
                             "I16Attr",
                             "I32Attr",
                             "I64Attr",
                             "F32Attr",
                             "F64Attr",
                             "StrAttr",
                             "SymbolNameAttr",
                             "SymbolRefAttr",
                             "FlatSymbolRefAttr",
                             "TypeAttr",
                             "ArrayAttr",
                             "DictionaryAttr",
                             "DenseBoolArrayAttr",
                             "DenseI32ArrayAttr",
                             "DenseI64ArrayAttr",
                             "AffineMapAttr"},
                            base.getName());
}

Storage Importer::readAttribute(Record constraint, const Use &use) {
  Storage storage = readBase(*this, constraint, /*isElement=*/false);
  StringRef summary = getSummary(constraint);
  storage.constraint =
      isExact(constraint, storage)
          ? combinators::withSummary(storage.constraint, summary)
          : predicates.narrow(storage.constraint,
                              constraint.getRecord("predicate"), summary, use);
  dependOnKinds(storage.constraint);
  return storage;
}

void Importer::setDefault(AttributeDefinition &attribute, StringRef code,
                          const Storage &storage, const std::string &owner,
                          size_t index) {
  if (code.trim().empty())
    return;
  std::optional<std::string> text =
      spellDefault(catalog, code, storage, &scratch);
  if (!text)
    holes
        .addOwn(Hole::Sort::Default, owner, index, "default:" + attribute.name,
                ("it is '" + code.trim() + "'").str())
        .staysOptional = attribute.isOptional;
  attribute.defaultText = text.value_or("");
  attribute.isOptional |= attribute.defaultText.empty();
}
