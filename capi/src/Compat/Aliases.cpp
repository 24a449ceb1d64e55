// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Aliases.h"
#include "Compat/ClassSet.h"

using namespace graft;

static llvm::raw_string_ostream *getStringStream(AsmPrinter &printer) {
  std::string unused;
  llvm::raw_string_ostream example(unused);
  ClassSet<raw_ostream> strings;
  strings.add(&example);
  raw_ostream *stream = &printer.getStream();
  return strings.has(stream) ? static_cast<llvm::raw_string_ostream *>(stream)
                             : nullptr;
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
