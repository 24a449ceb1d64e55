// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/SymbolTable.h"
#include "Rewriting/Edit.h"
#include "Runtime/Nesting.h"
#include "Runtime/Reach.h"
#include "Runtime/Watch.h"
#include "Support/Lists.h"
#include "mlir/IR/SymbolTable.h"

using namespace graft;

namespace {
/// Unlike MLIR's table, it follows changes, and bears two symbols of one name.
class Table {
public:
  explicit Table(Operation *op) : op(op), watch(op, /*followsChildren=*/true) {
    readAll();
  }

  void invalidate() {
    watch.addChanges(Watch::ChangedAll);
    nested.clear();
  }

  /// Comes before each of the others.
  Error update();

  Operation *lookup(StringRef name) const {
    auto found = byName.find(name);
    return found == byName.end() ? nullptr : found->second.front();
  }
  /// Whether one of the table's symbols, other than `symbol`, has this name.
  bool isTaken(StringRef name, Operation *symbol) const {
    auto found = byName.find(name);
    return found != byName.end() &&
           !llvm::equal(found->second, ArrayRef(symbol));
  }
  Error resolve(SymbolRefAttr reference, Operation *&symbol);
  StringAttr getUniqueName(StringRef wanted);

  /// Fails unless it is one of this table's.
  Error checkOwn(Operation *symbol) const;
  /// The op within which all the uses of `symbol` lie.
  Operation *getScopeOf(Operation *symbol) const;
  Error getUsers(Operation *symbol, SetVector<Operation *> &users);

  Operation *const op;

private:
  void readAll();
  void add(Operation *child);
  void remove(Operation *address);

  Watch watch;
  llvm::StringMap<SmallVector<Operation *, 1>> byName;
  DenseMap<Operation *, StringAttr> names;
  DenseMap<Operation *, std::unique_ptr<Table>> nested;
  std::optional<DenseMap<StringAttr, SetVector<Operation *>>> usersByName;
  uint64_t nextSuffix = 0;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftSymbolTable, Table)

static StringAttr getName(Operation *op) {
  return op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
}

void Table::add(Operation *child) {
  StringAttr name = getName(child);
  if (name == names.lookup(child))
    return;
  remove(child);
  if (!name)
    return;
  names[child] = name;
  byName[name].push_back(child);
}

void Table::remove(Operation *address) {
  nested.erase(address);
  StringAttr name = names.lookup(address);
  if (!name)
    return;
  names.erase(address);
  auto found = byName.find(name);
  llvm::erase(found->second, address);
  if (found->second.empty())
    byName.erase(found);
}

void Table::readAll() {
  byName.clear();
  names.clear();
  nested.clear();
  for (Region &region : op->getRegions())
    for (Operation &child : region.getOps())
      add(&child);
}

Error Table::update() {
  if (Error error = watch.check("the symbol table"))
    return error;
  Watch::Changes changes = watch.takeChanges();
  SmallVector<Watch::Child> children = watch.takeChildren();
  if (changes)
    usersByName.reset();
  if (changes & Watch::ChangedChildren) {
    readAll();
    return nullptr;
  }
  // Only the last word on each says whether there is still an op to read.
  DenseMap<Operation *, bool> hasLeft;
  for (auto [child, left] : children) {
    hasLeft[child] = left;
    if (left)
      remove(child);
  }
  for (Watch::Child child : children)
    if (!hasLeft.lookup(child.op))
      add(child.op);
  return nullptr;
}

Error Table::resolve(SymbolRefAttr reference, Operation *&symbol) {
  Table *table = this;
  symbol = lookup(reference.getRootReference());
  for (FlatSymbolRefAttr step : reference.getNestedReferences()) {
    Operation *holder = std::exchange(symbol, nullptr);
    if (!holder || !holder->hasTrait<OpTrait::SymbolTable>())
      return nullptr;
    std::unique_ptr<Table> &inner = table->nested[holder];
    if (!inner)
      inner = std::make_unique<Table>(holder);
    table = inner.get();
    if (Error error = table->update())
      return error;
    symbol = table->lookup(step.getValue());
  }
  return nullptr;
}

StringAttr Table::getUniqueName(StringRef wanted) {
  std::string name = wanted.str();
  while (lookup(name))
    name = (wanted + "_" + Twine(nextSuffix++)).str();
  return StringAttr::get(op->getContext(), name);
}

Error Table::checkOwn(Operation *symbol) const {
  return names.contains(symbol)
             ? nullptr
             : invalidArgument("'{0}' is no symbol of this table",
                               symbol->getName());
}

Operation *Table::getScopeOf(Operation *symbol) const {
  auto visibility =
      symbol->getAttrOfType<StringAttr>(SymbolTable::getVisibilityAttrName());
  Operation *scope = op;
  if (!visibility || visibility != "private")
    while (getName(scope) && scope->getParentOp() &&
           scope->getParentOp()->hasTrait<OpTrait::SymbolTable>())
      scope = scope->getParentOp();
  return scope;
}

Error Table::getUsers(Operation *symbol, SetVector<Operation *> &users) {
  Operation *scope = getScopeOf(symbol);
  bool isCached = scope == op && usersByName;
  // Other threads may be at work on the uses that lie outside a pass's op.
  Error error = checkPassReach(scope);
  if (!error && !isCached)
    error = checkNesting(scope);
  if (error)
    return error;
  auto hidden = [] {
    return makeError(GraftErrorUnsupported,
                     "an unregistered op with a region may hide uses");
  };
  if (scope != op) {
    auto uses = SymbolTable::getSymbolUses(symbol, &scope->getRegion(0));
    if (!uses)
      return hidden();
    for (const SymbolTable::SymbolUse &use : *uses)
      users.insert(use.getUser());
    return nullptr;
  }
  if (!usersByName) {
    auto uses = SymbolTable::getSymbolUses(&op->getRegion(0));
    if (!uses)
      return hidden();
    usersByName.emplace();
    for (const SymbolTable::SymbolUse &use : *uses)
      (*usersByName)[use.getSymbolRef().getRootReference()].insert(
          use.getUser());
  }
  users = usersByName->lookup(names.lookup(symbol));
  return nullptr;
}

GraftError graftSymbolTableCreate(MlirOperation op, GraftSymbolTable *table) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(table);
  *table = {nullptr};
  if (!unwrap(op)->hasTrait<OpTrait::SymbolTable>() ||
      unwrap(op)->getNumRegions() != 1)
    return release(makeError(GraftErrorUnsupported, "'{0}' is no symbol table",
                             unwrap(op)->getName()));
  *table = wrap(new Table(unwrap(op)));
  return graftSuccess();
}

