// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_JSON_H
#define GRAFT_SUPPORT_JSON_H

#include "Support/Error.h"
#include "llvm/Support/JSON.h"

namespace graft {

/// LLVM reads by recursion, so deeper text is refused.
Error parseJson(StringRef text, size_t maxDepth, llvm::json::Value &result);

// These take a member that is missing, or of another sort, for empty.

inline StringRef getText(const llvm::json::Object &object, StringRef key) {
  return object.getString(key).value_or("");
}

inline bool getFlag(const llvm::json::Object &object, StringRef key) {
  return object.getBoolean(key).value_or(false);
}

SmallVector<const llvm::json::Object *>
getObjects(const llvm::json::Object &object, StringRef key);
SmallVector<std::string> getTexts(const llvm::json::Object &object,
                                  StringRef key);

} // namespace graft

#endif // GRAFT_SUPPORT_JSON_H
