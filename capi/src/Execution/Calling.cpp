// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Calls into compiled code, and out of it.

#include "Execution/Calling.h"
#include "Definition/Draft.h"
#include "llvm/Support/SaveAndRestore.h"

#include <csetjmp>

using namespace graft;

namespace {
/// Where compiled code goes when it is abandoned. It has no way to unwind, and
/// the jump passes over none but its own frames.
struct Frame {
  jmp_buf landing;
};
} // namespace

static thread_local Frame *innermostFrame = nullptr;
/// The error of the jump that is under way.
static thread_local GraftError pendingError = {nullptr};

[[noreturn]] static void abandon(GraftError error) {
  if (!innermostFrame)
    llvm::report_fatal_error(adopt(error)->message.c_str(),
                             /*gen_crash_diag=*/false);
  pendingError = error;
  _longjmp(innermostFrame->landing, 1);
}

void graft::runOutsideCalls(function_ref<void()> run) {
  llvm::SaveAndRestore<Frame *> outside(innermostFrame, nullptr);
  run();
}

static GraftError describeTrap(const char *message) {
  return release(message ? makeError(GraftErrorTrap, "assertion failed: {0}",
                                     StringRef(message).trim())
                         : makeError(GraftErrorTrap, "the code has aborted"));
}

void graft::trap(const char *message) { abandon(describeTrap(message)); }

static GraftError askHost(const HostFunction &host,
                          const int64_t *argumentWords, int64_t *resultWords) {
  NativeValues arguments;
  NativeValues results;
  readWords(host.signature.arguments, argumentWords, /*takesOver=*/false,
            arguments);
  Error error = adopt(
      host.model->call(host.model->userData, wrap(&arguments), wrap(&results)));
  if (!error)
    error = checkNativeValues(results, host.signature.results, "result");
  if (error) {
    error->code = GraftErrorCallbackFailed;
    return release(Draft::inContext("host function '" + host.name + "' failed",
                                    std::move(error)));
  }
  for (const NativeValue &result : results.values)
    *resultWords++ = result.word;
  return graftSuccess();
}

void graft::callHostFunction(const void *data, const int64_t *arguments,
                             int64_t *results) {
  GraftError error =
      askHost(*static_cast<const HostFunction *>(data), arguments, results);
  if (error.ptr)
    abandon(error);
}

/// UBSan would look for a signature before the code, where no page may be.
#ifdef __clang__
__attribute__((no_sanitize("function")))
#endif
static void callEntry(Entry entry, const int64_t *arguments, int64_t *results) {
  entry(arguments, results);
}

static GraftError enterWithFrame(Entry entry, const int64_t *arguments,
                                 int64_t *results) {
  Frame frame;
  llvm::SaveAndRestore inner(innermostFrame, &frame);
  if (_setjmp(frame.landing) != 0)
    return std::exchange(pendingError, graftSuccess());
  callEntry(entry, arguments, results);
  return graftSuccess();
}

static GraftError enter(const JitFunction &function, const int64_t *arguments,
                        int64_t *results) {
  if (function.mayCallHost || function.mayTrap)
    return enterWithFrame(function.entry, arguments, results);
  callEntry(function.entry, arguments, results);
  return graftSuccess();
}

static GraftError refuse(const JitFunction &function, Error error) {
  return release(Draft::inContext("cannot call '" + function.name +
                                      function.signature.text + "'",
                                  std::move(error)));
}

