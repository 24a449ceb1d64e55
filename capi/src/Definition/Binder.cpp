// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/Constraint.h"

#include "mlir/AsmParser/AsmParser.h"

using namespace graft;

template <typename Parse>
auto Binder::parse(StringRef noun, StringRef text, Parse parseText) {
  decltype(parseText()) result;
  if (skip && skip(text))
    return result;
  std::string cause;
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    if (cause.empty())
      cause = diagnostic.str();
  });
  result = parseText();
  if (!result)
    mistake.record(
        invalidDefinition("'{0}' is no valid {1}: {2}", text, noun, cause));
  return result;
}

Type Binder::parseType(StringRef text) {
  return parse("type", text, [&] { return mlir::parseType(text, context); });
}

Attribute Binder::parseAttribute(StringRef text) {
  return parse("attribute", text,
               [&] { return mlir::parseAttribute(text, context); });
}
