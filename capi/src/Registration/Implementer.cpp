// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Implementer.h"
#include "Compat/InterfaceMaps.h"
#include "Registration/Lineage.h"
#include "Runtime/Verdict.h"
#include "llvm/Support/MemAlloc.h"

#include <cstring>

using namespace graft;

namespace {
struct DialectImplementation final : DialectInterface {
  DialectImplementation(Dialect *dialect, TypeID id, const MethodTable &table)
      : DialectInterface(dialect, id), table(table) {}

  MethodTable table;
};
} // namespace

Implementer::Implementer(OperationName op)
    : context(op.getContext()), subject(GraftSubjectOp),
      map(&getInterfaces(op)), op(op) {}

Implementer::Implementer(Dialect *dialect)
    : context(dialect->getContext()), subject(GraftSubjectDialect),
      dialect(dialect) {}

/// Null if the context knows no such kind.
static detail::InterfaceMap *findMap(MLIRContext *context, bool isType,
                                     StringRef name) {
  if (isType) {
    auto kind = AbstractType::lookup(name, context);
    return kind ? &getInterfaces(kind->get()) : nullptr;
  }
  auto kind = AbstractAttribute::lookup(name, context);
  return kind ? &getInterfaces(kind->get()) : nullptr;
}

Implementer::Implementer(DefinedKind &kind)
    : context(kind.context), subject(kind.definition.getSubject()),
      map(findMap(context, kind.definition.isType, kind.definition.name)),
      kind(&kind) {}

Error Implementer::find(MLIRContext *context, GraftSubject subject,
                        StringRef name, std::optional<Implementer> &found) {
  bool isType = subject == GraftSubjectType;
  Implementer self(context, subject);
  Dialect *dialect = context->getOrLoadDialect(name.split('.').first);
  if (subject == GraftSubjectDialect) {
    self.dialect = dialect;
  } else {
    self.map = findMap(context, isType, name);
    self.kind = DefinedKind::lookup(context, isType, name);
  }
  if (!self.map && !self.dialect)
    return makeError(GraftErrorNotFound, "the context knows no {0} '{1}'",
                     getSubjectNoun(subject), name);
  found = self;
  return nullptr;
}

bool Implementer::has(const Interface &iface) const {
  if (op)
    return iface.isOn(*op);
  return map ? map->contains(iface.getId())
             : dialect->getRegisteredInterface(iface.getId()) != nullptr;
}

Error Implementer::check(ArrayRef<Implementation> all,
                         ArrayRef<const Interface *> expected) const {
  return checkImplementations(
      {context}, subject, all, [&](const Interface &iface) {
        return has(iface) || llvm::is_contained(expected, &iface);
      });
}

void Implementer::add(const InterfaceDefinition &declared,
                      const MethodTable *given, InterfaceChecks *checks) const {
  TypeID id = declared.iface->getId();
  MethodTable table = withDefaults(declared, given);
  if (dialect)
    return dialect->addInterface(
        std::make_unique<DialectImplementation>(dialect, id, table));
  insertModel(*map, id,
              std::memcpy(llvm::safe_malloc(table.structSize), &table,
                          table.structSize));
  for (const auto &verifier : declared.verifiers) {
    const GraftInterfaceVerifierModel *model = verifier.get();
    if (kind)
      kind->interfaceVerifiers.push_back(model);
    if (model->verifyOp)
      checks->beforeRegions.emplace_back([model](Operation *op) {
        return GRAFT_JUDGE(op, model, verifyOp, wrap(op));
      });
    if (model->verifyRegions)
      checks->afterRegions.emplace_back([model](Operation *op) {
        return GRAFT_JUDGE(op, model, verifyRegions, wrap(op));
      });
  }
}

void Implementer::install(ArrayRef<Implementation> all,
                          InterfaceChecks *checks) const {
  Declarations declarations = {context};
  Lineage lineage = {declarations, subject};
  for (const Implementation &each : all)
    (void)lineage.add(*each.iface);
  for (const Interface *iface : lineage.order)
    if (!iface->isStock() && !has(*iface))
      add(*InterfaceDefinition::lookup(context, iface->name),
          findTable(all, iface), checks);
}

static bool isUsers(GraftInterface iface) {
  return iface.ptr && !unwrap(iface)->isStock();
}

static const GraftImplementationModel *find(const detail::InterfaceMap &map,
                                            GraftInterface iface) {
  return static_cast<const GraftImplementationModel *>(
      findModel(map, getIdentity(*unwrap(iface))));
}

const GraftImplementationModel *
graftOperationGetImplementation(MlirOperation op, GraftInterface iface) {
  return op.ptr && isUsers(iface)
             ? find(getInterfaces(unwrap(op)->getName()), iface)
             : nullptr;
}

const GraftImplementationModel *
graftTypeGetImplementation(MlirType type, GraftInterface iface) {
  return type.ptr && isUsers(iface)
             ? find(getInterfaces(unwrap(type).getAbstractType()), iface)
             : nullptr;
}

const GraftImplementationModel *
graftAttributeGetImplementation(MlirAttribute attribute, GraftInterface iface) {
  return attribute.ptr && isUsers(iface)
             ? find(getInterfaces(unwrap(attribute).getAbstractAttribute()),
                    iface)
             : nullptr;
}

const GraftImplementationModel *
graftContextGetDialectImplementation(MlirContext context, MlirStringRef name,
                                     GraftInterface iface) {
  Dialect *dialect = context.ptr && isUsers(iface)
                         ? unwrap(context)->getLoadedDialect(toStringRef(name))
                         : nullptr;
  auto *found = static_cast<DialectImplementation *>(
      dialect ? dialect->getRegisteredInterface(unwrap(iface)->getId())
              : nullptr);
  return found
             ? reinterpret_cast<const GraftImplementationModel *>(&found->table)
             : nullptr;
}
