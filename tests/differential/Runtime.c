// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What programs call under mlir-runner. Each runs in a process of its own, and
// prints one line, in which any misuse of memory shows.

#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier)

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("default")))

enum { MaxPrints = 500, PageSize = 4096, MaxPages = 1 << 18, Junk = 0x5a };

static char *heap;
static size_t numPages;

static _Noreturn void finish(const char *how) {
  fputs(how, stdout);
  fflush(stdout);
  _exit(0);
}

/// Overwrites what functions that have returned left on the stack.
static __attribute__((noinline)) void spoilStack(void) {
  volatile char junk[2048];
  for (size_t index = 0; index < sizeof junk; ++index)
    junk[index] = Junk;
}

/// `vector.print` calls these two.
EXPORT void printI64(int64_t number) {
  static int numPrints;
  if (++numPrints > MaxPrints)
    finish("and so on");
  printf("%" PRId64, number);
  spoilStack();
}

EXPORT void printNewline(void) { putchar(' '); }

EXPORT void exitProgram(int32_t code) {
  printf("exit %" PRId32, code);
  finish("");
}

/// Each buffer has a page that is never used again, so a late access faults.
// NOLINTNEXTLINE(bugprone-reserved-identifier): MLIR chooses the name.
EXPORT void *_mlir_memref_to_llvm_alloc(size_t size) {
  char *page = heap + numPages++ * PageSize;
  if (size > PageSize || numPages > MaxPages ||
      mprotect(page, PageSize, PROT_READ | PROT_WRITE) != 0)
    finish("FAULT: out of memory");
  return memset(page, Junk, size);
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): MLIR chooses the name.
EXPORT void _mlir_memref_to_llvm_free(void *buffer) {
  if ((uintptr_t)buffer - (uintptr_t)heap >= numPages * PageSize)
    finish("FAULT: frees what is not on the heap");
  // This faults if it is free already.
  *(volatile char *)buffer = Junk;
  mprotect(buffer, PageSize, PROT_NONE);
}

/// The descriptor of a memref of rank 1.
typedef struct Strip {
  char *allocated, *aligned;
  int64_t offset, size, stride;
} Strip;

typedef struct Unranked {
  int64_t rank;
  const Strip *strip;
} Unranked;

/// `memref.copy` calls this for a layout that may have gaps.
EXPORT void memrefCopy(int64_t width, const Unranked *source,
                       const Unranked *target) {
  if (source->rank != 1)
    finish("FAULT: copies a rank other than 1");
  const Strip *from = source->strip, *to = target->strip;
  for (int64_t index = 0; index < from->size; ++index)
    memmove(to->aligned + (to->offset + index * to->stride) * width,
            from->aligned + (from->offset + index * from->stride) * width,
            width);
}

static _Noreturn void enter(void (*entry)(int32_t, int32_t)) {
  // LLVM's handlers would take long to print a stack trace.
  for (int number = 1; number < NSIG; ++number)
    signal(number, SIG_DFL);
  setrlimit(RLIMIT_CPU, &(struct rlimit){1, 2});
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  heap = mmap(NULL, (size_t)MaxPages * PageSize, PROT_NONE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (heap == MAP_FAILED)
    finish("FAULT: no heap");
  // Two numbers that no pass can know.
  entry(6, -3);
  finish("returns");
}

EXPORT void runProgram(void (*entry)(int32_t, int32_t)) {
  pid_t child = fork();
  if (child == 0)
    enter(entry);
  int status;
  if (child < 0 || waitpid(child, &status, 0) < 0) {
    perror("cannot run a program");
    exit(1);
  }
  if (WIFSIGNALED(status))
    printf("FAULT: %s", strsignal(WTERMSIG(status)));
  putchar('\n');
  fflush(stdout);
}
