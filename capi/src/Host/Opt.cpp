// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Opt.h"
#include "Calls/Protection.h"
#include "Support/Compatibility.h"
#include "Support/Failure.h"
#include "Support/StockPasses.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <atomic>

using namespace graft;

static int fail(const Twine &message) {
  llvm::errs() << "error: " << message << "\n";
  return EXIT_FAILURE;
}

/// Adds the stock dialects, or names one whose name the user has taken.
static Error addStock(DialectRegistry &registry) {
  DialectRegistry stock;
  registerAllDialects(stock);
  registerAllExtensions(stock);
  for (StringRef name : stock.getDialectNames()) {
    std::optional<TypeID> holder = getRegisteredTypeID(registry, name);
    if (holder && holder != getRegisteredTypeID(stock, name))
      return makeError(GraftErrorAlreadyExists,
                       "dialect '{0}' has the name of a stock dialect", name);
  }
  stock.appendTo(registry);
  return nullptr;
}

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

  std::string cause;
  std::unique_ptr<llvm::MemoryBuffer> buffer = openInputFile(input, &cause);
  if (!buffer)
    return fail(cause);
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
  if (argc < 1 || !argv || llvm::is_contained(ArrayRef(argv, argc), nullptr))
    return fail("graftOptMain needs a command line that starts with the "
                "program's name");
  static std::atomic<bool> hasRun = false;
  if (hasRun.exchange(true))
    return fail("graftOptMain can run only once in a process, as LLVM's "
                "options are global");

  DialectRegistry all;
  if (registry.ptr) {
    if (Error error = checkCompatible(*unwrap(registry)))
      return fail(error->message);
    unwrap(registry)->appendTo(all);
  }
  if (Error error = addStock(all))
    return fail(error->message);
  registerStockPasses();
  registerWrapperPass();

  auto [input, output] = registerAndParseCLIOptions(
      argc, const_cast<char **>(argv), llvm::sys::path::filename(argv[0]), all);
  int code = run(input, output, all);
  llvm::outs().flush();
  return code;
}
