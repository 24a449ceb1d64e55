// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Host/Plugin.h"
#include "Runtime/Compatibility.h"
#include "Runtime/PassRegistry.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/MemoryBuffer.h"

#include <dlfcn.h>

using namespace graft;

/// Where the file that holds a function has been loaded.
template <typename Function>
static void *getLibraryOf(Function *function) {
  Dl_info info = {};
  return dladdr(reinterpret_cast<void *>(function), &info) ? info.dli_fbase
                                                           : nullptr;
}

static Error staticHost() {
  return makeError(
      GraftErrorIncompatibleLibrary,
      "this program links MLIR or mlir-graft statically, and a plugin would "
      "bring a second "
      "copy; link it against the shared libMLIR and libmlir-graft");
}

/// The libraries that a shared library needs, as far as they can be read.
static std::vector<std::string>
getNeeded(const llvm::object::ELF64LEFile &file) {
  std::vector<std::string> needed;
  auto sections = llvm::expectedToOptional(file.sections());
  auto entries = llvm::expectedToOptional(file.dynamicEntries());
  if (!sections || !entries)
    return needed;
  for (const auto &section : *sections) {
    auto strings = section.sh_type == llvm::ELF::SHT_DYNAMIC
                       ? llvm::expectedToOptional(file.getLinkAsStrtab(section))
                       : std::nullopt;
    for (const auto &entry : *entries)
      if (strings && entry.d_tag == llvm::ELF::DT_NEEDED &&
          entry.getVal() < strings->size())
        needed.emplace_back(strings->data() + entry.getVal());
  }
  return needed;
}

/// Loading a second LLVM aborts the process, so this looks before `dlopen`.
static Error checkFile(StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!buffer)
    return makeError(GraftErrorNotFound, "{0}", buffer.getError().message());
  if (llvm::identify_magic((*buffer)->getBuffer()) !=
      llvm::file_magic::elf_shared_object)
    return invalidArgument("it is no shared library, and so no plugin");
  auto file = llvm::expectedToOptional(
      llvm::object::ELF64LEFile::create((*buffer)->getBuffer()));
  if (!file || !llvm::expectedToOptional(file->sections()))
    return invalidArgument(
        "it is truncated, or for another machine, and so no plugin");
  for (StringRef library : getNeeded(*file)) {
    int version = 0;
    if ((library.consume_front("libMLIR.so.") ||
         library.consume_front("libLLVM.so.") ||
         library.consume_front("libLLVM-")) &&
        !library.consumeInteger(10, version) &&
        version != graftGetMlirMajorVersion())
      return makeError(
          GraftErrorIncompatibleLibrary,
          "it was built for MLIR {0}, but this is MLIR {1}; rebuild it",
          version, graftGetMlirMajorVersion());
  }
  return nullptr;
}

static Error load(StringRef path, DialectRegistry &registry) {
  if (Error error = checkCompatible(registry))
    return error;
  if (getLibraryOf(&checkFile) ==
      getLibraryOf(&mlir::registerMLIRContextCLOptions))
    return staticHost();
  if (path.contains('\0'))
    return invalidArgument("its path holds a NUL");
  if (Error error = checkFile(path))
    return error;

  // Without a slash, dlopen would search other folders.
  std::string name = ((path.contains('/') ? "" : "./") + path).str();
  void *library = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  if (!library)
    return invalidArgument("{0}", dlerror());
  if (void *getInfo = dlsym(library, "graftGetPluginInfo")) {
    void *theirs = dlsym(library, "graftPluginEnter");
    if (theirs && getLibraryOf(theirs) != getLibraryOf(&checkFile))
      return staticHost();
    return enterPlugin(
        reinterpret_cast<const GraftPluginInfo *(*)()>(getInfo)(), &registry);
  }
  void *getInfo = dlsym(library, "mlirGetDialectPluginInfo");
  if (!getInfo)
    return invalidArgument("it is no plugin: it exports neither "
                           "graftGetPluginInfo nor mlirGetDialectPluginInfo");
  DialectPluginLibraryInfo info =
      reinterpret_cast<DialectPluginLibraryInfo (*)()>(getInfo)();
  if (info.apiVersion != MLIR_PLUGIN_API_VERSION ||
      !info.registerDialectRegistryCallbacks)
    return makeError(GraftErrorIncompatibleLibrary,
                     "it has version {0} of MLIR's plugin API, and not {1}",
                     info.apiVersion, MLIR_PLUGIN_API_VERSION);
  // It may register passes too.
  writePassRegistry([&] { info.registerDialectRegistryCallbacks(&registry); });
  return nullptr;
}

GraftError graftPluginLoad(MlirStringRef path, MlirDialectRegistry registry) {
  GRAFT_REQUIRE(registry.ptr);
  return release(Draft::inContext("cannot load '" + toStringRef(path) + "'",
                                  load(toStringRef(path), *unwrap(registry))));
}
