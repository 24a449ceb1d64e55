// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The names of interfaces, and what a context knows of them.

#include "Definition/Interface.h"
#include "Runtime/ContextState.h"
#include "Support/Names.h"

using namespace graft;

namespace {
struct DeclaredInterfaces {
  llvm::StringMap<const InterfaceDefinition *> byName;
};
} // namespace

StringRef graft::getSubjectNoun(GraftSubject subject) {
  static constexpr StringLiteral nouns[] = {"op", "type", "attribute",
                                            "dialect"};
  return nouns[subject];
}

GraftError Interface::missingOn(Operation *op) const {
  Dialect *dialect = op->getDialect();
  bool isPromised = dialect && dialect->hasPromisedInterface(
                                   op->getName().getTypeID(), getId());
  return release(makeError(
      GraftErrorUnsupported, "'{0}' does not implement {1}{2}", op->getName(),
      name,
      isPromised ? "; it is only promised, so register the dialect's extensions"
                 : ""));
}

GraftError Interface::missingOn(Type type) const {
  return release(makeError(GraftErrorUnsupported,
                           "a type of kind '{0}' does not implement {1}",
                           type.getAbstractType().getName(), name));
}

GraftError Interface::missingOn(Attribute attribute) const {
  return release(makeError(GraftErrorUnsupported,
                           "an attribute of kind '{0}' does not implement {1}",
                           attribute.getAbstractAttribute().getName(), name));
}

const InterfaceDefinition *InterfaceDefinition::lookup(MLIRContext *context,
                                                       StringRef name) {
  const ContextState *state = ContextState::lookup(context);
  const auto *all = state ? state->findPart<DeclaredInterfaces>() : nullptr;
  return all ? all->byName.lookup(name) : nullptr;
}

Error InterfaceDefinition::checkSubject(const Interface &iface,
                                        const InterfaceDefinition *declared,
                                        GraftSubject subject) {
  if (!iface.isStock() && !declared)
    return makeError(GraftErrorNotFound,
                     "no loaded dialect declares the interface or trait '{0}'",
                     iface.name);
  GraftSubject actual = iface.isStock() ? iface.subject : declared->subject;
  return actual == subject
             ? nullptr
             : invalidDefinition("'{0}' is for {1}s, and not for {2}s",
                                 iface.name, getSubjectNoun(actual),
                                 getSubjectNoun(subject));
}

void InterfaceDefinition::publish(MLIRContext *context) const {
  ContextState::get(context).getPart<DeclaredInterfaces>().byName[name] = this;
}

GraftInterface graftInterfaceGet(MlirStringRef handle) {
  StringRef name = toStringRef(handle);
  if (!name.contains('.') || name.ends_with(".") ||
      checkDottedName("interface", name))
    return {nullptr};
  // Never destroyed, since contexts may outlive it otherwise.
  static auto &all = *new llvm::StringMap<Interface>();
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  auto [entry, isNew] = all.try_emplace(name);
  if (isNew)
    entry->second.name = entry->first();
  return entry->second.toHandle();
}

MlirStringRef graftInterfaceGetName(GraftInterface iface) {
  return wrap(iface.ptr ? unwrap(iface)->name : StringRef(""));
}

bool graftOperationHasInterface(MlirOperation op, GraftInterface iface) {
  return op.ptr && iface.ptr && unwrap(iface)->isOn(unwrap(op)->getName());
}

bool graftTypeHasInterface(MlirType type, GraftInterface iface) {
  return type.ptr && iface.ptr &&
         unwrap(type).getAbstractType().hasInterface(unwrap(iface)->getId());
}

bool graftAttributeHasInterface(MlirAttribute attribute, GraftInterface iface) {
  return attribute.ptr && iface.ptr &&
         unwrap(attribute).getAbstractAttribute().hasInterface(
             unwrap(iface)->getId());
}
