// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_CAUTION_H
#define GRAFT_REGISTRATION_CAUTION_H

#include "Registration/DefinedOp.h"

/// What lets a model tell MLIR less than it has been told. A stock pass takes
/// whatever it is not told for granted, so some true facts are only safe to
/// show together with others.
namespace graft {

class Installer;
struct KindDefinition;

/// While one lives, models on this thread answer as they were declared: for a
/// verifier or for a caller's query, which draw no conclusions.
class DeclaredAnswers {
public:
  DeclaredAnswers() : wereWanted(std::exchange(wanted, true)) {}
  DeclaredAnswers(const DeclaredAnswers &) = delete;
  DeclaredAnswers &operator=(const DeclaredAnswers &) = delete;
  ~DeclaredAnswers() { wanted = wereWanted; }

  static bool areWanted() { return wanted; }

private:
  static inline thread_local bool wanted = false;
  bool wereWanted;
};

/// Whether the innermost pass on this thread is the one of this argument.
bool isInPass(StringRef argument, MLIRContext *context);

/// The models that have been declared, and that MLIR is not shown.
struct WithheldModels {
  /// The interface's concept, or null.
  static void *find(OperationName name, TypeID iface);

  DenseMap<std::pair<OperationName, TypeID>, std::shared_ptr<void>> concepts;
};

template <typename Iface>
bool isWithheld(OperationName name) {
  return WithheldModels::find(name, Iface::getInterfaceID());
}

/// Like `dyn_cast_if_present`, but it also finds a model that is withheld.
template <typename Iface>
Iface castDeclared(Operation *op) {
  if (auto iface = dyn_cast_if_present<Iface>(op); LLVM_LIKELY(iface || !op))
    return iface;
  auto *model = static_cast<typename Iface::Concept *>(
      WithheldModels::find(op->getName(), Iface::getInterfaceID()));
  return model ? Iface(op, model) : Iface();
}

/// Whether a terminator is to forward nothing, since its parent tells MLIR of
/// no value on its edges.
bool forwardsNothing(Operation *terminator);

// These two are where a definition is completed with cautious models. They need
// every layer above this one, and so are defined in Caution/.

/// Runs each time that an op has been given models.
void addCautiousModels(Installer &installer);
void addCautiousModels(const KindDefinition &kind,
                       mlir::detail::InterfaceMap &interfaces);

} // namespace graft

#endif // GRAFT_REGISTRATION_CAUTION_H
