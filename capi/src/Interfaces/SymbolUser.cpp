// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/SymbolUser.h"
#include "Registration/Interface.h"
#include "Runtime/Verdict.h"
#include "mlir/IR/SymbolTable.h"

using namespace graft;

GRAFT_DEFINE_WRAPPERS(GraftSymbolTables, SymbolTableCollection)

namespace {
constexpr Interface symbolUser = {"SymbolUserOpInterface",
                                  SymbolUserOpInterface::getInterfaceID};

struct SymbolUserAspect
    : ModelAspect<SymbolUserAspect, GraftSymbolUserModel, symbolUser> {
  void install(Installer &installer) const override {
    installer.addSymbolUseCheck(
        [this](Operation *op, SymbolTableCollection &tables) {
          return GRAFT_JUDGE(op, model, verifySymbolUses, wrap(op),
                             wrap(&tables));
        },
        /*runsFirst=*/true);
  }
};
} // namespace

MlirOperation graftSymbolTablesLookup(GraftSymbolTables tables,
                                      MlirOperation from,
                                      MlirAttribute symbolRef) {
  auto symbol = dyn_cast_if_present<SymbolRefAttr>(unwrap(symbolRef));
  if (!from.ptr || !symbol)
    return {nullptr};
  Operation *table = SymbolTable::getNearestSymbolTable(unwrap(from));
  if (table && failed(reportDistrust(table, trust(table, Reliance::Parts))))
    return {nullptr};
  return wrap(
      tables.ptr ? unwrap(tables)->lookupNearestSymbolFrom(unwrap(from), symbol)
                 : SymbolTable::lookupNearestSymbolFrom(unwrap(from), symbol));
}

GraftInterface graftInterfaceGetSymbolUser() { return symbolUser.toHandle(); }

void graftOpDefinitionAddSymbolUser(GraftOpDefinition op,
                                    const GraftSymbolUserModel *model) {
  SymbolUserAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.verifySymbolUses, "'verifySymbolUses'");
  });
}
