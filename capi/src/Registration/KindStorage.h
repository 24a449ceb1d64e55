// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_KINDSTORAGE_H
#define GRAFT_REGISTRATION_KINDSTORAGE_H

#include "Registration/DefinedKind.h"

/// How MLIR stores, walks and rebuilds the instances of our kinds.
namespace graft {

/// Adds a kind's record and its storage to the dialect.
void registerKind(const KindDefinition &definition, DefinedDialect &dialect,
                  detail::InterfaceMap interfaces);

/// The `Type` or `Attribute` for these parameters, without verifying them. Of
/// a recursive kind, only the name counts.
template <typename T>
T getInstance(const Parameters &parameters);
template <>
Type getInstance(const Parameters &parameters);
template <>
Attribute getInstance(const Parameters &parameters);

/// Fails if a recursive type has another body already.
LogicalResult setBody(Type type, ArrayRef<Attribute> values);

} // namespace graft

#endif // GRAFT_REGISTRATION_KINDSTORAGE_H
