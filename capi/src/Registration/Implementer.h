// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_IMPLEMENTER_H
#define GRAFT_REGISTRATION_IMPLEMENTER_H

#include "Registration/DefinedKind.h"
#include "Registration/DefinedOp.h"

namespace graft {

/// Gives users' interfaces to one op, kind or dialect of a context.
class Implementer {
public:
  explicit Implementer(OperationName op);
  explicit Implementer(Dialect *dialect);
  explicit Implementer(DefinedKind &kind);
  /// Finds a kind or a dialect by its full name, and loads its dialect.
  static Error find(MLIRContext *context, GraftSubject subject, StringRef name,
                    std::optional<Implementer> &found);

  /// Fails if `install` could not add them all. `expected` are interfaces of
  /// MLIR's that it will have by then.
  Error check(ArrayRef<Implementation> all,
              ArrayRef<const Interface *> expected = {}) const;

  /// Adds them, and the traits that they imply. The caller keeps them alive
  /// with the context. `checks` is for an op's verifiers.
  void install(ArrayRef<Implementation> all,
               InterfaceChecks *checks = nullptr) const;

private:
  Implementer(MLIRContext *context, GraftSubject subject)
      : context(context), subject(subject) {}

  bool has(const Interface &iface) const;
  void add(const InterfaceDefinition &declared, const MethodTable *given,
           InterfaceChecks *checks) const;

  MLIRContext *context;
  GraftSubject subject;
  /// Null for a dialect.
  detail::InterfaceMap *map = nullptr;
  /// At most one of these three is set.
  std::optional<OperationName> op;
  DefinedKind *kind = nullptr;
  Dialect *dialect = nullptr;
};

} // namespace graft

#endif // GRAFT_REGISTRATION_IMPLEMENTER_H
