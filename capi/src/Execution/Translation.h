// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_EXECUTION_TRANSLATION_H
#define GRAFT_EXECUTION_TRANSLATION_H

#include "Pipeline/Pipeline.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace graft {

/// A copy of `op`, which must be a valid module, that says which machine it is
/// for. Translation folds sizes by that.
Error copyForMachine(Operation *op, const llvm::TargetMachine &machine,
                     OwningOpRef<ModuleOp> &copy);

/// Lowers the module, and translates it. `lowering` may be null.
Error translate(ModuleOp module, const Pipeline *lowering,
                llvm::LLVMContext &context,
                std::unique_ptr<llvm::Module> &translated);

Error optimise(llvm::Module &module, llvm::TargetMachine &machine);

/// Has the first error in `context` kept in `error`, which must outlive it.
/// LLVM would end the process, as for wrong inline assembly.
void keepErrors(llvm::LLVMContext &context, FirstError &error);

} // namespace graft

#endif // GRAFT_EXECUTION_TRANSLATION_H
