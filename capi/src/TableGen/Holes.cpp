// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Listing holes, and telling which are filled.

#include "TableGen/Holes.h"
#include "Reflection/Description.h"
#include "llvm/ADT/StringExtras.h"

using namespace graft;
using namespace graft::tablegen;
using llvm::json::Array;
using llvm::json::Object;
using Sort = Hole::Sort;

static std::string stripSpace(StringRef name) {
  std::string key = name.str();
  llvm::erase_if(key, llvm::isSpace);
  return key;
}

unsigned Holes::add(Hole hole) {
  auto [entry, isNew] = numbers.try_emplace(stripSpace(hole.name), all.size());
  if (isNew)
    all.push_back(std::move(hole));
  return entry->second;
}

Hole &Holes::addOwn(Sort sort, StringRef owner, size_t index, StringRef title,
                    StringRef reason) {
  return all[add({sort,
                  (owner + ":" + title).str(),
                  reason.str(),
                  title.str(),
                  index,
                  {{owner.str()}}})];
}

Hole *Holes::find(StringRef name) {
  auto found = numbers.find(stripSpace(name));
  return found == numbers.end() ? nullptr : &all[found->second];
}

Error Holes::explainMissing(StringRef name, std::optional<Sort> sort) const {
  constexpr size_t maxListed = 3;
  constexpr size_t maxCompared = 256;
  std::vector<std::pair<unsigned, StringRef>> ranked;
  ranked.reserve(all.size());
  for (const Hole &hole : all)
    ranked.emplace_back(
        (sort.value_or(hole.sort) == hole.sort ? 0 : maxCompared) +
            name.take_front(maxCompared)
                .edit_distance_insensitive(
                    StringRef(hole.name).take_front(maxCompared)),
        hole.name);
  if (ranked.empty())
    return makeError(GraftErrorNotFound, "it has no hole '{0}', nor any other",
                     name);
  llvm::sort(ranked);
  ranked.resize(std::min(ranked.size(), maxListed));
  return makeError(GraftErrorNotFound,
                   "it has no hole '{0}'; the nearest are '{1}'", name,
                   llvm::join(llvm::make_second_range(ranked), "', '"));
}

/// The entries of a description, by the names that holes have for their owners.
static llvm::StringMap<Object *> indexOwners(Object &dialect) {
  llvm::StringMap<Object *> owners = {{getText(dialect, "name"), &dialect}};
  for (auto [key, sigil] :
       {std::pair("ops", ""), std::pair("interfaces", ""),
        std::pair("types", "!"), std::pair("attributes", "#")})
    for (llvm::json::Value &entry : *dialect.getArray(key))
      owners[(sigil + getText(*entry.getAsObject(), "name")).str()] =
          entry.getAsObject();
  return owners;
}

/// The flag by which a description shows that it has `lack`, or nothing.
static StringRef getFlagName(StringRef lack) {
  return llvm::StringSwitch<StringRef>(lack)
      .Case("verifier", "hasVerifier")
      .Case("folder", "hasFolder")
      .Case("materializer", "hasMaterializer")
      .Case("attribute-verifier", "hasAttributeVerifier")
      .Default("");
}

static bool isFilled(const Hole &hole, const Object *owner) {
  if (hole.isClosed || hole.sort < Sort::Op || !owner)
    return hole.isClosed || hole.isTaken;
  StringRef lack = hole.lack;
  if (StringRef flag = getFlagName(lack); !flag.empty())
    return getFlag(*owner, flag);
  if (lack == "syntax")
    return !llvm::is_contained({"generic", "verbatim"},
                               getText(*owner, "syntax"));
  if (lack == "canonicalizer")
    return !owner->getArray("canonicalizations")->empty();
  if (lack == "methods:")
    return hole.isTaken;
  if (lack.starts_with("check:"))
    return hole.isTaken && getFlag(*owner, "hasVerifier");
  return llvm::is_contained(getTexts(*owner, "implements"), lack);
}

/// Has the entry of a stock op, kind or dialect show what its C++ gives it.
static void assumeFilled(const Hole &hole, Object &owner) {
  StringRef lack = hole.lack;
  if (StringRef flag = getFlagName(lack); !flag.empty())
    owner[flag] = true;
  else if (lack == "syntax")
    owner["syntax"] = "custom";
  else if (lack == "canonicalizer")
    owner["canonicalizations"] = Array{getText(owner, "name").str()};
  else if (!lack.contains(':') && hole.sort != Sort::Dialect)
    owner.getArray("implements")->push_back(lack.str());
}

static void describeAsStock(const Holes &holes, Object &dialect) {
  llvm::StringMap<Object *> owners = indexOwners(dialect);
  for (const Hole &hole : holes.all)
    if (Object *owner = hole.sort < Sort::Op
                            ? nullptr
                            : owners.lookup(hole.uses.front().owner);
        owner && !isFilled(hole, owner))
      assumeFilled(hole, *owner);
  for (const PendingOp &pending : holes.ops) {
    Object &op = *(*dialect.getArray("ops"))[pending.index].getAsObject();
    if (pending.isConstant)
      op.getArray("traits")->push_back("ConstantLike");
    if (!pending.format.empty()) {
      op["syntax"] = "format";
      op["format"] = pending.format;
    }
  }
}

void Holes::describe(Object &dialect) const {
  if (isStock)
    return describeAsStock(*this, dialect);
  static constexpr StringLiteral sorts[] = {
      "predicate", "directive", "typeRule",  "default",
      "op",        "kind",      "interface", "dialect"};
  llvm::StringMap<Object *> owners = indexOwners(dialect);
  Array entries;
  for (const Hole &hole : all) {
    if (hole.uses.empty())
      continue;
    Array uses;
    for (const Use &use : hole.uses)
      uses.push_back(Object{{"owner", use.owner}, {"part", use.part}});
    entries.push_back(Object{
        {"name", hole.name},
        {"sort", sorts[static_cast<size_t>(hole.sort)]},
        {"reason", hole.reason},
        {"isFilled", isFilled(hole, owners.lookup(hole.uses.front().owner))},
        {"uses", std::move(uses)}});
  }
  dialect["holes"] = std::move(entries);
}

Error Holes::complete(DialectDefinition &dialect) {
  constexpr size_t maxListed = 8;
  if (!refusesOpen)
    return nullptr;
  Object description = describeDialect(dialect);
  SmallVector<StringRef> open;
  for (const Object *hole : getObjects(description, "holes"))
    if (!getFlag(*hole, "isFilled"))
      open.push_back(getText(*hole, "name"));
  if (open.empty())
    return nullptr;
  return invalidDefinition(
      "{0} of its holes are open: '{1}'{2}", open.size(),
      llvm::join(ArrayRef(open).take_front(maxListed), "', '"),
      open.size() > maxListed ? ", ..." : "");
}
