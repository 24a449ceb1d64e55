// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The parts and the syntax of an op.

#include "Definition/Combinators.h"
#include "Registration/Sealing.h"
#include "TableGen/FormatText.h"
#include "TableGen/Importer.h"
#include "llvm/Support/Regex.h"

using namespace graft;
using namespace graft::tablegen;

/// `Arg<...>` and `Res<...>` wrap a constraint.
static Record getConstraint(const Argument &argument) {
  return argument.record.isa("OpVariable")
             ? argument.record.getRecord("constraint")
             : argument.record;
}

/// Names a part that ODS has left without a name.
static std::string getName(const OpImporter &importer, GraftPartKind kind,
                           StringRef given) {
  if (!given.empty())
    return given.str();
  size_t position = importer.op.parts[kind].size();
  std::string name = getNoun(kind).str();
  if (kind != GraftPartResult || importer.record.getDag("results").size() != 1)
    name += llvm::utostr(position);
  for (StringRef field : {"arguments", "results", "regions", "successors"})
    while (
        llvm::any_of(importer.record.getDag(field),
                     [&](const Argument &each) { return each.name == name; }))
      name += "_";
  return name;
}

void OpImporter::addValue(GraftPartKind kind, const Argument &argument) {
  Record constraint = getConstraint(argument);
  std::string name = getName(*this, kind, argument.name);
  bool isVariadic = constraint.isa("Variadic");
  bool isOptional = constraint.isa("Optional");
  Record base =
      isVariadic || isOptional ? constraint.getRecord("baseType") : constraint;
  GraftTypeConstraint type = toHandle(importer.readType(base, {op.name, name}));
  MlirStringRef text = wrap(StringRef(name));
  if (kind == GraftPartOperand && constraint.isa("VariadicOfVariadic"))
    graftOpDefinitionAddVariadicOfVariadicOperand(
        wrap(&op), text, type, wrap(constraint.getText("segmentAttrName")));
  else if (isVariadic)
    (kind == GraftPartOperand
         ? graftOpDefinitionAddVariadicOperand
         : graftOpDefinitionAddVariadicResult)(wrap(&op), text, type);
  else if (isOptional)
    (kind == GraftPartOperand
         ? graftOpDefinitionAddOptionalOperand
         : graftOpDefinitionAddOptionalResult)(wrap(&op), text, type);
  else
    (kind == GraftPartOperand
         ? graftOpDefinitionAddOperand
         : graftOpDefinitionAddResult)(wrap(&op), text, type);
  for (Record each : argument.record.getRecords("decorators"))
    effects.emplace_back(each, name);
}

static void addStored(OpImporter &self, StringRef name, const Storage &storage,
                      bool isOptional, StringRef defaultCode) {
  size_t count = self.op.attributes.size();
  (isOptional ? graftOpDefinitionAddOptionalAttribute
              : graftOpDefinitionAddAttribute)(wrap(&self.op), wrap(name),
                                               toHandle(storage.constraint));
  if (self.op.attributes.size() != count &&
      storage.constraint.getKind() != GraftAttributeUnit)
    self.importer.setDefault(self.op.attributes.back(), defaultCode, storage,
                             self.op.name, self.pending.index);
  if (!storage.isSpelled &&
      findVariable(self.format, name) != StringRef::npos &&
      !isInDirective(self.format, name))
    self.formatGap = ("only C++ can write its '" + name + "'").str();
}

void OpImporter::addAttribute(Record constraint, StringRef name) {
  Storage storage = importer.readAttribute(constraint, {op.name, name.str()});
  storage.builder = constraint.getText("constBuilderCall");
  addStored(*this, name, storage, constraint.getNumber("isOptional"),
            constraint.getText("defaultValue"));
}

/// The attribute that ODS converts a property to.
static Storage getPropertyStorage(Record base, bool isInFormat) {
  if (base.isa("EnumProp"))
    return getEnumStorage(base.getRecord("enum"));
  AttributeConstraint flag = getAttributeConstraint(GraftAttributeBool);
  AttributeConstraint unit = getAttributeConstraint(GraftAttributeUnit);
  if (base.isa("_cls_UnitProp"))
    return {isInFormat ? unit : combinators::anyOf(unit, flag)};
  if (base.isa("_cls_BoolProp"))
    return {flag};
  if (base.isa("_cls_StringProp"))
    return {getAttributeConstraint(GraftAttributeString)};
  StringRef type = base.getText("storageType");
  if (base.isa("IntProp") && (type == "int32_t" || type == "int64_t"))
    return {getIntegerConstraint(type == "int32_t" ? 32 : 64,
                                 IntegerType::Signless)};
  return {getAttributeConstraint(GraftAttributeAny), /*isSpelled=*/false};
}

static bool isTrivial(Record predicate) {
  return !predicate || getCode(predicate) == "true";
}

/// Whether it is that of one of ODS's own classes.
static bool hasUsualPrinter(Record property) {
  return llvm::is_contained(
      {"$_printer.printInteger($_storage)", "$_printer.printString($_storage)",
       R"($_printer << ($_storage ? "true" : "false"))",
       R"($_printer << ($_storage ? "unit" : "unit_absent"))"},
      property.getText("printer").trim());
}