void graftSymbolTableDestroy(GraftSymbolTable table) { delete unwrap(table); }

void graftSymbolTableInvalidate(GraftSymbolTable table) {
  if (table.ptr)
    unwrap(table)->invalidate();
}

static GraftError ask(GraftSymbolTable table,
                      function_ref<Error(Table &)> query) {
  Error error = unwrap(table)->update();
  return release(error ? std::move(error) : query(*unwrap(table)));
}

GraftError graftSymbolTableLookup(GraftSymbolTable table, MlirStringRef name,
                                  MlirOperation *symbol) {
  GRAFT_REQUIRE(table.ptr);
  GRAFT_REQUIRE(symbol);
  *symbol = {nullptr};
  return ask(table, [&](Table &self) {
    *symbol = wrap(self.lookup(toStringRef(name)));
    return nullptr;
  });
}

GraftError graftSymbolTableResolve(GraftSymbolTable table,
                                   MlirAttribute symbolRef,
                                   MlirOperation *symbol) {
  GRAFT_REQUIRE(table.ptr);
  GRAFT_REQUIRE(symbolRef.ptr);
  GRAFT_REQUIRE(symbol);
  *symbol = {nullptr};
  return ask(table, [&](Table &self) {
    auto reference = dyn_cast<SymbolRefAttr>(unwrap(symbolRef));
    if (!reference || reference.getContext() != self.op->getContext())
      return invalidArgument("{0} is no symbol reference of this context",
                             unwrap(symbolRef));
    Operation *found = nullptr;
    Error error = self.resolve(reference, found);
    *symbol = wrap(found);
    return error;
  });
}

GraftError graftSymbolTableGetUsers(GraftSymbolTable table,
                                    MlirOperation symbol,
                                    GraftOperationList users) {
  GRAFT_REQUIRE(table.ptr);
  GRAFT_REQUIRE(symbol.ptr);
  GRAFT_REQUIRE(users.ptr);
  return ask(table, [&](Table &self) {
    SetVector<Operation *> found;
    Error error = self.checkOwn(unwrap(symbol));
    if (!error)
      error = self.getUsers(unwrap(symbol), found);
    llvm::append_range(*unwrap(users), found);
    return error;
  });
}

