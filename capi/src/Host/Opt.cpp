// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Opt.h"
#include "Calls/Protection.h"
#include "Host/Tool.h"
#include "Runtime/Failure.h"
#include "Runtime/Nesting.h"
#include "Runtime/PassRegistry.h"
#include "Support/SourceFile.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace graft;

/// MLIR's own entry point would do this, but installs signal handlers, which a
/// JVM does not survive.
static int run(StringRef input, StringRef output, DialectRegistry &registry) {
  MlirOptMainConfig config = MlirOptMainConfig::createFromCLOptions();
  if (config.shouldShowDialects()) {
    llvm::outs() << "Available Dialects: ";
    llvm::interleave(registry.getDialectNames(), llvm::outs(), ",");
    llvm::outs() << "\n";
    return EXIT_SUCCESS;
  }
  if (config.shouldListPasses()) {
    printRegisteredPasses();
    return EXIT_SUCCESS;
  }

  std::unique_ptr<llvm::MemoryBuffer> buffer;
  if (Error error = readSourceFile(input, buffer))
    return fail(error->message);
  if (Error error = checkNesting(buffer->getBuffer()))
    return fail(error->message);
  // Written only at the end, so that a failure leaves an old output as it was,
  // and the output may be the input.
  std::string text;
  llvm::raw_string_ostream stream(text);
  uint64_t failuresBefore = getNumReportedFailures();
  bool hasFailed = failed(MlirOptMain(
      output == "-" ? static_cast<raw_ostream &>(llvm::outs()) : stream,
      std::move(buffer), registry, config));
  if (hasFailed || (getNumReportedFailures() != failuresBefore &&
                    !config.shouldVerifyDiagnostics()))
    return EXIT_FAILURE;
  if (output == "-")
    return EXIT_SUCCESS;

  std::error_code code;
  llvm::raw_fd_ostream file(output, code);
  if (!code) {
    file << text;
    file.close();
    code = file.error();
    file.clear_error();
  }
  return code ? fail("cannot write '" + output + "': " + code.message())
              : EXIT_SUCCESS;
}

int graftOptMain(int argc, const char *const *argv,
                 MlirDialectRegistry registry) {
  DialectRegistry all;
  if (Error error = prepareTool(argc, argv, unwrap(registry), all))
    return fail(error->message);
  registerStockPasses();
  registerWrapperPass();

  auto [input, output] = registerAndParseCLIOptions(
      argc, const_cast<char **>(argv), llvm::sys::path::filename(argv[0]), all);
  int code = run(input, output, all);
  llvm::outs().flush();
  return code;
}
