// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The traits and interfaces of an op. It gets one only where the files say all
// that a pass would rely on.

#include "Definition/Traits.h"
#include "Interfaces/Symbol.h"
#include "TableGen/Importer.h"
#include "mlir-graft/Interfaces/AsmNames.h"
#include "mlir-graft/Interfaces/MemoryEffects.h"
#include "mlir-graft/Interfaces/Speculation.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"

using namespace graft;
using namespace graft::tablegen;

bool OpImporter::has(StringRef cppTrait) const {
  return llvm::any_of(
      traits, [&](Record each) { return getTraitClass(each) == cppTrait; });
}

/// Whether the op's class has its own version of one of these methods, which
/// hides any that a trait gives. They are separated by `|`.
bool OpImporter::overrides(StringRef methods) const {
  std::string code = record.getText("extraClassDeclaration").str();
  for (Record trait : traits) {
    code += trait.getText("extraConcreteClassDeclaration");
    for (StringRef name : trait.getTexts("alwaysOverriddenMethods"))
      code += (" _ " + name + "(").str();
  }
  // Before a declared name stands its type, and not `return` or an operator.
  for (StringRef method : llvm::split(methods, '|'))
    for (size_t place = 0;
         (place = code.find(method, place)) != std::string::npos; ++place) {
      StringRef before = StringRef(code).take_front(place);
      StringRef type = before.rtrim();
      if (type.size() != before.size() && !type.empty() &&
          !type.ends_with("return") &&
          (llvm::isAlnum(type.back()) ||
           StringRef("_>").contains(type.back())) &&
          StringRef(code)
              .substr(place + method.size())
              .ltrim()
              .starts_with("("))
        return true;
    }
  return false;
}

bool OpImporter::declaresMethods(StringRef cppInterface) const {
  return llvm::any_of(traits, [&](Record each) {
    return each.isa("DeclareInterfaceMethods") &&
           getTraitClass(each) == cppInterface;
  });
}

void OpImporter::addStockTraits() {
  std::bitset<64> wanted;
  for (Record each : traits)
    if (std::optional<GraftTrait> trait = findStockTrait(getTraitClass(each)))
      wanted.set(*trait);
  op.traits[GraftTraitTerminator] = !op.successors().empty();
  if (overrides("getSuccessorRegions"))
    wanted.reset(GraftTraitReturnLike);
  // Some need others, which come later.
  for (int round = 0; round < 2; ++round)
    for (GraftTrait trait : llvm::seq<GraftTrait>(numTraits))
      if (wanted[trait] && !op.hasTrait(trait)) {
        op.traits.set(trait);
        op.traits[trait] = !checkTraitsFit(op);
      }
  // It needs the folder.
  pending.isConstant = op.hasTrait(GraftTraitConstantLike);
  op.traits.reset(GraftTraitConstantLike);
}

/// `HasParent` and `SingleBlockImplicitTerminator` name the classes of ops.
void OpImporter::addRelatives(Record trait) {
  StringRef list = trait.getText("trait").split('<').second.rsplit('>').first;
  bool isParent = getTraitClass(trait) == "OpTrait::HasParent";
  SmallVector<std::string> names;
  for (StringRef written : llvm::split(list, ',')) {
    std::optional<Class> found =
        importer.catalog.find(written, record.getText("cppNamespace"));
    if (!found || found->sort != ClassSort::Op) {
      std::string reason =
          ("it names the class '" + written.trim() + "'").str();
      addHole(isParent ? "check:parent" : "check:terminator", reason);
      if (!isParent)
        formatGap = "its implicit terminator is unknown";
      return;
    }
    names.push_back(found->name);
  }
  if (isParent && !op.parents.empty()) {
    // Both would have to hold, but these would add up.
    addHole("check:parent", "it has two such traits");
  } else if (isParent) {
    for (StringRef name : names)
      graftOpDefinitionAddParent(wrap(&op), wrap(name));
  } else if (!names.empty()) {
    graftOpDefinitionSetImplicitTerminator(wrap(&op),
                                           wrap(StringRef(names.front())));
    importer.dependOn(StringRef(names.front()).split('.').first);
  }
}

static std::optional<GraftEffectKind> findEffectKind(Record effect) {
  return llvm::StringSwitch<std::optional<GraftEffectKind>>(
             qualify(effect.getText("effect")))
      .Case("MemoryEffects::Allocate", GraftEffectAllocate)
      .Case("MemoryEffects::Free", GraftEffectFree)
      .Case("MemoryEffects::Read", GraftEffectRead)
      .Case("MemoryEffects::Write", GraftEffectWrite)
      .Default(std::nullopt);
}

static GraftResource getResource(Record effect) {
  std::string name = qualify(effect.getText("resource"));
  if (name == "SideEffects::AutomaticAllocationScopeResource")
    return graftResourceGetAutomaticAllocationScope();
  return name == "SideEffects::DefaultResource"
             ? graftResourceGetDefault()
             : graftResourceGet(wrap(StringRef(name)));
}

