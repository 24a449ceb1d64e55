// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Opt.h"
#include "Calls/Protection.h"
#include "Host/TableGenFlags.h"
#include "Host/Tool.h"
#include "Runtime/Failure.h"
#include "Runtime/Nesting.h"
#include "Runtime/PassRegistry.h"
#include "Support/SourceFile.h"
#include "mlir-graft/Reflection.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace graft;

static int writeOutput(StringRef output, StringRef text) {
  if (output == "-") {
    llvm::outs() << text;
    return EXIT_SUCCESS;
  }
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
  return output == "-" ? EXIT_SUCCESS : writeOutput(output, text);
}

using Writer = void (*)(GraftDescription, MlirStringCallback, void *);

/// Writes something about each of `dialects`, instead of reading any input.
static int describe(ArrayRef<std::string> dialects, Writer writer,
                    StringRef output, DialectRegistry &registry) {
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  std::string text;
  for (StringRef name : dialects) {
    GraftDescription description = {nullptr};
    if (Error error = adopt(graftContextDescribeDialect(
            wrap(&context), wrap(name), &description)))
      return fail(error->message);
    writer(
        description,
        [](MlirStringRef piece, void *all) {
          *static_cast<std::string *>(all) += unwrap(piece);
        },
        &text);
    graftDescriptionDestroy(description);
  }
  return writeOutput(output, text);
}

int graftOptMain(int argc, const char *const *argv,
                 MlirDialectRegistry registry) {
  DialectRegistry all;
  if (Error error = prepareTool(argc, argv, unwrap(registry), all))
    return fail(error->message);
  registerStockPasses();
  registerWrapperPass();

  TableGenFlags &tablegen = TableGenFlags::get();
  static llvm::cl::opt<bool> report(
      "td-report",
      llvm::cl::desc("List the open holes of the imported dialects, and exit"));
  static llvm::cl::opt<std::string> toJson(
      "describe-dialect", llvm::cl::value_desc("name"),
      llvm::cl::desc("Write a dialect's description as JSON, and exit"));
  static llvm::cl::opt<std::string> toMarkdown(
      "document-dialect", llvm::cl::value_desc("name"),
      llvm::cl::desc("Write a dialect's reference as Markdown, and exit"));
  auto [input, output] = registerAndParseCLIOptions(
      argc, const_cast<char **>(argv), llvm::sys::path::filename(argv[0]), all);
  std::vector<std::string> imported;
  if (Error error = tablegen.load(all, imported))
    return fail(error->message);
  if (report.getNumOccurrences() + toJson.getNumOccurrences() +
          toMarkdown.getNumOccurrences() >
      1)
    return fail("give only one of --td-report, --describe-dialect and "
                "--document-dialect");
  if (report && imported.empty())
    return fail("--td-report needs a --td-file");

  int code = 0;
  if (report)
    code = describe(imported, graftDescriptionWriteHoles, output, all);
  else if (toJson.getNumOccurrences() != 0)
    code = describe(toJson.getValue(), graftDescriptionWriteJson, output, all);
  else if (toMarkdown.getNumOccurrences() != 0)
    code = describe(toMarkdown.getValue(), graftDescriptionWriteMarkdown,
                    output, all);
  else
    code = run(input, output, all);
  llvm::outs().flush();
  return code;
}
