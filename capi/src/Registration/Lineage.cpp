// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Lineage.h"

using namespace graft;

const InterfaceDefinition *Declarations::find(const Interface &iface) const {
  if (iface.isStock())
    return nullptr;
  if (own && own->name == iface.getDialect())
    return own->findInterface(iface.name);
  if (!context)
    return nullptr;
  context->getOrLoadDialect(iface.getDialect());
  return InterfaceDefinition::lookup(context, iface.name);
}

Error Lineage::add(const Interface &iface) {
  constexpr size_t maxDepth = 64;
  if (order.contains(&iface) || (!declarations.context && !iface.isStock() &&
                                 iface.getDialect() != declarations.own->name))
    return nullptr;
  const InterfaceDefinition *declared = declarations.find(iface);
  if (Error error = InterfaceDefinition::checkSubject(iface, declared, subject))
    return error;
  if (llvm::is_contained(open, &iface))
    return invalidDefinition("'{0}' is among its own bases", iface.name);
  if (open.size() == maxDepth)
    return invalidDefinition("'{0}' is a base more than {1} levels deep",
                             iface.name, maxDepth);
  open.push_back(&iface);
  if (declared)
    for (const Interface *base : declared->bases)
      if (Error error = add(*base))
        return error;
  order.insert(open.pop_back_val());
  return nullptr;
}

const MethodTable *graft::findTable(ArrayRef<Implementation> all,
                                    const Interface *iface) {
  for (const Implementation &each : all)
    if (each.iface == iface)
      return each.table.get();
  return nullptr;
}

MethodTable graft::withDefaults(const InterfaceDefinition &declared,
                                const MethodTable *given) {
  MethodTable table = given ? *given : MethodTable{};
  size_t count = declared.methods.size();
  table.structSize = std::max(table.structSize, offsetof(MethodTable, methods) +
                                                    (count * sizeof(void *)));
  for (size_t index : llvm::seq(declared.defaults ? count : 0))
    if (!table.methods[index])
      table.methods[index] = declared.defaults->methods[index];
  return table;
}

static Error checkMethods(const InterfaceDefinition &declared,
                          const MethodTable *given) {
  MethodTable table = withDefaults(declared, given);
  for (auto [name, method] : llvm::zip(declared.methods, table.methods))
    if (!method)
      return invalidDefinition(
          "its implementation of '{0}' lacks the method '{1}'", declared.name,
          name);
  return nullptr;
}

Error graft::checkImplementations(const Declarations &declarations,
                                  GraftSubject subject,
                                  ArrayRef<Implementation> all,
                                  function_ref<bool(const Interface &)> has) {
  for (const auto &[iface, given] : all) {
    Lineage lineage = {declarations, subject};
    if (Error error = lineage.add(*iface))
      return error;
    const InterfaceDefinition *declared = declarations.find(*iface);
    if (!declared)
      continue;
    if (has(*iface))
      return makeError(GraftErrorAlreadyExists, "it implements '{0}' already",
                       iface->name);
    for (const Interface *base : lineage.order)
      if (!has(*base) && !findTable(all, base) &&
          (base->isStock() || !declarations.find(*base)->isTrait))
        return invalidDefinition("it implements '{0}', and so needs '{1}'",
                                 iface->name, base->name);
    if (Error error = checkMethods(*declared, given.get()))
      return error;
  }
  return nullptr;
}

Error graft::checkInterfaces(const DialectDefinition &dialect,
                             MLIRContext *context) {
  Declarations declarations = {context, &dialect};
  auto check = [&](const auto &definition, GraftSubject subject,
                   const auto &stock) {
    auto has = [&](const Interface &iface) {
      return llvm::any_of(stock, [&](const Interface *each) {
        return each->getId() == iface.getId();
      });
    };
    return Draft::inContext(definition.describe(),
                            checkImplementations(declarations, subject,
                                                 definition.implementations,
                                                 has));
  };
  for (const InterfaceDefinition &declared : dialect.interfaces)
    if (Error error =
            Lineage{declarations, declared.subject}.add(*declared.iface))
      return Draft::inContext(declared.describe(), std::move(error));
  for (const KindDefinition &kind : dialect.kinds)
    if (Error error = check(kind, kind.getSubject(),
                            llvm::make_first_range(kind.interfaces)))
      return error;
  for (const OpDefinition &op : dialect.ops)
    if (Error error = op.implementations.empty()
                          ? nullptr
                          : check(op, GraftSubjectOp, op.getStockInterfaces()))
      return error;
  return check(dialect, GraftSubjectDialect, ArrayRef<const Interface *>());
}

void graft::addDeclarers(ArrayRef<Implementation> all,
                         std::vector<std::string> &dependencies) {
  for (const Implementation &each : all)
    if (!llvm::is_contained(dependencies, each.iface->getDialect()))
      dependencies.emplace_back(each.iface->getDialect());
}
