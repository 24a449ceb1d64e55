// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// How Java calls the methods of an interface whose table C lays out.

#ifndef MLIR_GRAFT_JAVA_TABLES_H
#define MLIR_GRAFT_JAVA_TABLES_H

#include "mlir-graft/UserInterface.h"

namespace graft::java {

/// The most words that a method takes after `userData`.
constexpr int32_t maxMethodWords = 8;

/// The function pointer at `index`, or null if the table ends before it.
void *findMethod(const GraftImplementationModel *table, size_t index);

/// Calls `method` of `table` with `count` of `words`. Where bit `i` of
/// `pointers` is set, it gets the address of `words[i]` instead of its value.
GraftError callMethod(const GraftImplementationModel *table, void *method,
                      int32_t count, intptr_t *words, uint32_t pointers);

} // namespace graft::java

#endif // MLIR_GRAFT_JAVA_TABLES_H
