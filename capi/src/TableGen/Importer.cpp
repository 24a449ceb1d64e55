// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TableGen/Importer.h"
#include "Registration/Sealing.h"
#include "Syntax/KindSyntax.h"
#include "TableGen/FormatText.h"

using namespace graft;
using namespace graft::tablegen;

Importer::Importer(const Catalog &catalog, const DialectRecords &records,
                   GraftDialect handle)
    : catalog(catalog), records(records), handle(handle),
      dialect(unwrap(handle)->definition),
      scope(records.record.getText("cppNamespace")),
      holes(dialect.aspects.getOrAdd<Holes>()),
      predicates(catalog, scope, holes),
      scratch(MLIRContext::Threading::DISABLED) {}

void Importer::dependOn(StringRef name) {
  if (name.empty() || name == "builtin" || name == dialect.name ||
      llvm::is_contained(dialect.dependencies, name))
    return;
  bool isImported = catalog.dialects.count(name) != 0;
  if (!isImported && findStockDialect(name))
    holes.stockDependencies.push_back(name.str());
  if (isImported || findStockDialect(name))
    dialect.dependencies.push_back(name.str());
}

void Importer::dependOnKinds(const AttributeConstraint &constraint) {
  const TypeConstraint *held = constraint.getHeldType();
  dependOn(
      (held ? held->getKindName() : constraint.getKindName()).split('.').first);
  if (const AttributeConstraint *element = constraint.getElement())
    dependOnKinds(*element);
}

void Importer::addDirectives(StringRef format, const std::string &owner) {
  for (StringRef name : findDirectives(format))
    holes.addUse(
        holes.add({Hole::Sort::Directive, ("directive:" + name).str(), ""}),
        {owner});
}

void Importer::importDialectHooks() {
  Record record = records.record;
  auto addHole = [&](StringRef title, StringRef reason = "") {
    holes.addOwn(Hole::Sort::Dialect, dialect.name, 0, title, reason);
  };
  if (record.getNumber("hasConstantMaterializer"))
    addHole("materializer");
  if (record.getNumber("hasCanonicalizer"))
    addHole("canonicalizer");
  if (record.getNumber("hasOperationAttrVerify") ||
      record.getNumber("hasRegionArgAttrVerify") ||
      record.getNumber("hasRegionResultAttrVerify"))
    addHole("attribute-verifier");

  for (bool isType : {true, false}) {
    auto isOfSort = [&](const auto &entry) {
      return entry.second.isa("TypeDef") == isType;
    };
    auto kinds = llvm::make_filter_range(records.kinds, isOfSort);
    bool isGenerated =
        record.getNumber(isType ? "useDefaultTypePrinterParser"
                                : "useDefaultAttributePrinterParser");
    // Either its parser is written by hand, or the files lack what it was made
    // from.
    if (record.getText("extraClassDeclaration")
            .contains(isType ? "parseType" : "parseAttribute") ||
        isGenerated == kinds.empty() ||
        llvm::any_of(kinds, [](const auto &entry) {
          return entry.second.getText("mnemonic").empty();
        })) {
      addHole(isType ? "types" : "attributes",
              "it may have some that only its C++ knows");
      allowKinds(dialect);
    }
  }
}

Error Importer::run() {
  Record record = records.record;
  dialect.documentation = {record.getText("summary").str(),
                           record.getText("description").str()};
  for (StringRef written : record.getTexts("dependentDialects"))
    if (std::optional<Class> found = find(written);
        found && found->sort == ClassSort::Dialect)
      dependOn(found->name);
  declareTraits();
  // A default can use only the kinds before its own, and any may be an enum.
  for (bool isEnum : {true, false})
    for (const auto &[name, kind] : records.kinds)
      if (!kind.getText("mnemonic").empty() && kind.isa("EnumAttr") == isEnum)
        importKind(kind);
  for (const auto &[name, op] : records.ops)
    if (Error error = importOp(op))
      return Draft::inContext(op.getLocation(), std::move(error));
  importDialectHooks();
  return nullptr;
}

Error tablegen::importDialect(const Catalog &catalog, GraftDialect handle,
                              bool isStock) {
  DialectDraft &draft = *unwrap(handle);
  DialectDefinition &dialect = draft.definition;
  auto found = catalog.dialects.find(dialect.name);
  if (found == catalog.dialects.end())
    return makeError(
        GraftErrorNotFound,
        "the files have no dialect '{0}' to import, but [{1}]", dialect.name,
        llvm::join(llvm::make_first_range(catalog.dialects), ", "));
  if (!draft.names.empty() || dialect.aspects.size() != 0)
    return makeError(GraftErrorAlreadyExists,
                     "{0} is not empty, so nothing can be imported into it",
                     dialect.describe());
  if (Error mistake = draft.copyMistake())
    return mistake;
  Importer importer(catalog, found->second, handle);
  importer.holes.isStock = isStock;
  draft.change(dialect.describe(), importer.run());
  std::shared_ptr<const DialectDefinition> sealed;
  Error error = seal(draft, sealed);
  // Only to find where the op is that does not fit.
  if (error && !draft.copyMistake())
    for (auto [op, record] :
         llvm::zip(dialect.ops, llvm::make_second_range(found->second.ops)))
      if (OpDefinition copy(op); Error own = seal(copy))
        return Draft::inContext(record.getLocation(), std::move(own));
  return error;
}
