// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_EXECUTION_GLUE_H
#define GRAFT_EXECUTION_GLUE_H

#include "Execution/Signature.h"
#include "llvm/IR/Function.h"

namespace graft {

// The LLVM IR that stands between compiled code and its host. Both ways, values
// cross in the words that Signature.h describes.

using Entry = void (*)(const int64_t *arguments, int64_t *results);
using Exit = void (*)(const void *data, const int64_t *arguments,
                      int64_t *results);

/// `declared` if the lowering has kept to MLIR's convention for it. Without
/// one, the lowered signature if that has only numbers.
std::optional<Signature> chooseSignature(std::optional<Signature> declared,
                                         const llvm::Function &function);

/// Adds an `Entry` that calls `function`.
llvm::Function *addEntry(llvm::Function &function);

/// Gives a declaration a body that calls `exit`.
void defineAsExit(llvm::Function &function, Exit exit, const void *data);

/// Has `trap` called in place of `abort`, with the message of the assertion or
/// null. Returns whether there was such a call.
bool replaceAborts(llvm::Module &module, void (*trap)(const char *message));

} // namespace graft

#endif // GRAFT_EXECUTION_GLUE_H
