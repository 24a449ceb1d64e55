// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Pipeline/Reproducer.h"
#include "mlir/IR/AsmState.h"
#include "llvm/Support/FileSystem.h"

using namespace graft;

Error graft::writeReproducer(StringRef path, Operation *root,
                             const OpPassManager &passes) {
  std::string pipeline;
  llvm::raw_string_ostream text(pipeline);
  passes.printAsTextualPipeline(text);
  // A tool puts any other op in a module, and only a root has resources.
  OwningOpRef<ModuleOp> holder;
  if (!isa<ModuleOp>(root) || root->getParentOp()) {
    holder = ModuleOp::create(root->getLoc());
    holder->push_back(root->clone());
    pipeline = "builtin.module(" + pipeline + ")";
    root = holder.get();
  }
  AsmState state(root, OpPrintingFlags().enableDebugInfo());
  state.attachResourcePrinter(
      "mlir_reproducer", [&](Operation *, AsmResourceBuilder &builder) {
        builder.buildString("pipeline", pipeline);
        builder.buildBool("disable_threading",
                          !root->getContext()->isMultithreadingEnabled());
        builder.buildBool("verify_each", true);
      });

  int descriptor = -1;
  std::error_code code = llvm::sys::fs::openFileForWrite(
      path, descriptor, llvm::sys::fs::CD_CreateNew);
  if (!code) {
    llvm::raw_fd_ostream file(descriptor, /*shouldClose=*/true);
    root->print(file, state);
    file.close();
    code = file.error();
    // Otherwise its destructor ends the process.
    file.clear_error();
    if (code)
      std::ignore = llvm::sys::fs::remove(path);
  }
  return code ? makeError(GraftErrorInputOutput,
                          "cannot write the reproducer '{0}': {1}", path,
                          code.message())
              : nullptr;
}
