// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// LLVM has no switch for its signal handlers, and to put the host's back
// afterwards leaves a moment in which other threads meet LLVM's. So its calls
// of `sigaction` are sent elsewhere, through its table of imported functions.

#include "mlir-graft/Signals.h"
#include "Support/Error.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Signals.h"

#include <csignal>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace graft;

static int onlyReadAction(int number, const struct sigaction *action,
                          struct sigaction *previous) {
  // LLVM sets an alarm for a child process, which must not end this one.
  return sigaction(number, number == SIGALRM ? action : nullptr, previous);
}

namespace {
/// A shared library, or the program, as it is loaded.
class LoadedObject {
public:
  /// The one that has `address`.
  static LoadedObject around(const void *address) {
    std::pair<const void *, LoadedObject> search = {address, {}};
    dl_iterate_phdr(
        [](dl_phdr_info *info, size_t, void *data) {
          auto &[wanted, object] = *static_cast<decltype(search) *>(data);
          object.base = info->dlpi_addr;
          object.segments = ArrayRef(info->dlpi_phdr, info->dlpi_phnum);
          return object.has(PT_LOAD, wanted) ? 1 : 0;
        },
        &search);
    return search.second;
  }

  bool has(ElfW(Word) type, const void *address) const {
    return llvm::any_of(segments, [&](const ElfW(Phdr) & segment) {
      return segment.p_type == type &&
             reinterpret_cast<uintptr_t>(address) - (base + segment.p_vaddr) <
                 segment.p_memsz;
    });
  }

  /// The words that hold the address of an imported function.
  SmallVector<void **> findImports(StringRef name) const {
    const auto *symbols = at<const ElfW(Sym)>(getEntry(DT_SYMTAB));
    const auto *names = at<const char>(getEntry(DT_STRTAB));
    SmallVector<void **> imports;
    for (auto [table, size] :
         {std::pair(DT_JMPREL, DT_PLTRELSZ), std::pair(DT_RELA, DT_RELASZ)})
      for (const ElfW(Rela) &relocation :
           ArrayRef(at<const ElfW(Rela)>(getEntry(table)),
                    getEntry(size) / sizeof(ElfW(Rela))))
        if (names + symbols[ELF64_R_SYM(relocation.r_info)].st_name == name)
          imports.push_back(at<void *>(base + relocation.r_offset));
    return imports;
  }

  template <typename T>
  static T *at(uintptr_t address) {
    return llvm::bit_cast<T *>(address);
  }

private:
  /// glibc has added `base` to those that are addresses.
  uintptr_t getEntry(ElfW(Sxword) tag) const {
    for (const ElfW(Phdr) &segment : segments)
      if (segment.p_type == PT_DYNAMIC)
        for (const auto *entry = at<const ElfW(Dyn)>(base + segment.p_vaddr);
             entry->d_tag != DT_NULL; ++entry)
          if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
  }

  uintptr_t base = 0;
  ArrayRef<ElfW(Phdr)> segments;
};
} // namespace

static Error redirectSigaction() {
  LoadedObject library = LoadedObject::around(
      reinterpret_cast<const void *>(&llvm::sys::RunSignalHandlers));
  auto *replacement = reinterpret_cast<void *>(&onlyReadAction);
  // One table would serve the host's calls too.
  SmallVector<void **> imports;
  if (!library.has(PT_LOAD, replacement))
    imports = library.findImports("sigaction");
  if (imports.empty())
    return makeError(GraftErrorUnsupported,
                     "LLVM can be kept from handling signals only if it is a "
                     "shared library of its own");

  auto pageSize = static_cast<size_t>(getpagesize());
  for (void **import : imports) {
    char *page = LoadedObject::at<char>(
        llvm::alignDown(reinterpret_cast<uintptr_t>(import), pageSize));
    // The dynamic linker protects only whole pages.
    bool isProtected = library.has(PT_GNU_RELRO, page + pageSize - 1);
    if (isProtected && mprotect(page, pageSize, PROT_READ | PROT_WRITE) != 0)
      return makeError(GraftErrorUnsupported,
                       "cannot keep LLVM from handling signals: {0}",
                       llvm::sys::StrError());
    __atomic_store_n(import, replacement, __ATOMIC_RELEASE);
    if (isProtected)
      mprotect(page, pageSize, PROT_READ);
  }
  return nullptr;
}

GraftError graftKeepSignalHandlers() {
  static const Error &outcome = *new Error(redirectSigaction());
  return release(copyError(outcome));
}
