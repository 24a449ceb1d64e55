// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TableGen/Catalog.h"
#include "Definition/Traits.h"
#include "Reflection/Names.h"

#include <set>

using namespace graft;
using namespace graft::tablegen;

std::string tablegen::qualify(StringRef scope, StringRef name) {
  SmallVector<StringRef> parts;
  if (!name.trim().starts_with("::"))
    scope.trim().split(parts, "::", /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  name.trim().split(parts, "::", /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return llvm::join(
      ArrayRef(parts).drop_front(!parts.empty() && parts.front() == "mlir"),
      "::");
}

GraftSubject tablegen::getSubject(Record holder) {
  if (holder.isa("Op"))
    return GraftSubjectOp;
  return holder.isa("TypeDef") ? GraftSubjectType : GraftSubjectAttribute;
}

std::string tablegen::getTraitClass(Record trait) {
  StringRef name = trait.getText("trait").split('<').first;
  name.consume_back("::Trait");
  return qualify(trait.getText("cppNamespace"), name);
}

SmallVector<Record> tablegen::flattenTraits(Record owner, StringRef field) {
  SmallVector<Record> all;
  llvm::SmallPtrSet<const void *, 16> seen;
  auto pending = llvm::to_vector(llvm::reverse(owner.getRecords(field)));
  while (!pending.empty()) {
    Record trait = pending.pop_back_val();
    if (!seen.insert(trait.getKey()).second)
      continue;
    bool isList = trait.isa("TraitList");
    if (!isList)
      all.push_back(trait);
    llvm::append_range(pending, llvm::reverse(trait.getRecords(
                                    isList ? "traits" : "baseInterfaces")));
  }
  return all;
}

/// ODS drops what precedes the first `_`.
static StringRef getOpClass(Record op) {
  auto [prefix, rest] = op.getName().split('_');
  return prefix.empty() || rest.empty() ? op.getName() : rest;
}

namespace {
struct Collector {
  /// Gives the records of the dialect if it is to be imported, and its new
  /// name.
  DialectRecords *enter(Record dialect, std::string &name);
  /// Whether the file has anything to import.
  bool collect(const File &file);
  void addKind(Record kind, bool &contributes);

  Catalog &catalog;
  llvm::StringMap<llvm::StringSet<>> &declarers;
  const llvm::StringMap<std::string> &renames;
  bool takesStock;
  /// The stock dialects that the last file has ops or kinds of.
  std::set<std::string> skipped = {};
  llvm::StringSet<> seen = {};
};
} // namespace

DialectRecords *Collector::enter(Record dialect, std::string &name) {
  StringRef own = dialect.getText("name");
  seen.insert(own);
  auto renamed = renames.find(own);
  name = renamed == renames.end() ? own.str() : renamed->second;
  if (!takesStock && renamed == renames.end() && findStockDialect(own)) {
    skipped.insert(name);
    return nullptr;
  }
  return &catalog.dialects.try_emplace(name, DialectRecords{dialect})
              .first->second;
}

void Collector::addKind(Record kind, bool &contributes) {
  bool isType = kind.isa("TypeDef");
  std::string dialect;
  DialectRecords *records = enter(kind.getRecord("dialect"), dialect);
  contributes |= records != nullptr;
  // MLIR's own parser reads those of `builtin`.
  bool isImported = records && dialect != "builtin";
  Class entry = {isType ? ClassSort::Type : ClassSort::Attribute, "", kind,
                 isImported};
  if (!isImported)
    entry.name = kind.getText(isType ? "typeName" : "attrName");
  else if (!kind.getText("mnemonic").empty())
    entry.name = dialect + "." + kind.getText("mnemonic").str();
  std::string cppName = qualify(kind.getText("cppType"));
  if (isImported)
    records->kinds.try_emplace((isType ? "!" : "#") +
                                   (entry.name.empty() ? cppName : entry.name),
                               kind);
  for (Record trait : isImported ? flattenTraits(kind) : SmallVector<Record>())
    declarers[getTraitClass(trait)].insert(entry.name);
  catalog.classes.try_emplace(cppName, entry);
}

bool Collector::collect(const File &file) {
  skipped.clear();
  bool contributes = false;
  for (Record op : file.getInstances("Op")) {
    std::string name;
    DialectRecords *records = enter(op.getRecord("opDialect"), name);
    name += ("." + op.getText("opName")).str();
    if (records)
      records->ops.try_emplace(name, op);
    contributes |= records != nullptr;
    catalog.classes.try_emplace(
        qualify(op.getText("cppNamespace"), getOpClass(op)),
        Class{ClassSort::Op, name, op, records != nullptr});
  }
  for (Record kind : file.getInstances("AttrOrTypeDef"))
    addKind(kind, contributes);
  for (Record each : file.getInstances("EnumInfo")) {
    std::string cppName =
        qualify(each.getText("cppNamespace"), each.getText("className"));
    catalog.classes.try_emplace(cppName, Class{ClassSort::Enum, "", each});
    if (each.getNumber("genSpecializedAttr"))
      catalog.classes.try_emplace(cppName + "Attr",
                                  Class{ClassSort::Enum, "", each});
  }
  for (Record each : file.getInstances("Interface"))
    if (!each.isa("DeclareInterfaceMethods"))
      catalog.classes.try_emplace(getTraitClass(each),
                                  Class{ClassSort::Interface, "", each});
  for (Record each : file.getInstances("Dialect")) {
    std::string cppName = each.getName().str();
    llvm::erase(cppName, '_');
    auto renamed = renames.find(each.getText("name"));
    catalog.classes.try_emplace(qualify(each.getText("cppNamespace"), cppName),
                                Class{ClassSort::Dialect,
                                      renamed == renames.end()
                                          ? each.getText("name").str()
                                          : renamed->second,
                                      each});
  }
  return contributes;
}

Error Catalog::build(ArrayRef<std::unique_ptr<File>> files,
                     const llvm::StringMap<std::string> &renames,
                     bool takesStock) {
  Collector collector = {*this, declarers, renames, takesStock};
  for (const auto &file : files) {
    if (collector.collect(*file) || takesStock)
      continue;
    collector.skipped.erase("builtin");
    if (collector.skipped.empty())
      return invalidDefinition("{0} defines no op, type or attribute",
                               file->origin);
    return makeError(
        GraftErrorAlreadyExists,
        "{0} has only what belongs to the stock '{1}'; rename the dialect to "
        "import it",
        file->origin, llvm::join(collector.skipped, "' and '"));
  }
  llvm::StringSet<> taken;
  for (const auto &[name, newName] : renames) {
    if (!collector.seen.contains(name))
      return makeError(GraftErrorNotFound,
                       "there is no dialect '{0}' to rename", name);
    if (!taken.insert(newName).second ||
        (collector.seen.contains(newName) && !renames.contains(newName)))
      return makeError(GraftErrorAlreadyExists,
                       "two dialects would be named '{0}'", newName);
  }
  assignTraits();
  return nullptr;
}

std::optional<Class> Catalog::find(StringRef written, StringRef scope) const {
  while (true) {
    std::string cppName = qualify(scope, written);
    if (auto found = classes.find(cppName); found != classes.end())
      return found->second;
    if (const StockClass *stock = findStockClass(cppName))
      return Class{stock->sort, stock->name.str()};
    if (scope.empty())
      return std::nullopt;
    scope = scope.contains("::") ? scope.rsplit("::").first : "";
  }
}

StringRef Catalog::findOwner(StringRef cppNamespace) const {
  std::string place = qualify(cppNamespace) + "::";
  for (const auto &[name, records] : dialects)
    if (std::string own = qualify(records.record.getText("cppNamespace"));
        !own.empty() && StringRef(place).starts_with(own + "::"))
      return name;
  return {};
}

std::optional<GraftTrait> tablegen::findStockTrait(StringRef cppName) {
  if (!cppName.consume_front("OpTrait::"))
    return std::nullopt;
  cppName.consume_front("Is");
  for (GraftTrait trait : llvm::seq<GraftTrait>(numTraits))
    if (getTraitName(trait) == cppName)
      return trait;
  return std::nullopt;
}

/// MLIR's traits without a `GraftTrait` that the importer reads in its own way,
/// or that only help to write C++.
static bool isReadApart(StringRef cppName) {
  return cppName.consume_front("OpTrait::") &&
         llvm::is_contained({"AlwaysSpeculatableImplTrait",
                             "RecursivelySpeculatableImplTrait",
                             "HasRecursiveMemoryEffects", "HasOnlyGraphRegion",
                             "HasParent", "SingleBlockImplicitTerminator",
                             "FirstAttrDerivedResultType", "InferTensorType",
                             "InferTypeOpAdaptor", "InferShapedTypeOpAdaptor"},
                            cppName);
}

std::string Catalog::findOwnTrait(Record trait, StringRef user) const {
  std::string cppName = getTraitClass(trait);
  if (!trait.isa("NativeTrait") || findStockTrait(cppName) ||
      isReadApart(cppName))
    return "";
  StringRef owner = findOwner(trait.getText("cppNamespace"));
  if (owner.empty() && findStockClass(cppName))
    return "";
  return ((owner.empty() ? user : owner) + "." +
          StringRef(cppName).substr(StringRef(cppName).rfind(':') + 1))
      .str();
}

void Catalog::assignTraits() {
  for (auto &[user, records] : dialects)
    for (const auto &[name, holder] :
         llvm::concat<std::pair<const std::string, Record>>(records.ops,
                                                            records.kinds))
      for (Record trait : flattenTraits(holder))
        if (std::string own = findOwnTrait(trait, user); !own.empty())
          if (auto owner = dialects.find(StringRef(own).split('.').first);
              owner != dialects.end())
            owner->second.traits.try_emplace(
                StringRef(own).split('.').second.str(), trait,
                getSubject(holder));
}
