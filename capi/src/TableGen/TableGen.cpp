// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The C API for reading files.

#include "mlir-graft/TableGen.h"
#include "Support/Names.h"
#include "Support/SourceFile.h"
#include "TableGen/Importer.h"
#include "TableGen/Program.h"
#include "llvm/Support/FileSystem.h"

using namespace graft;
using namespace graft::tablegen;

namespace {
/// What a `GraftTableGen` points to.
struct Library {
  Error add(StringRef json, const Twine &origin);
  /// Makes `catalog` that of the files as they are now.
  Error prepare();

  std::vector<std::string> includes;
  llvm::StringMap<std::string> renames;
  std::vector<std::unique_ptr<File>> files;
  std::unique_ptr<Catalog> catalog;
  FirstError mistake;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftTableGen, Library)

Error Library::add(StringRef json, const Twine &origin) {
  auto file = std::make_unique<File>();
  file->origin = origin.str();
  if (Error error = file->read(json))
    return error;
  files.push_back(std::move(file));
  catalog.reset();
  return nullptr;
}

Error Library::prepare() {
  if (mistake.error)
    return copyError(mistake.error);
  if (catalog)
    return nullptr;
  auto made = std::make_unique<Catalog>();
  if (Error error = made->build(files, renames, /*takesStock=*/false))
    return error;
  catalog = std::move(made);
  return nullptr;
}

GraftTableGen graftTableGenCreate() { return wrap(new Library()); }

void graftTableGenDestroy(GraftTableGen tablegen) { delete unwrap(tablegen); }

void graftTableGenAddInclude(GraftTableGen tablegen, MlirStringRef folder) {
  if (Library *self = unwrap(tablegen)) {
    self->mistake.record(checkPath(toStringRef(folder), /*isFolder=*/true));
    self->includes.push_back(toStringRef(folder).str());
  }
}

void graftTableGenRename(GraftTableGen tablegen, MlirStringRef name,
                         MlirStringRef newName) {
  Library *self = unwrap(tablegen);
  if (!self)
    return;
  self->mistake.record(checkIdentifier("dialect", toStringRef(newName)));
  if (!self->renames.try_emplace(toStringRef(name), toStringRef(newName))
           .second)
    self->mistake.record(makeError(GraftErrorAlreadyExists,
                                   "dialect '{0}' is renamed twice",
                                   toStringRef(name)));
  self->catalog.reset();
}

static Error readJson(StringRef path, ArrayRef<std::string> includes,
                      std::unique_ptr<llvm::MemoryBuffer> &json) {
  if (!path.ends_with(".json"))
    return dumpJson(path, includes, json);
  if (uint64_t size = 0;
      !llvm::sys::fs::file_size(path, size) && size > maxJsonSize)
    return invalidArgument("the JSON has more than {0} MB", maxJsonSize >> 20);
  return readSourceFile(path, json);
}

GraftError graftTableGenAddFile(GraftTableGen tablegen, MlirStringRef path) {
  GRAFT_REQUIRE(tablegen.ptr);
  Library &self = *unwrap(tablegen);
  StringRef name = toStringRef(path);
  if (Error error = self.mistake.error ? copyError(self.mistake.error)
                                       : checkPath(name, /*isFolder=*/false))
    return release(std::move(error));
  std::unique_ptr<llvm::MemoryBuffer> json;
  Error error = readJson(name, self.includes, json);
  if (!error)
    error = self.add(json->getBuffer(), "'" + name + "'");
  return release(Draft::inContext("'" + name + "'", std::move(error)));
}

GraftError graftTableGenAddJson(GraftTableGen tablegen, MlirStringRef json) {
  GRAFT_REQUIRE(tablegen.ptr);
  Library &self = *unwrap(tablegen);
  return release(self.mistake.error ? copyError(self.mistake.error)
                                    : self.add(toStringRef(json), "the JSON"));
}

GraftError graftTableGenCountDialects(GraftTableGen tablegen, intptr_t *count) {
  GRAFT_REQUIRE(tablegen.ptr);
  GRAFT_REQUIRE(count);
  Error error = unwrap(tablegen)->prepare();
  *count =
      error ? 0
            : static_cast<intptr_t>(unwrap(tablegen)->catalog->dialects.size());
  return release(std::move(error));
}

MlirStringRef graftTableGenGetDialectName(GraftTableGen tablegen,
                                          intptr_t index) {
  Library *self = unwrap(tablegen);
  if (!self || self->prepare() ||
      !isIndexInto(index, self->catalog->dialects.size()))
    return GRAFT_STR("");
  return wrap(
      StringRef(std::next(self->catalog->dialects.begin(), index)->first));
}

GraftError graftDialectImportTableGen(GraftDialect dialect,
                                      GraftTableGen tablegen) {
  GRAFT_REQUIRE(dialect.ptr);
  GRAFT_REQUIRE(tablegen.ptr);
  Error error = unwrap(tablegen)->prepare();
  if (!error)
    error = importDialect(*unwrap(tablegen)->catalog, dialect);
  return release(std::move(error));
}

GraftError graftTableGenRegister(GraftTableGen tablegen,
                                 MlirDialectRegistry registry) {
  GRAFT_REQUIRE(tablegen.ptr);
  GRAFT_REQUIRE(registry.ptr);
  if (Error error = unwrap(tablegen)->prepare())
    return release(std::move(error));
  // All are imported first, so that a mistake in one registers none.
  const Catalog &catalog = *unwrap(tablegen)->catalog;
  std::vector<std::unique_ptr<DialectDraft>> drafts;
  for (StringRef name : llvm::make_first_range(catalog.dialects)) {
    if (unwrap(registry)->getDialectAllocator(name))
      return release(makeError(
          GraftErrorAlreadyExists,
          "the registry has a dialect '{0}' already; rename this one", name));
    drafts.emplace_back(unwrap(graftDialectCreate(wrap(name))));
    if (Error error = importDialect(catalog, wrap(drafts.back().get())))
      return release(std::move(error));
  }
  for (const auto &draft : drafts)
    if (Error error = adopt(graftDialectRegister(wrap(draft.get()), registry)))
      return release(std::move(error));
  return graftSuccess();
}
