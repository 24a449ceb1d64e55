// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Parsing.h"
#include "Compat/VerifierGaps.h"
#include "Runtime/ContextState.h"
#include "Runtime/Failure.h"
#include "Runtime/Nesting.h"
#include "Runtime/Trust.h"
#include "Support/SourceFile.h"
#include "mlir-graft/Builder.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

using namespace graft;

Error graft::parseModule(MLIRContext *context, StringRef source, StringRef name,
                         OwningOpRef<ModuleOp> &parsed) {
  if (Error error = checkNesting(source))
    return error;
  // The copy ends in a NUL, as the lexer needs, and is aligned, as bytecode
  // needs.
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(source, name),
                             SMLoc());
  Error error;
  runReader(source, [&] {
    FailureScope scope(context);
    parsed = parseSourceFile<ModuleOp>(
        sources, ParserConfig(context, /*verifyAfterParse=*/false));
    error = adopt(scope.take());
  });
  if (!error && parsed)
    forEachOp(parsed.get(), [](Operation *op) {
      if (!findVerifierGap(op).empty())
        suspect(op, DoubtParts);
    });
  if (!error && parsed)
    error = verifyAllIn(parsed.get());
  // Bytecode's depth is known only once it has been read.
  if (error && parsed)
    destroyFlatly(parsed.release());
  if (error ? error->code != GraftErrorInvalidIR : static_cast<bool>(parsed))
    return error;
  return makeError(GraftErrorInvalidIR,
                   "'{0}' is invalid; its diagnostic says why", name);
}

GraftError graftModuleParse(MlirContext context, MlirStringRef module,
                            MlirStringRef name, MlirModule *result) {
  GRAFT_REQUIRE(context.ptr);
  GRAFT_REQUIRE(result);
  OwningOpRef<ModuleOp> parsed;
  Error error =
      parseModule(unwrap(context), withoutByteOrderMark(toStringRef(module)),
                  toStringRef(name), parsed);
  if (ContextState *state = ContextState::lookup(unwrap(context)))
    if (Error kept = state->takeOwnFailure())
      error = std::move(kept);
  *result = error ? MlirModule{nullptr} : wrap(parsed.release());
  return release(std::move(error));
}
