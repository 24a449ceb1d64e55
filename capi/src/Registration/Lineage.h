// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_LINEAGE_H
#define GRAFT_REGISTRATION_LINEAGE_H

#include "Definition/DialectDefinition.h"
#include "llvm/ADT/SetVector.h"

/// Checking users' interfaces against their declarations, before anything is
/// given one.
namespace graft {

/// Where the declarations are.
struct Declarations {
  /// Null if there is none. It loads the declaring dialect if need be.
  const InterfaceDefinition *find(const Interface &iface) const;

  /// If it is null, the interfaces of other dialects pass unchecked.
  MLIRContext *context;
  /// A dialect that the context does not have yet, or null.
  const DialectDefinition *own = nullptr;
};

/// Interfaces with all their bases, each after its own.
struct Lineage {
  /// Fails if one is not declared for the subject, or is among its own bases.
  Error add(const Interface &iface);

  const Declarations &declarations;
  GraftSubject subject;
  llvm::SetVector<const Interface *> order = {};
  SmallVector<const Interface *> open = {};
};

/// The table that `all` has for `iface`, or null.
const MethodTable *findTable(ArrayRef<Implementation> all,
                             const Interface *iface);

/// `given` is null for a trait that is only implied.
MethodTable withDefaults(const InterfaceDefinition &declared,
                         const MethodTable *given);

/// Fails if `all` cannot be given to what `has` these interfaces already.
Error checkImplementations(const Declarations &declarations,
                           GraftSubject subject, ArrayRef<Implementation> all,
                           function_ref<bool(const Interface &)> has);

/// Checks all that a sealed dialect declares and implements. `context` may be
/// null.
Error checkInterfaces(const DialectDefinition &dialect, MLIRContext *context);

/// Appends the dialects that declare these interfaces.
void addDeclarers(ArrayRef<Implementation> all,
                  std::vector<std::string> &dependencies);

} // namespace graft

#endif // GRAFT_REGISTRATION_LINEAGE_H
