// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A dialect's reference, made from its description alone. Only a description is
// Markdown already: all other text is escaped.

#include "Reflection/Description.h"
#include "Support/Json.h"
#include "mlir/Support/IndentedOstream.h"
#include "llvm/ADT/StringExtras.h"

using namespace graft;
using llvm::json::Object;

static std::string toOneLine(StringRef text) {
  SmallVector<StringRef> words;
  llvm::SplitString(text, words);
  return llvm::join(words, " ");
}

static std::string plain(StringRef text) {
  std::string escaped;
  for (char each : toOneLine(text)) {
    if (StringRef("\\`*_[]<>|&~#!$").contains(each))
      escaped += '\\';
    escaped += each;
  }
  return escaped;
}

/// A run of backticks that `text` does not hold.
static std::string getFence(StringRef text, size_t shortest) {
  size_t longest = shortest - 1;
  size_t run = 0;
  for (char each : text) {
    run = each == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  std::string fence(longest + 1, '`');
  return fence;
}

static std::string code(StringRef text) {
  std::string line = toOneLine(text);
  if (line.empty())
    return "`\"\"`";
  std::string fence = getFence(line, 1);
  std::string padding = fence.size() == 1 ? "" : " ";
  return fence + padding + line + padding + fence;
}

/// Only in a table does a bar in code need a backslash.
static std::string codeCell(StringRef text) {
  return llvm::join(llvm::split(code(text), '|'), "\\|");
}

static std::string describeConstraint(const Object &part) {
  const Object *constraint = part.getObject("constraint");
  return constraint ? plain(getText(*constraint, "summary")) : "";
}

static std::string describeValue(const Object &part) {
  StringRef arity = getText(part, "arity");
  std::string text = describeConstraint(part);
  if (arity == "variadic")
    return (part.get("groupSizes") ? "variadic of variadic of "
                                   : "variadic of ") +
           text;
  return arity == "optional" ? "optional " + text : text;
}

static std::string describeRegion(const Object &part) {
  std::string text = getText(part, "arity") == "variadic" ? "variadic of " : "";
  text += getFlag(part, "isGraph") ? "graph region" : "region";
  int64_t least = part.getInteger("minBlocks").value_or(0);
  std::optional<int64_t> most = part.getInteger("maxBlocks");
  if (most == least)
    return llvm::formatv("{0} with {1} blocks", text, least);
  if (most)
    return llvm::formatv("{0} with {1} to {2} blocks", text, least, *most);
  return least == 0
             ? text
             : llvm::formatv("{0} with at least {1} blocks", text, least).str();
}

static std::string describeSuccessor(const Object &part) {
  return getText(part, "arity") == "variadic" ? "variadic of any successor"
                                              : "any successor";
}

static std::string describeAttribute(const Object &part) {
  std::string text = describeConstraint(part);
  if (part.get("default"))
    return text + ", by default " + codeCell(getText(part, "default"));
  return getFlag(part, "isOptional") ? "optional " + text : text;
}

static std::string describeMethod(const Object &method) {
  return getFlag(method, "hasDefault") ? "has a default" : "required";
}

namespace {
struct Writer {
  void writeSummary(const Object &entry);
  void writeDescription(const Object &entry);
  void writeSyntax(const Twine &text);
  void writeList(StringRef title, SmallVector<std::string> names);
  void writeTable(const Object &entry, StringRef key, StringRef noun,
                  function_ref<std::string(const Object &)> describe);
  void writeSection(const Object &dialect, StringRef key, StringRef title,
                    StringRef prefix,
                    void (Writer::*write)(const Object &, StringRef));

  // Each is given the entry's name as it is written in IR.
  void writeOp(const Object &op, StringRef name);
  void writeKind(const Object &kind, StringRef name);
  void writeEnum(const Object &enumeration, StringRef name);
  void writeInterface(const Object &iface, StringRef name);

  raw_ostream &stream;
};
} // namespace

void Writer::writeSummary(const Object &entry) {
  std::string summary = plain(getText(entry, "summary"));
  if (summary.empty())
    return;
  summary.front() = llvm::toUpper(summary.front());
  stream << "\n_" << summary << "_\n";
}

void Writer::writeDescription(const Object &entry) {
  StringRef text = getText(entry, "description").rtrim();
  if (text.empty())
    return;
  stream << "\n";
  raw_indented_ostream(stream).printReindented(text);
  stream << "\n";
}

void Writer::writeSyntax(const Twine &text) {
  std::string line = toOneLine(text.str());
  std::string fence = getFence(line, 3);
  stream << "\nSyntax:\n\n" << fence << "\n" << line << "\n" << fence << "\n";
}

void Writer::writeList(StringRef title, SmallVector<std::string> names) {
  llvm::sort(names);
  if (!names.empty())
    stream << "\n"
           << title << ": "
           << llvm::join(llvm::map_to_vector(names, code), ", ") << "\n";
}

void Writer::writeTable(const Object &entry, StringRef key, StringRef noun,
                        function_ref<std::string(const Object &)> describe) {
  SmallVector<const Object *> rows = getObjects(entry, key);
  if (rows.empty())
    return;
  stream << "\n#### " << noun << "s:\n\n| " << noun
         << " | Description |\n| :-: | --- |\n";
  for (const Object *row : rows)
    stream << "| " << codeCell(getText(*row, "name")) << " | " << describe(*row)
           << " |\n";
}

void Writer::writeSection(const Object &dialect, StringRef key, StringRef title,
                          StringRef prefix,
                          void (Writer::*write)(const Object &, StringRef)) {
  SmallVector<const Object *> entries = getObjects(dialect, key);
  llvm::sort(entries, [](const Object *lhs, const Object *rhs) {
    return getText(*lhs, "name") < getText(*rhs, "name");
  });
  if (!entries.empty())
    stream << "\n## " << title << "\n";
  for (const Object *entry : entries) {
    std::string name = (prefix + getText(*entry, "name")).str();
    stream << "\n### " << code(name) << "\n";
    writeSummary(*entry);
    (this->*write)(*entry, name);
  }
}

void Writer::writeOp(const Object &op, StringRef name) {
  if (op.get("format"))
    writeSyntax("operation ::= `" + name + "` " + getText(op, "format"));
  writeDescription(op);

  SmallVector<std::string> traits = getTexts(op, "traits");
  if (auto parents = getTexts(op, "parents"); !parents.empty())
    traits.push_back("HasParent<" + llvm::join(parents, ", ") + ">");
  if (StringRef last = getText(op, "implicitTerminator"); !last.empty())
    traits.push_back(("SingleBlockImplicitTerminator<" + last + ">").str());
  writeList("Traits", traits);
  writeList("Interfaces", getTexts(op, "implements"));
  writeList("Effects", llvm::map_to_vector(
                           getObjects(op, "effects"), [](const Object *effect) {
                             StringRef target = getText(*effect, "target");
                             return (getText(*effect, "kind") +
                                     (target.empty() ? "" : " on ") + target)
                                 .str();
                           }));
  for (const Object *rule : getObjects(op, "typeRules"))
    stream << "\nIt requires that " << plain(getText(*rule, "summary"))
           << ".\n";
  for (const std::string &summary : getTexts(op, "checks"))
    stream << "\nIt requires that " << plain(summary) << ".\n";

  writeTable(op, "attributes", "Attribute", describeAttribute);
  writeTable(op, "operands", "Operand", describeValue);
  writeTable(op, "results", "Result", describeValue);
  writeTable(op, "regions", "Region", describeRegion);
  writeTable(op, "successors", "Successor", describeSuccessor);
}

void Writer::writeKind(const Object &kind, StringRef name) {
  SmallVector<StringRef> spelled;
  for (const Object *parameter : getObjects(kind, "parameters"))
    if (StringRef each = getText(*parameter, "name");
        each != getText(kind, "selfType"))
      spelled.push_back(each);
  if (kind.get("format"))
    writeSyntax("`" + name + "` " + getText(kind, "format"));
  else if (getText(kind, "syntax") == "default")
    writeSyntax(name +
                (spelled.empty() ? "" : "<" + llvm::join(spelled, ", ") + ">"));
  writeDescription(kind);
  writeList("Interfaces", getTexts(kind, "implements"));
  writeTable(kind, "parameters", "Parameter", describeAttribute);
}

void Writer::writeEnum(const Object &enumeration, StringRef) {
  writeDescription(enumeration);
  if (getFlag(enumeration, "isBits"))
    stream << "\nA value is any set of these, with "
           << code(getText(enumeration, "separator")) << " between them.\n";
  stream << "\n#### Cases:\n\n| Keyword | Value |\n| :-: | :-: |\n";
  for (const Object *each : getObjects(enumeration, "cases"))
    stream << "| " << codeCell(getText(*each, "keyword")) << " | `"
           << each->getInteger("value").value_or(0) << "` |\n";
}

void Writer::writeInterface(const Object &iface, StringRef) {
  stream << (getFlag(iface, "isTrait") ? "\nA trait of " : "\nAn interface of ")
         << plain(getText(iface, "subject")) << "s.\n";
  writeDescription(iface);
  writeList("Bases", getTexts(iface, "bases"));
  writeTable(iface, "methods", "Method", describeMethod);
}

void graft::writeMarkdown(const Object &dialect, raw_ostream &stream) {
  Writer writer = {stream};
  stream << "# '" << plain(getText(dialect, "name")) << "' Dialect\n";
  writer.writeSummary(dialect);
  writer.writeDescription(dialect);
  writer.writeSection(dialect, "ops", "Operations", "", &Writer::writeOp);
  writer.writeSection(dialect, "attributes", "Attributes", "#",
                      &Writer::writeKind);
  writer.writeSection(dialect, "types", "Types", "!", &Writer::writeKind);
  writer.writeSection(dialect, "enums", "Enums", "", &Writer::writeEnum);
  writer.writeSection(dialect, "interfaces", "Interfaces", "",
                      &Writer::writeInterface);
}
