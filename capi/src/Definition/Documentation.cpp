// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/DialectDefinition.h"
#include "Support/Names.h"
#include "mlir-graft/Reflection.h"

using namespace graft;

template <typename Definition>
static auto document(MlirStringRef summary, MlirStringRef description) {
  return [=](Definition &definition) -> Error {
    definition.documentation = {toStringRef(summary).str(),
                                toStringRef(description).str()};
    return nullptr;
  };
}

void graftDialectSetDocumentation(GraftDialect dialect, MlirStringRef summary,
                                  MlirStringRef description) {
  declare(dialect, document<DialectDefinition>(summary, description));
}

void graftOpDefinitionSetDocumentation(GraftOpDefinition op,
                                       MlirStringRef summary,
                                       MlirStringRef description) {
  declareFixed(op, "documentation",
               document<OpDefinition>(summary, description));
}

void graftKindDefinitionSetDocumentation(GraftKindDefinition kind,
                                         MlirStringRef summary,
                                         MlirStringRef description) {
  declare(kind, document<KindDefinition>(summary, description));
}

void graftInterfaceDefinitionSetDocumentation(GraftInterfaceDefinition iface,
                                              MlirStringRef summary,
                                              MlirStringRef description) {
  declare(iface, document<InterfaceDefinition>(summary, description));
}

void graftEnumSetDocumentation(GraftEnum enumeration, MlirStringRef summary,
                               MlirStringRef description) {
  if (Enum *self = unwrap(enumeration))
    document<Enum>(summary, description)(*self);
}

void graftEnumSetName(GraftEnum enumeration, MlirStringRef name) {
  Enum *self = unwrap(enumeration);
  if (!self)
    return;
  self->name = toStringRef(name);
  if (Error error = checkIdentifier("enum", self->name);
      error && self->mistake.empty())
    self->mistake = error->message;
}
