// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REFLECTION_DESCRIPTION_H
#define GRAFT_REFLECTION_DESCRIPTION_H

#include "Definition/DialectDefinition.h"
#include "llvm/Support/JSON.h"

/// A dialect as data, in the form that docs/reflection.md specifies.
namespace graft {

constexpr StringLiteral descriptionFormat = "mlir-graft-dialect";
/// It rises only when a reader of the last one would misread the new.
constexpr int64_t descriptionVersion = 1;

/// `dialect` is sealed.
llvm::json::Object describeDialect(const DialectDefinition &dialect);

// These take what is missing, or of another sort, for empty.

void writeMarkdown(const llvm::json::Object &dialect, raw_ostream &stream);
void writeHoles(const llvm::json::Object &dialect, raw_ostream &stream);

} // namespace graft

#endif // GRAFT_REFLECTION_DESCRIPTION_H
