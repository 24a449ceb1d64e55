// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_INSTALLER_H
#define GRAFT_REGISTRATION_INSTALLER_H

#include "Registration/Caution.h"
#include "Runtime/ContextState.h"

namespace graft {

/// What an aspect works through to equip one op of one context. It is the same
/// whether we defined the op or are attaching to it.
class Installer {
public:
  Installer(OperationName name, ContextState &state);

  /// Installs all the aspects of a sealed definition, which the caller keeps
  /// alive with the context.
  void install(const OpDefinition &definition);

  /// Adds a model for an interface that the op lacks. MLIR frees it without
  /// running a destructor, so it may only point to what it needs. Its base
  /// interfaces must be there already.
  template <typename ConcreteModel>
  ConcreteModel &attach() {
    static_assert(std::is_trivially_destructible_v<ConcreteModel>);
    name.attachInterface<ConcreteModel>();
    return *static_cast<ConcreteModel *>(
        name.getInterface<typename ConcreteModel::Interface>());
  }

  /// Keeps a model for queries and verifiers alone. On an op that we defined,
  /// the pass named `shownTo` sees it too.
  template <typename ConcreteModel>
  ConcreteModel &withhold(StringRef shownTo = {}) {
    using Iface = typename ConcreteModel::Interface;
    auto model = std::make_shared<ConcreteModel>();
    std::shared_ptr<typename Iface::Concept> base = model;
    state.getPart<WithheldModels>().concepts[{name, Iface::getInterfaceID()}] =
        base;
    if (defined && !shownTo.empty())
      defined->fallbacks.push_back(
          {Iface::getInterfaceID(), base.get(), shownTo});
    return *model;
  }

  /// Gives an op a model without state, unless it has the interface. On an op
  /// that we defined, a model that is attached later takes its place.
  template <typename ConcreteModel>
  void addFallback() {
    using Iface = typename ConcreteModel::Interface;
    static ConcreteModel model;
    if (name.hasInterface<Iface>())
      return;
    if (!defined)
      attach<ConcreteModel>();
    else if (!defined->findFallback(Iface::getInterfaceID()))
      defined->fallbacks.push_back(
          {Iface::getInterfaceID(),
           static_cast<typename Iface::Concept *>(&model)});
  }

  /// Adds a check to SymbolUserOpInterface, and that to the op if it lacks it.
  void addSymbolUseCheck(
      std::function<LogicalResult(Operation *, SymbolTableCollection &)> check,
      bool runsFirst = false);

  OperationName name;
  ContextState &state;
  /// Null for an op that we did not define.
  DefinedOp *defined;
  InterfaceChecks &checks;
};

/// The checks of the models attached to an op that we did not define, or null.
const InterfaceChecks *findAttachedChecks(const ContextState &state,
                                          OperationName name);

} // namespace graft

#endif // GRAFT_REGISTRATION_INSTALLER_H
