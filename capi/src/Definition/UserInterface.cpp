// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Declaring a user's interface, and declaring that something implements one.

#include "Definition/DialectDefinition.h"
#include "Support/Names.h"

using namespace graft;

static Error adoptTable(const GraftImplementationModel *given,
                        Model<MethodTable> &table) {
  return adoptModel(reinterpret_cast<const MethodTable *>(given), table);
}

static Error checkNamed(GraftInterface iface) {
  return iface.ptr ? nullptr
                   : invalidDefinition("the interface is null; its name must "
                                       "be of the form 'dialect.Name'");
}

Error Implementation::init(GraftInterface handle,
                           const GraftImplementationModel *given) {
  iface = unwrap(handle);
  Error error = adoptTable(given, table);
  if (!error)
    error = checkNamed(handle);
  if (!error && iface->isStock())
    return invalidDefinition(
        "{0} is one of MLIR's interfaces, and has a function of its own",
        iface->name);
  return error;
}

Error Implementation::addTo(std::vector<Implementation> &all) const {
  if (llvm::any_of(all, [&](const auto &each) { return each.iface == iface; }))
    return makeError(GraftErrorAlreadyExists, "it implements '{0}' already",
                     iface->name);
  all.push_back(*this);
  return nullptr;
}

void graft::declare(GraftInterfaceDefinition handle,
                    function_ref<Error(InterfaceDefinition &)> declaration) {
  if (InterfaceDefinition *iface = unwrap(handle))
    iface->draft->change(iface->describe(), declaration(*iface));
}

static GraftInterfaceDefinition addInterface(GraftDialect handle,
                                             GraftSubject subject,
                                             StringRef name, bool isTrait) {
  GraftInterfaceDefinition result = {nullptr};
  declare(handle, [&](DialectDefinition &dialect) {
    std::string full = dialect.name + "." + name.str();
    result = wrap(&dialect.interfaces.emplace_back(
        InterfaceDefinition{full, subject, isTrait, unwrap(handle),
                            unwrap(graftInterfaceGet(wrap(StringRef(full))))}));
    if (!isIndexInto(subject, GraftSubjectDialect + 1))
      return invalidDefinition("unknown subject {0}", subject);
    // A pattern's root may be either.
    if (!unwrap(handle)->names.insert(name).second)
      return makeError(GraftErrorAlreadyExists,
                       "it has an op or an interface '{0}' already", name);
    Error error = checkIdentifier("interface", name);
    return error ? std::move(error) : checkDottedName("interface", full);
  });
  return result;
}

GraftInterfaceDefinition graftDialectAddInterface(GraftDialect dialect,
                                                  GraftSubject subject,
                                                  MlirStringRef name) {
  return addInterface(dialect, subject, toStringRef(name), /*isTrait=*/false);
}

GraftInterfaceDefinition graftDialectAddTrait(GraftDialect dialect,
                                              GraftSubject subject,
                                              MlirStringRef name) {
  return addInterface(dialect, subject, toStringRef(name), /*isTrait=*/true);
}

void graftInterfaceDefinitionAddBase(GraftInterfaceDefinition iface,
                                     GraftInterface base) {
  declare(iface, [&](InterfaceDefinition &self) {
    if (base.ptr && !llvm::is_contained(self.bases, unwrap(base)))
      self.bases.push_back(unwrap(base));
    return checkNamed(base);
  });
}

void graftInterfaceDefinitionAddMethod(GraftInterfaceDefinition iface,
                                       MlirStringRef name) {
  // The last word is a language's, for its tag.
  constexpr size_t maxMethods =
      std::tuple_size_v<decltype(MethodTable::methods)> - 1;
  declare(iface, [&](InterfaceDefinition &self) {
    if (self.isTrait)
      return invalidDefinition("a trait has no methods");
    if (self.methods.size() == maxMethods)
      return invalidDefinition("it has more than {0} methods", maxMethods);
    if (llvm::is_contained(self.methods, toStringRef(name)))
      return invalidDefinition("it declares method '{0}' twice", unwrap(name));
    return checkIdentifier("method",
                           self.methods.emplace_back(toStringRef(name)));
  });
}

void graftInterfaceDefinitionSetDefaults(
    GraftInterfaceDefinition iface, const GraftImplementationModel *defaults) {
  Model<MethodTable> table;
  Error refusal = adoptTable(defaults, table);
  declare(iface, [&](InterfaceDefinition &self) {
    if (!refusal && std::exchange(self.defaults, table))
      return makeError(GraftErrorAlreadyExists,
                       "it has been given defaults already");
    return std::move(refusal);
  });
}

void graftInterfaceDefinitionAddVerifier(
    GraftInterfaceDefinition iface, const GraftInterfaceVerifierModel *model) {
  Model<GraftInterfaceVerifierModel> adopted;
  Error refusal = adoptModel(model, adopted);
  declare(iface, [&](InterfaceDefinition &self) -> Error {
    if (refusal)
      return std::move(refusal);
    // Indexed by `GraftSubject`.
    const bool isFor[] = {adopted->verifyOp || adopted->verifyRegions,
                          adopted->verifyType != nullptr,
                          adopted->verifyAttribute != nullptr};
    if (llvm::count(isFor, true) != 1 ||
        !isIndexInto(self.subject, std::size(isFor)) || !isFor[self.subject])
      return invalidDefinition("its verifier needs a callback for what the "
                               "interface is for, and no other");
    self.verifiers.push_back(adopted);
    return nullptr;
  });
}

void graftOpDefinitionImplement(GraftOpDefinition op, GraftInterface iface,
                                const GraftImplementationModel *model) {
  Implementation added;
  Error refusal = added.init(iface, model);
  declareModel(op, [&](OpDefinition &self) {
    return refusal ? std::move(refusal) : added.addTo(self.implementations);
  });
}

void graftKindDefinitionImplement(GraftKindDefinition kind,
                                  GraftInterface iface,
                                  const GraftImplementationModel *model) {
  Implementation added;
  Error refusal = added.init(iface, model);
  declare(kind, [&](KindDefinition &self) {
    return refusal ? std::move(refusal) : added.addTo(self.implementations);
  });
}

void graftDialectImplement(GraftDialect dialect, GraftInterface iface,
                           const GraftImplementationModel *model) {
  Implementation added;
  Error refusal = added.init(iface, model);
  declare(dialect, [&](DialectDefinition &self) {
    return refusal ? std::move(refusal) : added.addTo(self.implementations);
  });
}
