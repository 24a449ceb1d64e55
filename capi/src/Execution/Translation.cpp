// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Execution/Translation.h"
#include "Rewriting/PassManager.h"
#include "Runtime/Failure.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"

using namespace graft;

Error graft::copyForMachine(Operation *op, const llvm::TargetMachine &machine,
                            OwningOpRef<ModuleOp> &copy) {
  MLIRContext *context = op->getContext();
  if (!isa<ModuleOp>(op))
    return invalidArgument("only a 'builtin.module' can be compiled, not '{0}'",
                           op->getName());
  if (FailureScope::getPass(context))
    return invalidArgument("a pass cannot compile IR of its own context");
  if (Error error = prepareForPasses(op))
    return error;
  StringRef layoutName = LLVM::LLVMDialect::getDataLayoutAttrName();
  std::string layout = machine.createDataLayout().getStringRepresentation();
  if (auto own = op->getAttrOfType<StringAttr>(layoutName);
      own && !own.empty() && own != layout)
    return invalidArgument("the module has the data layout {0}, but that of "
                           "'{1}' is \"{2}\"",
                           own, machine.getTargetTriple().str(), layout);

  DialectRegistry registry;
  registerAllToLLVMIRTranslations(registry);
  context->appendDialectRegistry(registry);
  context->loadDialect<LLVM::LLVMDialect>();
  copy = cast<ModuleOp>(op).clone();
  copy.get()->setAttr(layoutName, StringAttr::get(context, layout));
  copy.get()->setAttr(
      LLVM::LLVMDialect::getTargetTripleAttrName(),
      StringAttr::get(context, machine.getTargetTriple().str()));
  return nullptr;
}

/// Says which op is left. MLIR names the first that it meets, which is often a
/// cast that only stands beside it.
static Error checkLowered(ModuleOp module) {
  Operation *left = nullptr;
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    bool isCast = isa<UnrealizedConversionCastOp>(op);
    if (op != module &&
        (isCast || isa<ModuleOp>(op) ||
         !isa_and_present<LLVMTranslationDialectInterface>(op->getDialect())) &&
        (!left || (!isCast && isa<UnrealizedConversionCastOp>(left))))
      left = op;
    // What the ops of other dialects hold is theirs to translate.
    return op == module || isa<FunctionOpInterface>(op) ? WalkResult::advance()
                                                        : WalkResult::skip();
  });
  if (!left)
    return nullptr;
  left->emitOpError("has not been lowered to the 'llvm' dialect");
  return makeError(GraftErrorInvalidIR,
                   "'{0}' is left after lowering, and has no translation to "
                   "LLVM IR",
                   left->getName());
}

/// LLVM takes a function that has the name of one of the C library's for that
/// one, and calls it where it needs that one.
static void disownLibraryNames(ModuleOp source, llvm::Module &module) {
  llvm::TargetLibraryInfoImpl library(module.getTargetTriple());
  for (auto op : source.getOps<LLVM::LLVMFuncOp>()) {
    llvm::Function *function = module.getFunction(op.getName());
    llvm::LibFunc known = llvm::NotLibFunc;
    if (!function || function->isDeclaration() ||
        !library.getLibFunc(op.getName(), known))
      continue;
    function->addFnAttr(llvm::Attribute::NoBuiltin);
    if (op.isPrivate()) {
      function->setLinkage(llvm::Function::InternalLinkage);
      function->setName(op.getName() + ".own");
    }
  }
}

Error graft::translate(ModuleOp module, const Pipeline *lowering,
                       llvm::LLVMContext &context,
                       std::unique_ptr<llvm::Module> &translated) {
  Error error = (lowering ? *lowering : Pipeline::getLoweringToLlvm())
                    .run(module, {nullptr});
  if (!error)
    error = checkLowered(module);
  if (error)
    return error;
  translated = translateModuleToLLVMIR(module, context,
                                       module.getName().value_or("module"));
  if (translated)
    disownLibraryNames(module, *translated);
  return translated ? nullptr
                    : makeError(GraftErrorInvalidIR,
                                "the module cannot be translated to LLVM IR; "
                                "its diagnostic says why");
}

Error graft::optimise(llvm::Module &module, llvm::TargetMachine &machine) {
  llvm::Error error =
      makeOptimizingTransformer(static_cast<unsigned>(machine.getOptLevel()),
                                /*sizeLevel=*/0, &machine)(&module);
  return error ? makeError(GraftErrorInvalidIR, "LLVM cannot optimise it: {0}",
                           llvm::toString(std::move(error)))
               : nullptr;
}

void graft::keepErrors(llvm::LLVMContext &context, FirstError &error) {
  context.setDiagnosticHandlerCallBack(
      [](const llvm::DiagnosticInfo *info, void *kept) {
        if (info->getSeverity() != llvm::DS_Error)
          return;
        std::string text;
        llvm::raw_string_ostream stream(text);
        llvm::DiagnosticPrinterRawOStream printer(stream);
        info->print(printer);
        static_cast<FirstError *>(kept)->record(
            makeError(GraftErrorInvalidIR, "LLVM cannot compile it: {0}",
                      StringRef(text).trim()));
      },
      &error);
}
