// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Text.h"
#include "Runtime/Failure.h"
#include "Support/TextSize.h"
#include "mlir/IR/AsmState.h"

using namespace graft;

/// A printer's state lists the dialects of its context, which another thread
/// may be adding to. Without an op it needs none of them.
static MLIRContext *getStandIn() {
  static auto *context = new MLIRContext(MLIRContext::Threading::DISABLED);
  return context;
}

template <typename T>
static GraftError print(T subject, bool isBrief, MlirStringCallback callback,
                        void *userData) {
  constexpr size_t briefLength = 256;
  constexpr uint64_t maxBriefParts = uint64_t{1} << 20;
  constexpr size_t stackForLevel = 2048;
  TextSize size = TextSizeMeter().measure(subject);
  std::string text;
  Error error;
  auto write = [&] {
    OpPrintingFlags flags;
    if (isBrief)
      flags.elideLargeElementsAttrs(briefLength);
    AsmState state(getStandIn(), flags);
    llvm::raw_string_ostream stream(text);
    FailureScope scope(subject.getContext());
    subject.print(stream, state);
    error = adopt(scope.take());
  };
  if (isBrief && size.parts > maxBriefParts)
    text =
        llvm::formatv("<{0} of over a million parts>", getSite(subject).name);
  else
    runWithStack(size.depth * stackForLevel, write);
  if (error)
    return release(std::move(error));
  if (isBrief)
    abbreviate(text, briefLength);
  callback(wrap(StringRef(text)), userData);
  return graftSuccess();
}

GraftError graftTypePrint(MlirType type, MlirStringCallback callback,
                          void *userData) {
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(callback);
  return print(unwrap(type), /*isBrief=*/false, callback, userData);
}

GraftError graftAttributePrint(MlirAttribute attribute,
                               MlirStringCallback callback, void *userData) {
  GRAFT_REQUIRE(attribute.ptr);
  GRAFT_REQUIRE(callback);
  return print(unwrap(attribute), /*isBrief=*/false, callback, userData);
}

GraftError graftTypePrintBriefly(MlirType type, MlirStringCallback callback,
                                 void *userData) {
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(callback);
  return print(unwrap(type), /*isBrief=*/true, callback, userData);
}

GraftError graftAttributePrintBriefly(MlirAttribute attribute,
                                      MlirStringCallback callback,
                                      void *userData) {
  GRAFT_REQUIRE(attribute.ptr);
  GRAFT_REQUIRE(callback);
  return print(unwrap(attribute), /*isBrief=*/true, callback, userData);
}
