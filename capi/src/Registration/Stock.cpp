// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Stock.h"
#include "Registration/DefinedKind.h"
#include "Registration/DefinedOp.h"
#include "Runtime/ContextState.h"
#include "Runtime/OwnOps.h"
#include "Support/Json.h"
#include "mlir-graft/Builder.h"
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

/// Whether the constraint is unit, or else starts with it as a `UnitProp`'s
/// does.
static bool isFlag(const Object *constraint) {
  if (!constraint)
    return false;
  SmallVector<const Object *> choices = getObjects(*constraint, "of");
  return getText(*constraint, "form") == "anyOf" && !choices.empty()
             ? isFlag(choices.front())
             : getText(*constraint, "name") == "Unit";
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
    op.attributes.push_back(
        {getText(*each, "name").str(),
         getAttributeConstraint(isFlag(each->getObject("constraint"))
                                    ? GraftAttributeUnit
                                    : GraftAttributeAny),
         getFlag(*each, "isOptional"), getText(*each, "default").str()});
  SmallVector<std::string> traits = getTexts(entry, "traits");
  op.traits[GraftTraitAttrSizedOperandSegments] =
      llvm::is_contained(traits, "AttrSizedOperandSegments");
  op.traits[GraftTraitAttrSizedResultSegments] =
      llvm::is_contained(traits, "AttrSizedResultSegments");
  op.traits[GraftTraitSameVariadicOperandSize] =
      llvm::is_contained(traits, "SameVariadicOperandSize");
  op.signature = op.spellSignature();
  return op;
}

static Enum readEnum(const Object &entry) {
  Enum enumeration(entry.getInteger("width").value_or(0),
                   getFlag(entry, "isBits") ? entry.getString("separator")
                                            : std::nullopt);
  for (const Object *each : getObjects(entry, "cases"))
    enumeration.addCase(getText(*each, "keyword"),
                        each->getInteger("value").value_or(0));
  return enumeration;
}

static std::optional<StockEnum> readEnumAttribute(const Object &kind,
                                                  const Object &dialect) {
  SmallVector<const Object *> parameters = getObjects(kind, "parameters");
  if (parameters.size() != 1 || getFlag(*parameters.front(), "isOptional"))
    return std::nullopt;
  const Object *constraint = parameters.front()->getObject("constraint");
  if (!constraint || getText(*constraint, "form") != "enum")
    return std::nullopt;
  for (const Object *each : getObjects(dialect, "enums"))
    if (getText(*each, "name") == getText(*constraint, "name"))
      return StockEnum{readEnum(*each),
                       getText(*parameters.front(), "name").str(),
                       getText(kind, "format").str()};
  return std::nullopt;
}

namespace {
/// Reads each dialect when something of it is first asked for.
class Declarations {
public:
  template <typename T>
  struct Table {
    llvm::StringMap<T> byName;
    /// A class of C++ has one ID in every context. Null for one that is not
    /// stock.
    DenseMap<TypeID, const T *> byClass;
  };

  /// Never destroyed, since another thread may outlive it otherwise.
  static Declarations &get() {
    static auto &all = *new Declarations();
    return all;
  }

  template <typename T>
  const T *find(Table<T> &table, TypeID id, StringRef name);

  Table<OpDefinition> ops;
  Table<StockEnum> enums;

private:
  void read(const StockDialect &dialect);

  std::shared_mutex mutex;
  llvm::SmallPtrSet<const StockDialect *, 8> known;
};
} // namespace

void Declarations::read(const StockDialect &dialect) {
  constexpr size_t maxDepth = 64;
  llvm::json::Value parsed = nullptr;
  if (parseJson(dialect.description, maxDepth, parsed))
    return;
  const Object &root = *parsed.getAsObject();
  for (const Object *entry : getObjects(root, "ops"))
    ops.byName.try_emplace(getText(*entry, "name"), readOp(*entry));
  for (const Object *entry : getObjects(root, "attributes"))
    if (std::optional<StockEnum> found = readEnumAttribute(*entry, root))
      enums.byName.try_emplace(getText(*entry, "name"), std::move(*found));
}

template <typename T>
const T *Declarations::find(Table<T> &table, TypeID id, StringRef name) {
  {
    std::shared_lock lock(mutex);
    if (auto found = table.byClass.find(id); found != table.byClass.end())
      return found->second;
  }
  const StockDialect *dialect = findStockDialect(name.split('.').first);
  if (!dialect)
    return nullptr;
  std::scoped_lock lock(mutex);
  if (known.insert(dialect).second)
    read(*dialect);
  auto found = table.byName.find(name);
  return table.byClass[id] =
             found == table.byName.end() ? nullptr : &found->second;
}

const OpDefinition *graft::findDeclaration(OperationName name) {
  if (const DefinedOp *defined = DefinedOp::lookup(name))
    return &defined->definition;
  Declarations &stock = Declarations::get();
  return isCppOp(name) && !isa<DynamicDialect>(name.getDialect())
             ? stock.find(stock.ops, name.getTypeID(), name.getStringRef())
             : nullptr;
}

static bool isDeclaredFlag(OperationName op, StringRef name) {
  const OpDefinition *declared = findDeclaration(op);
  auto index = declared ? declared->findAttribute(name) : std::nullopt;
  return index && declared->attributes[*index].constraint.getKind() ==
                      GraftAttributeUnit;
}

Attribute graft::findNativeProperty(Operation *op, StringRef name) {
  if (op->getPropertiesStorageSize() == 0 || name.contains('.') ||
      !isCppOp(op->getName()) || op->getInherentAttr(name))
    return nullptr;
  auto properties =
      dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute());
  return properties ? properties.get(name) : Attribute();
}

Attribute graft::readStored(Operation *op, StringRef name) {
  Attribute native = findNativeProperty(op, name);
  if (!native)
    return op->getAttr(name);
  // A `UnitProp` that is not set converts to `false`.
  return isa<BoolAttr>(native) && isDeclaredFlag(op->getName(), name)
             ? Attribute()
             : native;
}

const StockEnum *graft::findStockEnum(const AbstractAttribute &kind) {
  Declarations &stock = Declarations::get();
  return !isa<DynamicDialect>(kind.getDialect()) &&
                 !DefinedKind::lookup(kind.getDialect().getContext(),
                                      /*isType=*/false, kind.getName())
             ? stock.find(stock.enums, kind.getTypeID(), kind.getName())
             : nullptr;
}

Error graft::parseStock(MLIRContext *context, StringRef text,
                        Attribute &attribute) {
  ContextState *state = ContextState::lookup(context);
  attribute = state ? state->findParsed(text) : Attribute();
  if (attribute)
    return nullptr;
  MlirAttribute parsed;
  Error error = adopt(graftAttributeParse(wrap(context), wrap(text), &parsed));
  attribute = unwrap(parsed);
  if (state && !error)
    state->noteParsed(text, attribute);
  return error;
}
