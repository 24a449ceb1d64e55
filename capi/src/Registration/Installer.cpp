// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Installer.h"

#include "Registration/Implementer.h"
#include "mlir/IR/SymbolTable.h"

using namespace graft;

namespace {
struct AttachedChecks {
  DenseMap<OperationName, std::unique_ptr<InterfaceChecks>> byOp;
};

struct SymbolUserModel : SymbolUserOpInterface::FallbackModel<SymbolUserModel> {
  LogicalResult verifySymbolUses(Operation *op,
                                 SymbolTableCollection &tables) const {
    return checks->verifySymbolUses(op, tables);
  }
  const InterfaceChecks *checks = nullptr;
};
} // namespace

static InterfaceChecks &getAttachedChecks(ContextState &state,
                                          OperationName name) {
  auto &checks = state.getPart<AttachedChecks>().byOp[name];
  if (!checks)
    checks = std::make_unique<InterfaceChecks>();
  return *checks;
}

const InterfaceChecks *graft::findAttachedChecks(const ContextState &state,
                                                 OperationName name) {
  const auto *all = state.findPart<AttachedChecks>();
  if (!all)
    return nullptr;
  auto found = all->byOp.find(name);
  return found == all->byOp.end() ? nullptr : found->second.get();
}

Installer::Installer(OperationName name, ContextState &state)
    : name(name), state(state), defined(DefinedOp::lookup(name)),
      checks(defined ? defined->checks : getAttachedChecks(state, name)) {}

void Installer::install(const OpDefinition &definition) {
  for (const OpAspect &aspect : definition.aspects.all())
    aspect.install(*this);
  for (const OpAspect &aspect : definition.aspects.all())
    aspect.installDerived(*this);
  addCautiousModels(*this);
  if (!definition.implementations.empty())
    Implementer(name).install(definition.implementations, &checks);
}

void Installer::addSymbolUseCheck(
    std::function<LogicalResult(Operation *, SymbolTableCollection &)> check,
    bool runsFirst) {
  auto &all = checks.symbolUses;
  auto *existing = name.getInterface<SymbolUserOpInterface>();
  if (!existing) {
    attach<SymbolUserModel>().checks = &checks;
  } else if (all.empty()) {
    // A C++ op's own check becomes the first of several. Each context has its
    // own copy of the op's function table.
    all.emplace_back([existing, own = existing->verifySymbolUses](
                         Operation *op, SymbolTableCollection &tables) {
      return own(existing, op, tables);
    });
    existing->verifySymbolUses = [](const SymbolUserOpInterface::Concept *,
                                    Operation *op,
                                    SymbolTableCollection &tables) {
      return findAttachedChecks(*ContextState::lookup(op->getContext()),
                                op->getName())
          ->verifySymbolUses(op, tables);
    };
  }
  all.insert(runsFirst ? all.begin() : all.end(), std::move(check));
}
