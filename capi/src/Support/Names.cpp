// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/Names.h"

#include "llvm/ADT/StringExtras.h"

using namespace graft;

static Error checkName(StringRef noun, StringRef name, StringRef punctuation) {
  if (name.size() > maxNameLength)
    return invalidDefinition("the {0} name '{1}...' is longer than {2} bytes",
                             noun, name.take_front(32), maxNameLength);
  auto isAllowed = [&](char c) {
    return llvm::isAlnum(c) || punctuation.contains(c);
  };
  if (name.empty() || !(llvm::isAlpha(name.front()) || name.front() == '_') ||
      !llvm::all_of(name, isAllowed))
    return invalidDefinition(
        "'{0}' is no valid {1} name; start with a letter or '_', and go on "
        "with letters, digits and any of '{2}'",
        name, noun, punctuation);
  return nullptr;
}

Error graft::checkIdentifier(StringRef noun, StringRef name) {
  return checkName(noun, name, "_");
}

Error graft::checkDottedName(StringRef noun, StringRef name) {
  return checkName(noun, name, "_.$");
}

Error graft::checkFullName(StringRef noun, StringRef name) {
  if (Error error = checkDottedName(noun, name))
    return error;
  if (name.split('.').second.empty())
    return invalidDefinition(
        "the {0} name '{1}' lacks its dialect; write 'dialect.{1}'", noun,
        name);
  return nullptr;
}
