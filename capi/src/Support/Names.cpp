// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/Names.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace graft;

static bool isMadeOf(StringRef name, StringRef punctuation) {
  return !name.empty() && llvm::all_of(name, [&](char c) {
    return llvm::isAlnum(c) || punctuation.contains(c);
  });
}

static bool isIdentifier(StringRef name, StringRef punctuation) {
  return isMadeOf(name, punctuation) &&
         (llvm::isAlpha(name.front()) || name.front() == '_');
}

static bool isQuotable(StringRef name) {
  return !name.empty() && llvm::json::isUTF8(name) &&
         llvm::all_of(name, [](char c) {
           return llvm::isPrint(c) || !llvm::isASCII(c);
         });
}

static Error checkName(StringRef noun, StringRef name, bool isValid,
                       const Twine &advice) {
  if (name.size() > maxNameLength)
    return invalidDefinition("the {0} name '{1}...' is longer than {2} bytes",
                             noun, name.take_front(32), maxNameLength);
  return isValid ? nullptr
                 : invalidDefinition("'{0}' is no valid {1} name; {2}", name,
                                     noun, advice.str());
}

static Error checkIdentifierOf(StringRef noun, StringRef name,
                               StringRef punctuation) {
  return checkName(noun, name, isIdentifier(name, punctuation),
                   "start with a letter or '_', and go on with letters, digits "
                   "and any of '" +
                       punctuation + "'");
}

bool graft::isKeyword(StringRef text) { return isIdentifier(text, "_.$"); }

Error graft::checkIdentifier(StringRef noun, StringRef name) {
  return checkIdentifierOf(noun, name, "_");
}

Error graft::checkDottedName(StringRef noun, StringRef name) {
  return checkIdentifierOf(noun, name, "_.$");
}

Error graft::checkPartName(StringRef noun, StringRef name) {
  return checkName(noun, name, isMadeOf(name, "_"),
                   "use letters, digits and '_'");
}

Error graft::checkQuotableName(StringRef noun, StringRef name) {
  return checkName(noun, name, isQuotable(name),
                   "use some text without control characters");
}

Error graft::checkMnemonic(StringRef noun, StringRef name) {
  return checkName(
      noun, name,
      isQuotable(name) && name.find_first_of(" \"\\") == StringRef::npos,
      "use some text without spaces, quotes or control characters");
}

Error graft::checkFullName(StringRef noun, StringRef name) {
  if (Error error = checkMnemonic(noun, name))
    return error;
  auto [dialect, mnemonic] = name.split('.');
  if (mnemonic.empty())
    return invalidDefinition(
        "the {0} name '{1}' lacks its dialect; write 'dialect.{1}'", noun,
        name);
  return checkDottedName("dialect", dialect);
}

std::string graft::suggestNearest(StringRef name,
                                  ArrayRef<StringRef> candidates) {
  // The cost is the product of the lengths.
  constexpr size_t maxCompared = 128;
  StringRef nearest;
  unsigned least = UINT_MAX;
  for (StringRef each : candidates) {
    unsigned distance =
        name.take_front(maxCompared)
            .edit_distance_insensitive(each.take_front(maxCompared));
    if (!each.empty() && distance < least) {
      nearest = each;
      least = distance;
    }
  }
  return nearest.empty() ? "" : ("; did you mean '" + nearest + "'?").str();
}
