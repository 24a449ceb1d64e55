// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Host/Tool.h"
#include "Runtime/Compatibility.h"
#include "mlir-graft/Transform/NormalForm.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"

#include <atomic>

using namespace graft;

Error graft::prepareTool(int argc, const char *const *argv,
                         const DialectRegistry *given, DialectRegistry &all) {
  if (argc < 1 || !argv || llvm::is_contained(ArrayRef(argv, argc), nullptr))
    return invalidArgument(
        "a tool needs a command line that starts with the program's name");
  if (Error error = given ? checkCompatible(*given) : nullptr)
    return error;
  registerAllDialects(all);
  registerAllExtensions(all);
  if (given) {
    for (StringRef name : all.getDialectNames())
      if (auto holder = getRegisteredTypeID(*given, name);
          holder && holder != getRegisteredTypeID(all, name))
        return makeError(GraftErrorAlreadyExists,
                         "dialect '{0}' has the name of a stock dialect", name);
    given->appendTo(all);
  }
  static std::atomic<bool> hasRun = false;
  if (hasRun.exchange(true))
    return invalidArgument(
        "a tool can run only once in a process, as LLVM's options are global");
  return adopt(graftRegisterNormalForms(wrap(&all)));
}
