// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_BUILTINS_H
#define GRAFT_DEFINITION_BUILTINS_H

#include "Support/Handles.h"
#include "mlir-graft/AttributeConstraint.h"

/// ODS's constraints on builtin types and attributes, with its summaries. Each
/// of these functions gives a null test for an unknown enumerator.
namespace graft {

template <typename Subject>
struct Builtin {
  StringRef summary;
  bool (*test)(Subject) = nullptr;
  /// The one type that meets it, or the one that its attributes have. It may be
  /// null.
  Type (*getType)(MLIRContext *) = nullptr;
};

Builtin<Type> getBuiltinType(GraftTypeKind kind);
/// The summary is only the noun, and the test ignores the elements.
Builtin<Type> getBuiltinContainer(GraftContainerKind kind);
Builtin<Attribute> getBuiltinAttribute(GraftAttributeKind kind);

/// Null unless the kind is a dense array.
Type getDenseArrayElement(GraftAttributeKind kind, MLIRContext *context);

} // namespace graft

#endif // GRAFT_DEFINITION_BUILTINS_H
