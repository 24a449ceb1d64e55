// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/OpLookup.h"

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
                     "unknown op '{0}': dialect '{1}' has no such op", name,
                     dialect);
  return nullptr;
}
