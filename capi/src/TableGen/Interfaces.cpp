// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A dialect's own interfaces and traits.

#include "TableGen/Importer.h"

using namespace graft;
using namespace graft::tablegen;

/// Its own and those of its bases.
static SmallVector<StringRef> listMethods(Record trait) {
  SmallVector<Record> all = flattenTraits(trait, "baseInterfaces");
  all.insert(all.begin(), trait);
  SmallVector<StringRef> names;
  for (Record each : all)
    for (Record method : each.getRecords("methods"))
      names.push_back(method.getText("name"));
  return names;
}

void Importer::declareTraits() {
  for (const auto &[name, entry] : records.traits) {
    auto [trait, subject] = entry;
    // `DeclareOpInterfaceMethods` copies only some of its interface's fields.
    if (auto found = catalog.classes.find(getTraitClass(trait));
        found != catalog.classes.end() &&
        found->second.sort == ClassSort::Interface)
      trait = found->second.record;
    bool isInterface = trait.isa("InterfaceTrait");
    size_t index = dialect.interfaces.size();
    GraftInterfaceDefinition declared =
        (isInterface ? graftDialectAddInterface : graftDialectAddTrait)(
            handle, subject, wrap(StringRef(name)));
    if (!declared.ptr)
      continue;
    unwrap(declared)->documentation.description = trait.getText("description");
    for (Record base : trait.getRecords("baseInterfaces"))
      if (std::string own = catalog.findOwnTrait(base, dialect.name);
          !own.empty())
        graftInterfaceDefinitionAddBase(
            declared, graftInterfaceGet(wrap(StringRef(own))));
    if (!isInterface || !trait.getText("verify").trim().empty())
      holes.addOwn(Hole::Sort::Interface, dialect.name + "." + name, index,
                   "verifier",
                   isInterface ? "" : "a trait of C++ may have one");
  }
}

void Importer::implement(Record trait, Record holder,
                         std::vector<Implementation> &implementations,
                         const std::string &owner, size_t index) {
  constexpr size_t maxListed = 6;
  std::string own = catalog.findOwnTrait(trait, dialect.name);
  // One name may be that of a trait of types and of another of attributes.
  auto [declarer, name] = StringRef(own).split('.');
  if (auto found = catalog.dialects.find(declarer);
      found == catalog.dialects.end() ||
      found->second.traits.at(name.str()).second != getSubject(holder))
    own.clear();
  SmallVector<StringRef> methods = listMethods(trait);
  if (!own.empty() && methods.empty()) {
    // ODS lets a trait come twice.
    if (Implementation each;
        !each.init(graftInterfaceGet(wrap(StringRef(own))), nullptr))
      (void)each.addTo(implementations);
    return;
  }
  std::string cppName = getTraitClass(trait);
  std::string reason;
  if (!own.empty())
    reason = "it has the methods " +
             llvm::join(ArrayRef(methods).take_front(maxListed), ", ") +
             (methods.size() > maxListed ? ", ..." : "");
  StringRef title = StringRef(cppName).substr(cppName.rfind(':') + 1);
  Hole &hole =
      holes.addOwn(holder.isa("Op") ? Hole::Sort::Op : Hole::Sort::Kind, owner,
                   index, title, reason);
  if (!own.empty())
    hole.lack = own;
}
