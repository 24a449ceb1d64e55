// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/LanguageServer.h"
#include "Host/TableGenFlags.h"
#include "Host/Tool.h"
#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"

using namespace graft;

int graftLanguageServerMain(int argc, const char *const *argv,
                            MlirDialectRegistry registry) {
  DialectRegistry all;
  if (Error error = prepareTool(argc, argv, unwrap(registry), all))
    return fail(error->message);

  // MLIR's entry point parses the command line and serves in one go, so the
  // flags that fill its registry are parsed apart, and before.
  SmallVector<const char *> own = {argv[0]};
  SmallVector<const char *> others = {argv[0]};
  bool isValue = false;
  for (const char *each : ArrayRef(argv, argc).drop_front()) {
    StringRef flag = each;
    bool isOwn =
        !isValue && flag.starts_with("-") && flag.ltrim('-').starts_with("td-");
    (isOwn || isValue ? own : others).push_back(each);
    isValue = isOwn && !flag.contains('=');
  }
  TableGenFlags &tablegen = TableGenFlags::get();
  if (!llvm::cl::ParseCommandLineOptions(static_cast<int>(own.size()),
                                         own.data(), "", &llvm::errs()))
    return EXIT_FAILURE;
  std::vector<std::string> imported;
  if (Error error = tablegen.load(all, imported))
    return fail(error->message);
  return failed(MlirLspServerMain(static_cast<int>(others.size()),
                                  const_cast<char **>(others.data()), all))
             ? EXIT_FAILURE
             : EXIT_SUCCESS;
}
