// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Layout.h"
#include "mlir/IR/BuiltinTypes.h"

using namespace graft;

#if LLVM_VERSION_MAJOR >= 22

static AsmPrinter *findIndenter(AsmPrinter &printer, bool) { return &printer; }

bool graft::isWrittenAsFunction(Type type) {
  return isa<FunctionType, GraphType>(type);
}

#else

static OpAsmPrinter *findIndenter(AsmPrinter &printer, bool isForOp) {
  return isForOp ? static_cast<OpAsmPrinter *>(&printer) : nullptr;
}

bool graft::isWrittenAsFunction(Type type) { return isa<FunctionType>(type); }

#endif

void graft::printNewline(AsmPrinter &printer, bool isForOp) {
  if (auto *indenter = findIndenter(printer, isForOp))
    indenter->printNewline();
  else
    printer.getStream() << '\n';
}

void graft::changeIndent(AsmPrinter &printer, bool isForOp, bool increases) {
  if (auto *indenter = findIndenter(printer, isForOp))
    increases ? indenter->increaseIndent() : indenter->decreaseIndent();
}
