// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Usage: bench-import JSON
// Prints the nanoseconds that it takes to read TableGen's JSON, to import its
// dialects and to load them, and the bytes by which that raises the peak
// memory.

#include "mlir-graft/Graft.h"

#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

static long long now(void) {
  struct timespec time;
  timespec_get(&time, TIME_UTC);
  return (time.tv_sec * 1000000000LL) + time.tv_nsec;
}

static long long getPeak(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss * 1024LL;
}

static GraftError load(const char *path, GraftTableGen tablegen,
                       MlirContext context) {
  intptr_t count = 0;
  GraftError error =
      graftTableGenAddFile(tablegen, mlirStringRefCreateFromCString(path));
  if (graftErrorIsNull(error))
    error = graftTableGenCountDialects(tablegen, &count);
  if (!graftErrorIsNull(error))
    return error;
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  error = graftTableGenRegister(tablegen, registry);
  mlirContextAppendDialectRegistry(context, registry);
  mlirDialectRegistryDestroy(registry);
  for (intptr_t index = 0; index < count; ++index)
    mlirContextGetOrLoadDialect(context,
                                graftTableGenGetDialectName(tablegen, index));
  return graftErrorIsNull(error) ? graftContextTakeFailure(context) : error;
}

int main(int argc, char **argv) {
  if (argc != 2)
    return 2;
  MlirContext context = mlirContextCreateWithThreading(false);
  GraftTableGen tablegen = graftTableGenCreate();
  long long peak = getPeak();
  long long start = now();
  GraftError error = load(argv[1], tablegen, context);
  printf("%lld %lld\n", now() - start, getPeak() - peak);
  int code = graftErrorGetCode(error);
  graftErrorDestroy(error);
  graftTableGenDestroy(tablegen);
  mlirContextDestroy(context);
  return code;
}
