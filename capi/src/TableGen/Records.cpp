// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TableGen/Records.h"
#include "Compat/Ods.h"
#include "TableGen/Program.h"

using namespace graft;
using namespace graft::tablegen;
namespace json = llvm::json;

static ArrayRef<json::Value> getElements(const json::Value *value) {
  const json::Array *array = value ? value->getAsArray() : nullptr;
  return array ? ArrayRef(array->data(), array->size())
               : ArrayRef<json::Value>();
}

const json::Value &Record::get(StringRef field) const {
  static const json::Value nothing = nullptr;
  const json::Value *found = fields ? fields->get(field) : nullptr;
  return found ? *found : nothing;
}

Record Record::follow(const json::Value &reference) const {
  const json::Object *object = reference.getAsObject();
  return object ? Record(file, graft::getText(*object, "def")) : Record();
}

StringRef Record::getLocation() const {
  SmallVector<StringRef> places = getTexts("!locs");
  return places.empty() ? getName() : places.front();
}

bool Record::isa(StringRef superclass) const {
  return llvm::any_of(getElements(&get("!superclasses")),
                      [&](const json::Value &each) {
                        return each.getAsString() == superclass;
                      });
}

SmallVector<Record, 4> Record::getRecords(StringRef field) const {
  SmallVector<Record, 4> records;
  for (const json::Value &each : getElements(&get(field)))
    if (Record record = follow(each))
      records.push_back(record);
  return records;
}

SmallVector<StringRef> Record::getTexts(StringRef field) const {
  return llvm::map_to_vector(
      getElements(&get(field)),
      [](const json::Value &each) { return each.getAsString().value_or(""); });
}

SmallVector<Argument, 4> Record::getDag(StringRef field) const {
  const json::Object *dag = get(field).getAsObject();
  SmallVector<Argument, 4> arguments;
  for (const json::Value &each : getElements(dag ? dag->get("args") : nullptr))
    if (ArrayRef<json::Value> pair = getElements(&each); pair.size() == 2)
      arguments.push_back({follow(pair[0]), pair[0].getAsString().value_or(""),
                           pair[1].getAsString().value_or("")});
  return arguments;
}

SmallVector<Record, 4> Record::getChain(StringRef field) const {
  constexpr size_t maxLength = 32;
  SmallVector<Record, 4> chain;
  for (Record next = *this; next && chain.size() < maxLength;
       next = next.getRecord(field))
    chain.push_back(next);
  return chain;
}

SmallVector<Record> File::getInstances(StringRef superclass) const {
  const json::Object *all = root.getAsObject();
  SmallVector<Record> records;
  for (const json::Value &name :
       getElements(all->getObject("!instanceof")->get(superclass)))
    if (Record record(all, name.getAsString().value_or("")); record)
      records.push_back(record);
  return records;
}

Error File::read(StringRef text) {
  constexpr size_t maxDepth = 64;
  if (text.size() > maxJsonSize)
    return invalidArgument("the JSON has more than {0} MB", maxJsonSize >> 20);
  if (Error error = parseJson(text, maxDepth, root))
    return error;
  const json::Object *all = root.getAsObject();
  const json::Object *classes = all ? all->getObject("!instanceof") : nullptr;
  std::optional<int64_t> version =
      classes ? all->getInteger("!tablegen_json_version") : std::nullopt;
  if (!version)
    return invalidArgument("the JSON is not that of llvm-tblgen --dump-json");
  if (version != 1)
    return makeError(
        GraftErrorUnsupported,
        "the JSON has version {0}, from another LLVM; write it again with "
        "that of LLVM {1}",
        *version, LLVM_VERSION_MAJOR);

  // The JSON has every class that its files define, and no other sign of its
  // age.
  for (auto [present, needed] : odsCompanions)
    if (classes->get(present) && !classes->get(needed))
      return makeError(
          GraftErrorUnsupported,
          "the JSON is from the ODS of another LLVM, which lacks the class "
          "'{0}'; write it again with that of LLVM {1}",
          needed, LLVM_VERSION_MAJOR);
  for (Record op : getInstances("Op"))
    for (StringRef field : {"opName", "opDialect", "arguments", "results",
                            "regions", "successors", "traits"})
      if (!op.has(field))
        return invalidDefinition("{0}: op '{1}' lacks the field '{2}'",
                                 op.getLocation(), op.getName(), field);
  return nullptr;
}
