// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/SourceFile.h"
#include "mlir-graft/Builder.h"
#include "mlir-graft/Context.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

using namespace graft;

GraftError graftModuleParse(MlirContext context, MlirStringRef module,
                            MlirStringRef name, MlirModule *result) {
  GRAFT_REQUIRE(context.ptr);
  GRAFT_REQUIRE(result);
  // The copy ends in a NUL, as the lexer needs, and is aligned, as bytecode
  // needs.
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(
          withoutByteOrderMark(toStringRef(module)), toStringRef(name)),
      SMLoc());
  OwningOpRef<ModuleOp> parsed =
      parseSourceFile<ModuleOp>(sources, unwrap(context));
  // Verifiers run on other threads, so their failures are the context's.
  Error error = adopt(graftContextTakeFailure(context));
  if (!error && !parsed)
    error = makeError(GraftErrorInvalidIR,
                      "'{0}' is invalid; its diagnostic says why",
                      toStringRef(name));
  *result = error ? MlirModule{nullptr} : wrap(parsed.release());
  return release(std::move(error));
}
