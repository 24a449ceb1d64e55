// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/Json.h"

using namespace graft;
using llvm::json::Object;

static bool isTooDeep(StringRef json, size_t maxDepth) {
  size_t depth = 0;
  bool isQuoted = false;
  for (size_t index = 0; index < json.size() && depth <= maxDepth; ++index) {
    char each = json[index];
    if (each == '\\')
      ++index;
    else if (each == '"')
      isQuoted = !isQuoted;
    else if (!isQuoted && (each == '[' || each == '{'))
      ++depth;
    else if (!isQuoted && depth != 0 && (each == ']' || each == '}'))
      --depth;
  }
  return depth > maxDepth;
}

Error graft::parseJson(StringRef text, size_t maxDepth,
                       llvm::json::Value &result) {
  if (isTooDeep(text, maxDepth))
    return invalidArgument("the JSON nests more than {0} deep", maxDepth);
  llvm::Expected<llvm::json::Value> parsed = llvm::json::parse(text);
  if (!parsed)
    return invalidArgument("it is no JSON: {0}",
                           llvm::toString(parsed.takeError()));
  result = std::move(*parsed);
  return nullptr;
}

SmallVector<const Object *> graft::getObjects(const Object &object,
                                              StringRef key) {
  SmallVector<const Object *> found;
  if (const llvm::json::Array *all = object.getArray(key))
    for (const llvm::json::Value &each : *all)
      if (const Object *object = each.getAsObject())
        found.push_back(object);
  return found;
}

SmallVector<std::string> graft::getTexts(const Object &object, StringRef key) {
  SmallVector<std::string> found;
  if (const llvm::json::Array *all = object.getArray(key))
    for (const llvm::json::Value &each : *all)
      found.emplace_back(each.getAsString().value_or(""));
  return found;
}