void OpImporter::addProperty(Record property, StringRef name) {
  SmallVector<Record> chain = property.getChain("baseProperty");
  const Record *base = llvm::find_if(chain, [](Record each) {
    return !each.isa("DefaultValuedProp") && !each.isa("ConfinedProp");
  });
  if (base == chain.end())
    base = chain.begin();
  size_t place = findVariable(format, name);
  Storage storage = getPropertyStorage(*base, place != StringRef::npos);
  // An enum's own predicate only lists its cases.
  Record predicate = property.getRecord("predicate");
  bool isOnlyEnum =
      base->isa("EnumProp") && llvm::none_of(chain, [](Record each) {
        return each.isa("ConfinedProp");
      });
  if (!storage.isSpelled || (!isOnlyEnum && !isTrivial(predicate)))
    addHole("check:" + name, "it is a property of C++");

  storage.isSpelled &= base->isa("EnumProp") || hasUsualPrinter(property);

  // A `NamedEnumProp` writes its own keyword and brackets.
  SmallVector<StringRef, 2> keyword;
  if (base->isa("EnumProp") && place != StringRef::npos &&
      llvm::Regex("\"([A-Za-z_0-9]+)<\"")
          .match(base->getText("printer"), &keyword)) {
    size_t end = place + 1 + name.size();
    format.insert(
        end + (StringRef(format).substr(end).starts_with("^") ? 1 : 0), " `>`");
    format.insert(place, ("`" + keyword[1] + "` `` `<` ").str());
  }
  bool isUnit = base->isa("_cls_UnitProp");
  addStored(*this, name, storage, isUnit,
            isUnit ? "" : property.getText("defaultValue"));
}

void OpImporter::addRegion(const Argument &argument) {
  std::string name = getName(*this, GraftPartRegion, argument.name);
  MlirStringRef text = wrap(StringRef(name));
  (argument.record.isa("VariadicRegion")
       ? graftOpDefinitionAddVariadicRegion
       : graftOpDefinitionAddRegion)(wrap(&op), text);
  std::string code = getCode(argument.record.getRecord("predicate"));
  SmallVector<StringRef, 3> found;
  intptr_t count = 0;
  if (llvm::Regex(R"(^::llvm::hasNItems(OrMore|OrLess)?\(\$_self, ([0-9]+)\)$)")
          .match(code, &found) &&
      !found[2].getAsInteger(10, count))
    graftOpDefinitionSetRegionBlockCount(
        wrap(&op), text, found[1] == "OrLess" ? 0 : count,
        found[1] == "OrMore" ? INTPTR_MAX : count);
  else if (!code.empty() && code != "true")
    addHole("check:" + name, "it is '" + code + "'");
}

void OpImporter::addParts() {
  for (const Argument &argument : record.getDag("arguments")) {
    Record constraint = getConstraint(argument);
    if (constraint.isa("Property")) {
      addProperty(constraint, argument.name);
    } else if (constraint.isa("AttrConstraint")) {
      addAttribute(constraint, argument.name);
      bool isSymbol =
          constraint.getText("storageType").contains("SymbolRefAttr");
      for (Record each : argument.record.getRecords("decorators"))
        effects.emplace_back(each, isSymbol ? argument.name : "");
    } else {
      addValue(GraftPartOperand, argument);
    }
  }
  for (const Argument &argument : record.getDag("results"))
    addValue(GraftPartResult, argument);
  for (const Argument &argument : record.getDag("regions"))
    addRegion(argument);
  for (const Argument &argument : record.getDag("successors")) {
    std::string name = getName(*this, GraftPartSuccessor, argument.name);
    (argument.record.isa("VariadicSuccessor")
         ? graftOpDefinitionAddVariadicSuccessor
         : graftOpDefinitionAddSuccessor)(wrap(&op), wrap(StringRef(name)));
    if (Record predicate = argument.record.getRecord("predicate");
        !isTrivial(predicate))
      addHole("check:" + name, "it is '" + getCode(predicate) + "'");
  }
}

void OpImporter::addSyntax() {
  if (record.getNumber("hasCustomAssemblyFormat"))
    addHole("syntax", "it is written by hand");
  if (format.empty())
    return;
  importer.addDirectives(format, op.name);
  if (!formatGap.empty()) {
    addHole("syntax", formatGap);
  } else if (Error error = tryFormat(op, format, importer.holes)) {
    addHole("syntax", error->message);
    pending.format = format;
  }
}

Error Importer::importOp(Record record) {
  size_t index = dialect.ops.size();
  OpDefinition &op =
      *unwrap(graftDialectAddOp(handle, wrap(record.getText("opName"))));
  op.documentation = {record.getText("summary").str(),
                      record.getText("description").str()};
  OpImporter self = {*this,
                     record,
                     op,
                     {index},
                     flattenTraits(record),
                     record.getText("assemblyFormat").trim().str()};
  self.addParts();
  self.addTraits();
  if (record.getNumber("hasVerifier") || record.getNumber("hasRegionVerifier"))
    self.addHole("verifier");
  if (record.getNumber("hasFolder"))
    self.addHole("folder");
  if (record.getNumber("hasCanonicalizer") ||
      record.getNumber("hasCanonicalizeMethod"))
    self.addHole("canonicalizer");
  if (Error mistake = unwrap(handle)->copyMistake())
    return mistake;
  self.addSyntax();
  if (self.pending.isConstant || self.pending.hasRecursiveEffects ||
      !self.pending.format.empty())
    holes.ops.push_back(self.pending);
  return nullptr;
}
