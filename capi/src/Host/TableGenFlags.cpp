// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Host/TableGenFlags.h"
#include "Compat/Backports.h"
#include "Support/Handles.h"
#include "mlir-graft/TableGen.h"
#include "llvm/ADT/ScopeExit.h"

using namespace graft;
namespace cl = llvm::cl;

TableGenFlags::TableGenFlags()
    : files("td-file", cl::value_desc("file"),
            cl::desc("Import the dialects of a .td file, or of its JSON")),
      includes("td-include", cl::value_desc("folder"),
               cl::desc("Also search this folder for what .td files include")),
      renames("td-rename", cl::value_desc("old=new"),
              cl::desc("Import a dialect under another name")) {}

TableGenFlags &TableGenFlags::get() {
  static TableGenFlags flags;
  return flags;
}

Error TableGenFlags::load(DialectRegistry &registry,
                          std::vector<std::string> &names) const {
  GraftTableGen tablegen = graftTableGenCreate();
  llvm::scope_exit destroy([&] { graftTableGenDestroy(tablegen); });
  for (StringRef folder : includes)
    graftTableGenAddInclude(tablegen, wrap(folder));
  for (StringRef rename : renames) {
    if (!rename.contains('='))
      return invalidArgument("--td-rename takes OLD=NEW, not '{0}'", rename);
    graftTableGenRename(tablegen, wrap(rename.split('=').first),
                        wrap(rename.split('=').second));
  }
  for (StringRef file : files)
    if (Error error = adopt(graftTableGenAddFile(tablegen, wrap(file))))
      return error;
  intptr_t count = 0;
  if (Error error = adopt(graftTableGenCountDialects(tablegen, &count)))
    return error;
  for (intptr_t index : llvm::seq(count))
    names.push_back(unwrap(graftTableGenGetDialectName(tablegen, index)).str());
  return adopt(graftTableGenRegister(tablegen, wrap(&registry)));
}