GraftError graftJitFunctionCall(GraftJitFunction function,
                                GraftNativeValues arguments,
                                GraftNativeValues results) {
  GRAFT_REQUIRE(function.ptr);
  GRAFT_REQUIRE(arguments.ptr);
  GRAFT_REQUIRE(results.ptr);
  const JitFunction &self = *unwrap(function);
  if (arguments.ptr == results.ptr)
    return refuse(self,
                  invalidArgument("the results need a list of their own"));
  unwrap(results)->clear();
  const NativeValues &given = *unwrap(arguments);
  if (Error error =
          checkNativeValues(given, self.signature.arguments, "argument"))
    return refuse(self, std::move(error));
  Words inputs;
  for (auto [type, value] : llvm::zip(self.signature.arguments, given.values))
    inputs.append(type, value);
  SmallVector<int64_t, 8> outputs(self.numResultWords);
  GraftError error = enter(self, inputs.words.data(), outputs.data());
  if (!error.ptr)
    readWords(self.signature.results, outputs.data(), /*takesOver=*/true,
              *unwrap(results));
  return error;
}

GraftError graftJitFunctionCallScalars(GraftJitFunction function,
                                       intptr_t numArguments,
                                       const int64_t *arguments,
                                       intptr_t numResults, int64_t *results) {
  GRAFT_REQUIRE(function.ptr);
  GRAFT_REQUIRE(arguments || numArguments == 0);
  GRAFT_REQUIRE(results || numResults == 0);
  const JitFunction &self = *unwrap(function);
  if (LLVM_UNLIKELY(!self.signature.hasOnlyScalars ||
                    static_cast<size_t>(numArguments) !=
                        self.signature.arguments.size() ||
                    static_cast<size_t>(numResults) !=
                        self.signature.results.size()))
    return refuse(self,
                  invalidArgument("it does not take {0} scalars, and give {1}",
                                  numArguments, numResults));
  return enter(self, arguments, results);
}

void graftJitFunctionDestroy(GraftJitFunction function) {
  delete unwrap(function);
}

MlirStringRef graftJitFunctionGetSignature(GraftJitFunction function) {
  return wrap(function.ptr ? StringRef(unwrap(function)->signature.text) : "");
}

static GraftError describe(ArrayRef<NativeType> types, StringRef noun,
                           intptr_t index, GraftScalar &kind, intptr_t &rank) {
  if (!isIndexInto(index, types.size()))
    return release(
        invalidArgument("the function has no {0} #{1}", noun, index));
  kind = types[index].kind;
  rank = types[index].rank;
  return graftSuccess();
}

intptr_t graftJitFunctionGetNumArguments(GraftJitFunction function) {
  return function.ptr ? static_cast<intptr_t>(
                            unwrap(function)->signature.arguments.size())
                      : 0;
}

GraftError graftJitFunctionDescribeArgument(GraftJitFunction function,
                                            intptr_t index, GraftScalar *kind,
                                            intptr_t *rank) {
  GRAFT_REQUIRE(function.ptr);
  GRAFT_REQUIRE(kind);
  GRAFT_REQUIRE(rank);
  return describe(unwrap(function)->signature.arguments, "argument", index,
                  *kind, *rank);
}

intptr_t graftJitFunctionGetNumResults(GraftJitFunction function) {
  return function.ptr
             ? static_cast<intptr_t>(unwrap(function)->signature.results.size())
             : 0;
}

GraftError graftJitFunctionDescribeResult(GraftJitFunction function,
                                          intptr_t index, GraftScalar *kind,
                                          intptr_t *rank) {
  GRAFT_REQUIRE(function.ptr);
  GRAFT_REQUIRE(kind);
  GRAFT_REQUIRE(rank);
  return describe(unwrap(function)->signature.results, "result", index, *kind,
                  *rank);
}

int64_t graftJitFunctionGetStaticSize(GraftJitFunction function, intptr_t index,
                                      intptr_t dimension) {
  const JitFunction *self = unwrap(function);
  if (!self || !isIndexInto(index, self->signature.arguments.size()))
    return -1;
  ArrayRef<int64_t> sizes = self->signature.arguments[index].sizes;
  return isIndexInto(dimension, sizes.size()) &&
                 ShapedType::isStatic(sizes[dimension])
             ? sizes[dimension]
             : -1;
}

bool graftJitFunctionMayCallHost(GraftJitFunction function) {
  return function.ptr && unwrap(function)->mayCallHost;
}
