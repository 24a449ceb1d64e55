// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Aliases.h"

using namespace graft;

static llvm::raw_string_ostream *getStringStream(AsmPrinter &printer) {
  return dynamic_cast<llvm::raw_string_ostream *>(&printer.getStream());
}

bool graft::isWritingText(AsmPrinter &printer) {
  return getStringStream(printer);
}

bool graft::hasDefinedAlias(AsmPrinter &printer, Type type) {
  llvm::raw_string_ostream *stream = getStringStream(printer);
  if (!stream)
    return false;
  size_t before = stream->str().size();
  bool isDefined = succeeded(printer.printAlias(type));
  stream->str().resize(before);
  return isDefined;
}
