// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TableGen/FormatText.h"
#include "llvm/ADT/StringExtras.h"

using namespace graft;
using namespace graft::tablegen;

SmallVector<StringRef> tablegen::findDirectives(StringRef format) {
  SmallVector<StringRef> names;
  // Literals are between backquotes.
  SmallVector<StringRef> pieces;
  format.split(pieces, '`');
  for (auto [index, piece] : llvm::enumerate(pieces))
    for (StringRef rest = index % 2 == 0 ? piece : "";
         rest.contains("custom");) {
      rest = rest.split("custom").second.ltrim();
      StringRef name =
          rest.consume_front("<") ? rest.split('>').first.trim() : "";
      if (!name.empty() && !llvm::is_contained(names, name))
        names.push_back(name);
    }
  return names;
}

size_t tablegen::findVariable(StringRef format, StringRef name) {
  std::string variable = ("$" + name).str();
  for (size_t place = 0;
       (place = format.find(variable, place)) != StringRef::npos; ++place) {
    StringRef rest = format.substr(place + variable.size());
    if (rest.empty() || !(llvm::isAlnum(rest.front()) || rest.front() == '_'))
      return place;
  }
  return StringRef::npos;
}

bool tablegen::isInDirective(StringRef format, StringRef name) {
  size_t place = findVariable(format, name);
  size_t directive = format.take_front(place).rfind("custom<");
  StringRef between = format.slice(directive, place);
  return place != StringRef::npos && !between.contains('`') &&
         between.count('(') > between.count(')');
}
