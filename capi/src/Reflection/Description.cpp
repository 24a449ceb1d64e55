// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The C functions on descriptions.

#include "Reflection/Description.h"
#include "Registration/DefinedDialect.h"
#include "Registration/Sealing.h"
#include "Registration/Stock.h"
#include "Runtime/Failure.h"
#include "Support/Json.h"
#include "Support/Stack.h"
#include "mlir-graft/Reflection.h"

using namespace graft;
using Json = llvm::json::Value;

GRAFT_DEFINE_WRAPPERS(GraftDescription, Json)

/// A constraint at its limit of 256 levels takes two for each.
constexpr size_t maxDepth = 600;

/// LLVM reads, writes and frees JSON by recursion.
static void withStack(function_ref<void()> work) {
  runWithStack(maxDepth << 10, work);
}

static GraftDescription describe(const DialectDefinition &dialect) {
  GraftDescription result = {nullptr};
  withStack([&] { result = wrap(new Json(describeDialect(dialect))); });
  return result;
}

GraftError graftDialectDescribe(GraftDialect dialect,
                                GraftDescription *description) {
  GRAFT_REQUIRE(dialect.ptr);
  GRAFT_REQUIRE(description);
  std::shared_ptr<const DialectDefinition> sealed;
  Error error = seal(*unwrap(dialect), sealed);
  *description = error ? GraftDescription{nullptr} : describe(*sealed);
  return release(std::move(error));
}

GraftError graftContextDescribeDialect(MlirContext context, MlirStringRef name,
                                       GraftDescription *description) {
  GRAFT_REQUIRE(context.ptr);
  GRAFT_REQUIRE(description);
  *description = {nullptr};
  StringRef wanted = toStringRef(name);
  if (!unwrap(context)->getLoadedDialect(wanted) && FailureScope::isInAnyPass())
    return release(makeError(
        GraftErrorNotFound,
        "dialect '{0}' is not loaded, and a pass cannot load one", wanted));
  FailureScope scope(unwrap(context));
  if (!unwrap(context)->getOrLoadDialect(wanted))
    return release(makeError(GraftErrorNotFound,
                             "'{0}' is no dialect that the context knows",
                             wanted));
  if (scope.hasFailed())
    return scope.take();
  const DefinedDialect *dialect =
      DefinedDialect::lookup(unwrap(context), wanted);
  if (!dialect && findStockDialect(wanted))
    return graftDescribeStockDialect(name, description);
  if (!dialect)
    return release(makeError(GraftErrorUnsupported,
                             "dialect '{0}' was not defined through mlir-graft",
                             wanted));
  *description = describe(*dialect->definition);
  return graftSuccess();
}

static Error parse(StringRef text, GraftDescription &description) {
  Json parsed = nullptr;
  if (Error error = parseJson(text, maxDepth, parsed))
    return Draft::inContext("description", std::move(error));
  const llvm::json::Object *root = parsed.getAsObject();
  int64_t version = root ? root->getInteger("formatVersion").value_or(0) : 0;
  if (version < 1 || root->getString("format") != descriptionFormat)
    return invalidArgument("the JSON is no description of a dialect");
  if (version > descriptionVersion)
    return makeError(
        GraftErrorUnsupported,
        "the description has version {0}, and mlir-graft {1} reads "
        "up to {2}; use a newer library",
        version, unwrap(graftGetVersion()), descriptionVersion);
  description = wrap(new Json(std::move(parsed)));
  return nullptr;
}

GraftError graftDescriptionParse(MlirStringRef json,
                                 GraftDescription *description) {
  GRAFT_REQUIRE(description);
  *description = {nullptr};
  Error error;
  withStack([&] { error = parse(toStringRef(json), *description); });
  return release(std::move(error));
}

intptr_t graftGetNumStockDialects() {
  return static_cast<intptr_t>(getStockDialects().size());
}

MlirStringRef graftGetStockDialectName(intptr_t index) {
  return wrap(isIndexInto(index, getStockDialects().size())
                  ? getStockDialects()[index].name
                  : StringRef(""));
}

GraftError graftDescribeStockDialect(MlirStringRef name,
                                     GraftDescription *description) {
  GRAFT_REQUIRE(description);
  *description = {nullptr};
  const StockDialect *dialect = findStockDialect(toStringRef(name));
  if (!dialect)
    return release(makeError(GraftErrorNotFound, "'{0}' is no stock dialect",
                             toStringRef(name)));
  return graftDescriptionParse(wrap(dialect->description), description);
}

void graftDescriptionDestroy(GraftDescription description) {
  withStack([&] { delete unwrap(description); });
}

void graftDescriptionWriteJson(GraftDescription description,
                               MlirStringCallback callback, void *userData) {
  if (!description.ptr || !callback)
    return;
  std::string text;
  withStack([&] { text = llvm::formatv("{0:2}\n", *unwrap(description)); });
  callback(wrap(StringRef(text)), userData);
}

static void write(GraftDescription description,
                  void (*writer)(const llvm::json::Object &, raw_ostream &),
                  MlirStringCallback callback, void *userData) {
  if (!description.ptr || !callback)
    return;
  std::string text;
  llvm::raw_string_ostream stream(text);
  writer(*unwrap(description)->getAsObject(), stream);
  callback(wrap(StringRef(text)), userData);
}

void graftDescriptionWriteMarkdown(GraftDescription description,
                                   MlirStringCallback callback,
                                   void *userData) {
  write(description, writeMarkdown, callback, userData);
}

void graftDescriptionWriteHoles(GraftDescription description,
                                MlirStringCallback callback, void *userData) {
  write(description, writeHoles, callback, userData);
}

/// A null entry reads as JSON's null.
static Json &read(GraftEntry entry) {
  static Json nothing = nullptr;
  return entry.ptr ? *static_cast<Json *>(entry.ptr) : nothing;
}

GraftEntry graftDescriptionGetRoot(GraftDescription description) {
  return {description.ptr};
}

GraftEntry graftEntryGet(GraftEntry entry, MlirStringRef key) {
  llvm::json::Object *object = read(entry).getAsObject();
  return {object ? object->get(toStringRef(key)) : nullptr};
}

intptr_t graftEntryGetSize(GraftEntry entry) {
  const llvm::json::Array *array = read(entry).getAsArray();
  return array ? static_cast<intptr_t>(array->size()) : 0;
}

GraftEntry graftEntryGetAt(GraftEntry entry, intptr_t index) {
  return {isIndexInto(index, graftEntryGetSize(entry))
              ? &(*read(entry).getAsArray())[index]
              : nullptr};
}

MlirStringRef graftEntryGetString(GraftEntry entry) {
  return wrap(read(entry).getAsString().value_or(""));
}

int64_t graftEntryGetInt(GraftEntry entry) {
  return read(entry).getAsInteger().value_or(0);
}

bool graftEntryGetBool(GraftEntry entry) {
  return read(entry).getAsBoolean().value_or(false);
}
