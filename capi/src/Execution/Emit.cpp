// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Execution/Target.h"
#include "Execution/Translation.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"

using namespace graft;

static Error write(llvm::Module &module, llvm::TargetMachine &machine,
                   GraftCodeKind kind, llvm::raw_pwrite_stream &out) {
  if (kind == GraftCodeLlvmIr) {
    module.print(out, /*AAW=*/nullptr);
    return nullptr;
  }
  if (kind == GraftCodeBitcode) {
    llvm::WriteBitcodeToFile(module, out);
    return nullptr;
  }
  bool isObject = kind == GraftCodeObject;
  llvm::legacy::PassManager passes;
  if ((isObject && !machine.getTarget().hasMCAsmBackend()) ||
      machine.addPassesToEmitFile(passes, out, /*DwoOut=*/nullptr,
                                  isObject
                                      ? llvm::CodeGenFileType::ObjectFile
                                      : llvm::CodeGenFileType::AssemblyFile))
    return makeError(GraftErrorUnsupported, "LLVM writes no {0} for '{1}'",
                     isObject ? "object files" : "assembly",
                     machine.getTargetTriple().str());
  passes.run(module);
  return nullptr;
}

GraftError graftTargetEmit(GraftTarget target, MlirOperation op,
                           GraftPipeline lowering, GraftCodeKind kind,
                           MlirStringCallback callback, void *userData) {
  GRAFT_REQUIRE(target.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(callback);
  if (kind < GraftCodeLlvmIr || kind > GraftCodeObject)
    return release(invalidArgument("unknown kind of code {0}", kind));
  auto machine = unwrap(target)->createMachine(/*isForJit=*/false);
  FirstError reported;
  llvm::LLVMContext context;
  keepErrors(context, reported);
  OwningOpRef<ModuleOp> copy;
  std::unique_ptr<llvm::Module> module;
  SmallString<0> code;
  llvm::raw_svector_ostream out(code);
  Error error = copyForMachine(unwrap(op), *machine, copy);
  if (!error)
    error = translate(*copy, unwrap(lowering), context, module);
  if (!error)
    error = optimise(*module, *machine);
  if (!error)
    error = write(*module, *machine, kind, out);
  if (!error)
    error = std::move(reported.error);
  if (error)
    return release(std::move(error));
  callback(wrap(code.str()), userData);
  return graftSuccess();
}
