// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/Enum.h"
#include "Support/Names.h"

using namespace graft;

Enum::Enum(intptr_t width, std::optional<StringRef> separator)
    : width(std::clamp<intptr_t>(width, 1, 64)),
      separator(separator.value_or("")) {
  if (width != this->width)
    mistake = llvm::formatv("an enum is 1 to 64 bits wide, not {0}", width);
  else if (separator && separator->trim(' ') != "|" &&
           separator->trim(' ') != ",")
    mistake = "the separator of a bit enum is '|' or ',', with any spaces";
}

void Enum::addCase(StringRef keyword, int64_t value) {
  if (!mistake.empty())
    return;
  auto refuse = [&](StringRef why) {
    mistake = ("the enum case '" + keyword + "' " + why).str();
  };
  if (cases.size() == maxListLength)
    return refuse("is one too many");
  if (!llvm::isIntN(width, value) && !llvm::isUIntN(width, value))
    return refuse("does not fit its width");
  if (hasBits() && (keyword.contains(StringRef(separator).trim()) ||
                    keyword != keyword.trim()))
    return refuse("has the separator in it, or spaces around it");
  if (hasBits() && keyword.empty() && value != 0)
    return refuse("is empty, which only that for no bits can be");
  if (!byKeyword.try_emplace(keyword, cases.size()).second)
    return refuse("is repeated");
  if (!byBits.try_emplace(toBits(value), cases.size()).second)
    mistake = "two enum cases have one value";
  cases.push_back({keyword.str(), value});
}

std::string Enum::findMistake() const {
  if (!mistake.empty())
    return mistake;
  if (cases.empty())
    return "an enum needs a case";
  for (const auto &[keyword, value] : cases)
    if (!getValue(toBits(value)))
      return "the group '" + keyword + "' has a bit that is no case";
  return "";
}

const EnumCase *Enum::findCase(uint64_t bits) const {
  auto found = byBits.find(bits);
  return found == byBits.end() ? nullptr : &cases[found->second];
}

std::optional<int64_t> Enum::getValue(uint64_t bits) const {
  const EnumCase *exact = findCase(bits);
  if (!hasBits())
    return exact ? std::optional(exact->value) : std::nullopt;
  int64_t value = 0;
  for (; bits != 0; bits &= bits - 1) {
    const EnumCase *lowest = findCase(bits & -bits);
    if (!lowest)
      return std::nullopt;
    value |= lowest->value;
  }
  return exact ? exact->value : value;
}

std::optional<int64_t> Enum::getValue(Attribute attribute) const {
  auto integer = dyn_cast_if_present<IntegerAttr>(attribute);
  return integer && integer.getType().isSignlessInteger(width)
             ? getValue(integer.getValue().getZExtValue())
             : std::nullopt;
}

IntegerAttr Enum::getAttribute(MLIRContext *context, int64_t value) const {
  if (!(llvm::isIntN(width, value) || llvm::isUIntN(width, value)) ||
      !getValue(toBits(value)))
    return nullptr;
  return IntegerAttr::get(IntegerType::get(context, width),
                          APInt(width, toBits(value)));
}

SmallVector<StringRef, 2> Enum::getKeywords(int64_t value) const {
  SmallVector<StringRef, 2> keywords;
  uint64_t bits = toBits(value);
  if (!hasBits() || bits == 0) {
    if (const EnumCase *exact = findCase(bits))
      keywords.push_back(exact->keyword);
    return keywords;
  }
  auto take = [&](const EnumCase &each) {
    uint64_t own = toBits(each.value);
    if (own == 0 || (bits & own) != own)
      return;
    keywords.push_back(each.keyword);
    if (prefersGroups)
      bits &= ~own;
  };
  if (prefersGroups)
    for (const EnumCase &each : llvm::reverse(cases))
      if (!isOneBit(each.value))
        take(each);
  llvm::for_each(cases, take);
  return keywords;
}

std::optional<std::string> Enum::spell(int64_t value, StringRef kind,
                                       StringRef format,
                                       StringRef parameter) const {
  SmallVector<std::string> keywords;
  for (StringRef keyword : getKeywords(value))
    keywords.push_back(isKeyword(keyword) ? keyword.str()
                                          : "\"" + keyword.str() + "\"");
  std::string body;
  auto append = [&](StringRef token) {
    if (!token.empty() && token != "<" && token != ">" &&
        !StringRef(body).ends_with("<"))
      body += ' ';
    body += token;
  };
  SmallVector<StringRef> pieces;
  format.split(pieces, '`');
  for (auto [index, piece] : llvm::enumerate(pieces)) {
    StringRef token = piece.trim();
    if (index % 2 == 1 || token.empty())
      append(token);
    else if (token == "params" ||
             (token.consume_front("$") && token == parameter))
      append(keywords.empty() ? "\"\"" : llvm::join(keywords, separator));
    else
      return std::nullopt;
  }
  auto [dialect, mnemonic] = kind.split('.');
  return llvm::formatv("#{0}<{1}{2}>", dialect, mnemonic, body).str();
}

std::string Enum::getText(int64_t value) const {
  return llvm::join(getKeywords(value), separator);
}

std::optional<int64_t> Enum::readText(StringRef text) const {
  if (auto found = byKeyword.find(text); found != byKeyword.end())
    return cases[found->second].value;
  if (!hasBits())
    return std::nullopt;
  if (text.empty())
    return 0;
  int64_t value = 0;
  for (StringRef keyword : llvm::split(text, StringRef(separator).trim())) {
    auto found = byKeyword.find(keyword.trim());
    if (found == byKeyword.end())
      return std::nullopt;
    value |= cases[found->second].value;
  }
  return value;
}

std::string Enum::listKeywords() const {
  return llvm::join(
      llvm::map_range(
          cases, [](const EnumCase &each) { return StringRef(each.keyword); }),
      ", ");
}

bool Enum::operator==(const Enum &other) const {
  return width == other.width && hasBits() == other.hasBits() &&
         llvm::equal(cases, other.cases, [](const auto &lhs, const auto &rhs) {
           return lhs.keyword == rhs.keyword && lhs.value == rhs.value;
         });
}

GraftEnum graftEnumCreate(intptr_t width) {
  return wrap(new Enum(width, std::nullopt));
}

GraftEnum graftEnumCreateBits(intptr_t width, MlirStringRef separator) {
  return wrap(new Enum(width, toStringRef(separator)));
}

void graftEnumDestroy(GraftEnum enumeration) { delete unwrap(enumeration); }

void graftEnumAddCase(GraftEnum enumeration, MlirStringRef keyword,
                      int64_t value) {
  if (Enum *self = unwrap(enumeration))
    self->addCase(toStringRef(keyword), value);
}

void graftEnumPreferGroups(GraftEnum enumeration) {
  Enum *self = unwrap(enumeration);
  if (!self)
    return;
  self->prefersGroups = true;
  if (!self->hasBits() && self->mistake.empty())
    self->mistake = "only a bit enum has groups";
}