static Error checkName(StringRef name) {
  return name.empty() ? invalidArgument("a symbol needs a name") : nullptr;
}

GraftError graftSymbolTableGetUniqueName(GraftSymbolTable table,
                                         MlirStringRef wanted,
                                         MlirStringRef *unique) {
  GRAFT_REQUIRE(table.ptr);
  GRAFT_REQUIRE(unique);
  return ask(table, [&](Table &self) {
    Error error = checkName(toStringRef(wanted));
    if (!error)
      *unique = wrap(self.getUniqueName(toStringRef(wanted)).strref());
    return error;
  });
}

static Error setName(MlirRewriterBase rewriter, Operation *symbol,
                     StringAttr name) {
  return adopt(graftRewriterSetAttribute(rewriter, wrap(symbol),
                                         wrap(SymbolTable::getSymbolAttrName()),
                                         wrap(Attribute(name))));
}

static Error moveToEnd(MlirRewriterBase handle, Operation *symbol,
                       Operation *table) {
  RewriterBase &rewriter = *unwrap(handle);
  if (table->getRegion(0).empty())
    return invalidArgument("the table has no block");
  OpBuilder::InsertPoint before = rewriter.saveInsertionPoint();
  if (before.isSet() && before.getPoint() == symbol->getIterator())
    before = {before.getBlock(), std::next(before.getPoint())};
  Block &body = table->getRegion(0).front();
  if (!body.empty() && body.back().hasTrait<OpTrait::IsTerminator>())
    rewriter.setInsertionPoint(&body.back());
  else
    rewriter.setInsertionPointToEnd(&body);
  Error error = adopt(graftRewriterMoveOp(handle, wrap(symbol)));
  rewriter.restoreInsertionPoint(before);
  return error;
}

GraftError graftSymbolTableInsert(GraftSymbolTable table,
                                  MlirRewriterBase rewriter,
                                  MlirOperation symbol, MlirStringRef *given) {
  GRAFT_REQUIRE(table.ptr);
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(symbol.ptr);
  GRAFT_REQUIRE(given);
  return ask(table, [&](Table &self) {
    Operation *op = unwrap(symbol);
    StringAttr name = getName(op);
    if (!name)
      return makeError(GraftErrorUnsupported, "'{0}' is no symbol",
                       op->getName());
    bool isTaken = self.isTaken(name, op);
    Error error = checkChange(*unwrap(rewriter), op);
    if (!error && op->getParentOp() != self.op)
      error = moveToEnd(rewriter, op, self.op);
    if (!error && isTaken) {
      name = self.getUniqueName(name);
      error = setName(rewriter, op, name);
    }
    *given = wrap(name.strref());
    return error;
  });
}

static Error rename(Table &table, MlirRewriterBase handle, Operation *symbol,
                    StringRef wanted) {
  RewriterBase &rewriter = *unwrap(handle);
  SetVector<Operation *> users;
  Error error = checkName(wanted);
  if (!error)
    error = table.checkOwn(symbol);
  if (!error)
    error = checkChange(rewriter, symbol);
  if (error)
    return error;
  if (table.isTaken(wanted, symbol))
    return makeError(GraftErrorAlreadyExists,
                     "the table has a symbol '{0}' already", wanted);
  StringAttr name = rewriter.getStringAttr(wanted);
  if (name == getName(symbol) || table.isTaken(getName(symbol), symbol))
    return setName(handle, symbol, name);
  error = table.getUsers(symbol, users);
  if (error)
    return error;
  for (Operation *user : users)
    if (Error refusal = checkChange(rewriter, user))
      return refusal;

  for (Operation *user : users)
    rewriter.startOpModification(user);
  // It fails only where the uses could not have been listed.
  Operation *scope = table.getScopeOf(symbol);
  (void)SymbolTable::replaceAllSymbolUses(symbol, name, &scope->getRegion(0));
  for (Operation *user : users) {
    rewriter.finalizeOpModification(user);
    tellWatches(user);
  }
  return setName(handle, symbol, name);
}

GraftError graftSymbolTableRename(GraftSymbolTable table,
                                  MlirRewriterBase rewriter,
                                  MlirOperation symbol, MlirStringRef name) {
  GRAFT_REQUIRE(table.ptr);
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(symbol.ptr);
  return ask(table, [&](Table &self) {
    return rename(self, rewriter, unwrap(symbol), toStringRef(name));
  });
}
