// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/OpLookup.h"
#include "Support/Names.h"

using namespace graft;

Error graft::lookupOp(MLIRContext *context, StringRef name,
                      std::optional<RegisteredOperationName> &result) {
  result = RegisteredOperationName::lookup(name, context);
  if (result)
    return nullptr;
  StringRef dialect = name.split('.').first;
  if (!context->getOrLoadDialect(dialect))
    return makeError(GraftErrorNotFound,
                     "unknown op '{0}': the context has no dialect '{1}'", name,
                     dialect);
  result = RegisteredOperationName::lookup(name, context);
  if (!result)
    return makeError(GraftErrorNotFound,
                     "unknown op '{0}': dialect '{1}' has no such op{2}", name,
                     dialect, suggestOp(context, name));
  return nullptr;
}

std::string graft::suggestOp(MLIRContext *context, StringRef name) {
  SmallVector<StringRef> names;
  for (RegisteredOperationName each : context->getRegisteredOperations())
    if (each.getDialectNamespace() == name.split('.').first)
      names.push_back(each.getStringRef());
  return suggestNearest(name, names);
}
