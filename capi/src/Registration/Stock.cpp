// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Stock.h"
#include "Registration/DefinedOp.h"
#include "Runtime/OwnOps.h"
#include "Support/Json.h"
#include "mlir/IR/ExtensibleDialect.h"

#include <shared_mutex>

using namespace graft;
using llvm::json::Object;

template <typename T>
static const T *findSorted(ArrayRef<T> all, StringRef T::*key,
                           StringRef wanted) {
  const T *found = llvm::partition_point(
      all, [&](const T &each) { return each.*key < wanted; });
  return found != all.end() && found->*key == wanted ? found : nullptr;
}

const StockDialect *graft::findStockDialect(StringRef name) {
  return findSorted(getStockDialects(), &StockDialect::name, name);
}

const StockClass *graft::findStockClass(StringRef cppName) {
  return findSorted(getStockClasses(), &StockClass::cppName, cppName);
}

static OpDefinition readOp(const Object &entry) {
  OpDefinition op(getText(entry, "name").str(), /*isAttachment=*/false,
                  nullptr);
  for (GraftPartKind kind : {GraftPartOperand, GraftPartResult, GraftPartRegion,
                             GraftPartSuccessor}) {
    for (const Object *each : getObjects(entry, (getNoun(kind) + "s").str())) {
      Part &part = op.parts[kind].emplace_back();
      part.name = getText(*each, "name");
      part.groupSizes = getText(*each, "groupSizes");
      if (StringRef arity = getText(*each, "arity"); arity != "single")
        part.arity = arity == "optional" ? Arity::Optional : Arity::Variadic;
    }
  }
  for (const Object *each : getObjects(entry, "attributes"))
    op.attributes.push_back({getText(*each, "name").str()});
  SmallVector<std::string> traits = getTexts(entry, "traits");
  op.traits[GraftTraitAttrSizedOperandSegments] =
      llvm::is_contained(traits, "AttrSizedOperandSegments");
  op.traits[GraftTraitAttrSizedResultSegments] =
      llvm::is_contained(traits, "AttrSizedResultSegments");
  op.traits[GraftTraitSameVariadicOperandSize] =
      llvm::is_contained(traits, "SameVariadicOperandSize");
  return op;
}

namespace {
/// Reads each dialect when one of its ops is first asked for.
class StockOps {
public:
  const OpDefinition *find(OperationName name);

private:
  void read(const StockDialect &dialect);

  std::shared_mutex mutex;
  llvm::SmallPtrSet<const StockDialect *, 8> known;
  llvm::StringMap<OpDefinition> byName;
  /// A class of C++ has one ID in every context. Null for an op that is not
  /// stock.
  DenseMap<TypeID, const OpDefinition *> byClass;
};
} // namespace

void StockOps::read(const StockDialect &dialect) {
  constexpr size_t maxDepth = 64;
  llvm::json::Value root = nullptr;
  if (!parseJson(dialect.description, maxDepth, root))
    for (const Object *entry : getObjects(*root.getAsObject(), "ops"))
      byName.try_emplace(getText(*entry, "name"), readOp(*entry));
}

const OpDefinition *StockOps::find(OperationName name) {
  {
    std::shared_lock lock(mutex);
    if (auto found = byClass.find(name.getTypeID()); found != byClass.end())
      return found->second;
  }
  const StockDialect *dialect = findStockDialect(name.getDialectNamespace());
  if (!dialect)
    return nullptr;
  std::scoped_lock lock(mutex);
  if (known.insert(dialect).second)
    read(*dialect);
  auto found = byName.find(name.getStringRef());
  return byClass[name.getTypeID()] =
             found == byName.end() ? nullptr : &found->second;
}

const OpDefinition *graft::findDeclaration(OperationName name) {
  if (const DefinedOp *defined = DefinedOp::lookup(name))
    return &defined->definition;
  // Never destroyed, since another thread may outlive it otherwise.
  static auto &stock = *new StockOps();
  return isCppOp(name) && !isa<DynamicDialect>(name.getDialect())
             ? stock.find(name)
             : nullptr;
}