void OpImporter::addEffects() {
  constexpr StringLiteral name = "MemoryEffectOpInterface";
  llvm::erase_if(effects, [&](const auto &each) {
    return !each.first.getText("interfaceTrait").starts_with(name);
  });
  bool isDeclared = !effects.empty();
  bool isOpen = declaresMethods(name) || overrides("getEffects");
  for (Record trait : traits) {
    if (getTraitClass(trait) != name)
      continue;
    isDeclared |= trait.isa("SideEffectsTraitBase");

    for (Record effect : trait.getRecords("effects"))
      effects.emplace_back(effect, "");
  }
  isOpen |= (has(name) && !isDeclared) ||
            !llvm::all_of(llvm::make_first_range(effects), findEffectKind);
  bool isRecursive = has("OpTrait::HasRecursiveMemoryEffects");
  if (isOpen) {
    // On its own, the trait would say that the op does nothing but run its
    // regions.
    pending.hasRecursiveEffects = isRecursive;
    addHole(name);
    return;
  }
  for (const auto &[effect, target] : effects)
    graftOpDefinitionAddEffect(
        wrap(&op), findEffectKind(effect).value_or(GraftEffectWrite),
        wrap(StringRef(target)), getResource(effect));
  if (isDeclared && effects.empty())
    graftOpDefinitionAddNoMemoryEffect(wrap(&op));
  if (isRecursive)
    graftOpDefinitionAddRecursiveMemoryEffects(wrap(&op));
}

/// Passes assume less of a graph, and it admits more, but it has only one
/// block.
void OpImporter::addGraphRegions() {
  StringRef code = record.getText("extraClassDeclaration");
  bool hasGraph = code.contains("RegionKind::Graph");
  bool hasOther = code.contains("RegionKind::SSACFG");
  bool areAll = has("OpTrait::HasOnlyGraphRegion") || (hasGraph && !hasOther);
  if (!areAll && (hasGraph || !hasOther))
    addHole("check:region-kinds",
            "a region that can have only one block is taken for a graph");
  else if (!areAll)
    return;
  for (Part &region : op.parts[GraftPartRegion])
    if (areAll || region.maxBlocks <= 1 || op.hasTrait(GraftTraitSingleBlock))
      graftOpDefinitionSetGraphRegion(wrap(&op), wrap(StringRef(region.name)));
}

/// To be no symbol is not cautious: passes then erase the op, and all that it
/// holds.
void OpImporter::addSymbol() {
  std::optional<unsigned> name = op.findAttribute("sym_name");
  bool isOpen = overrides("canDiscardOnUseEmpty|isDeclaration|getVisibility|"
                          "isPublic|isPrivate|isNested|getNameAttr");
  // Without the attribute, MLIR's own verifier refuses the op unless its class
  // says so.
  implyBareSymbol(op,
                  name ? op.attributes[*name].isOptional
                       : overrides("isOptionalSymbol|getNameAttr"),
                  /*isKept=*/isOpen);
  if (isOpen)
    addHole("SymbolOpInterface",
            "it has methods of its own, so it is never discarded")
        .lack = "methods:";
}

void OpImporter::addNames() {
  SmallVector<StringRef, 2> found;
  if (!has("OpAsmOpInterface")) {
    // ODS names several results by itself.
    SmallVector<Argument> results = record.getDag("results");
    for (const Argument &result : results)
      if (results.size() > 1 && !result.name.empty())
        graftOpDefinitionSetResultName(wrap(&op), wrap(result.name),
                                       wrap(result.name));
  } else if (llvm::Regex("getDefaultDialect\\(\\)[[:space:]]*\\{[[:space:]]*"
                         "return \"([a-z_0-9]+)\";")
                 .match(record.getText("extraClassDeclaration"), &found)) {
    bool isOwn = found[1] == record.getRecord("opDialect").getText("name");
    graftOpDefinitionSetDefaultDialect(
        wrap(&op), wrap(isOwn ? StringRef(importer.dialect.name) : found[1]));
  }
}

void OpImporter::addTraits() {
  addStockTraits();
  addEffects();
  addNames();
  bool isAlways = has("OpTrait::AlwaysSpeculatableImplTrait");
  bool isSpeculatable =
      (isAlways || has("OpTrait::RecursivelySpeculatableImplTrait")) &&
      has("ConditionallySpeculatable") &&
      !declaresMethods("ConditionallySpeculatable") &&
      !overrides("getSpeculatability");
  if (isSpeculatable)
    graftOpDefinitionSetSpeculatability(
        wrap(&op), isAlways ? GraftSpeculatable : GraftRecursivelySpeculatable);
  llvm::StringSet<> seen = {"MemoryEffectOpInterface"};
  for (Record trait : traits) {
    std::string name = getTraitClass(trait);
    if (trait.isa("PredOpTrait"))
      addPredicate(trait);
    else if (name == "OpTrait::HasParent" ||
             name == "OpTrait::SingleBlockImplicitTerminator")
      addRelatives(trait);
    else if (!seen.insert(name).second ||
             (name == "ConditionallySpeculatable" && isSpeculatable) ||
             (name == "RegionBranchTerminatorOpInterface" &&
              op.hasTrait(GraftTraitReturnLike)))
      continue;
    else if (name == "SymbolOpInterface")
      addSymbol();
    else if (name == "RegionKindInterface")
      addGraphRegions();
    else if (trait.isa("InterfaceTrait") ||
             !importer.catalog.findOwnTrait(trait, importer.dialect.name)
                  .empty())
      importer.implement(trait, record, op.implementations, op.name,
                         pending.index);
  }
}
