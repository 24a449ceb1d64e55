// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Verdict.h"

using namespace graft;

void Verdict::reject(std::optional<Location> location, StringRef message) {
  if (location && location->getContext() != getLoc().getContext())
    mistake.record(wrongAnswer("its location belongs to another context"));
  rejections.push_back({location, message.str(), {}});
}

void Verdict::addNote(MlirLocation location, StringRef message) {
  if (rejections.empty())
    return mistake.record(wrongAnswer("it added a note without rejecting"));
  if (location.ptr && unwrap(location).getContext() != getLoc().getContext())
    return mistake.record(
        wrongAnswer("a note's location belongs to another context"));
  Rejection &last = rejections.back();
  last.notes.emplace_back(
      toLocation(location, last.location.value_or(getLoc())), message.str());
}

SmallVector<Diagnostic> Verdict::getDiagnostics() const {
  SmallVector<Diagnostic> diagnostics;
  for (const Rejection &rejection : rejections) {
    Diagnostic &diagnostic = diagnostics.emplace_back(
        rejection.location.value_or(getLoc()), DiagnosticSeverity::Error);
    diagnostic << Twine(rejection.location ? "" : site.describe() + " ") +
                      rejection.message;
    for (const auto &[location, message] : rejection.notes)
      diagnostic.attachNote(location) << Twine(message);
  }
  return diagnostics;
}

LogicalResult graft::judgeQuietly(const CallbackSite &site, StringRef callback,
                                  function_ref<void(const Twine &)> reject,
                                  function_ref<GraftError(GraftVerdict)> call) {
  Verdict verdict(site);
  LogicalResult outcome =
      verdict.conclude(callback, call(wrap(&verdict)), /*silent=*/true);
  if (verdict.isRejected())
    reject(verdict.summarize());
  return outcome;
}

std::string Verdict::summarize() const {
  SmallVector<std::string> parts;
  for (const Rejection &rejection : rejections) {
    parts.push_back(rejection.location
                        ? rejection.message
                        : site.describe() + " " + rejection.message);
    llvm::append_range(parts, llvm::make_second_range(rejection.notes));
  }
  return llvm::join(parts, "; ");
}

LogicalResult Verdict::checkCallback(StringRef callback, GraftError outcome) {
  Error error = adopt(outcome);
  return check(site, callback,
               error ? std::move(error) : std::move(mistake.error));
}

LogicalResult Verdict::conclude(StringRef callback, GraftError outcome,
                                bool silent) {
  if (failed(checkCallback(callback, outcome)))
    return failure();
  if (silent)
    return failure(isRejected());

  for (const Rejection &rejection : rejections) {
    InFlightDiagnostic diagnostic =
        rejection.location ? emitError(*rejection.location)
        : site.op          ? site.op->emitOpError()
                           : emitError(getLoc()) << site.describe() << " ";
    diagnostic << rejection.message;
    for (const auto &[location, message] : rejection.notes)
      diagnostic.attachNote(location) << message;
  }
  return failure(isRejected());
}

void graftVerdictReject(GraftVerdict verdict, MlirStringRef message) {
  if (Verdict *self = unwrap(verdict))
    self->reject(std::nullopt, toStringRef(message));
}

void graftVerdictRejectAt(GraftVerdict verdict, MlirLocation location,
                          MlirStringRef message) {
  if (Verdict *self = unwrap(verdict))
    self->reject(toLocation(location, self->getLoc()), toStringRef(message));
}

void graftVerdictAddNote(GraftVerdict verdict, MlirLocation location,
                         MlirStringRef message) {
  if (Verdict *self = unwrap(verdict))
    self->addNote(location, toStringRef(message));
}

void graftVerdictMakeSilenceable(GraftVerdict verdict) {
  if (Verdict *self = unwrap(verdict))
    self->isSilenceable = true;
}

GraftError graftEmitWarning(MlirLocation location, MlirStringRef message) {
  GRAFT_REQUIRE(location.ptr);
  emitWarning(unwrap(location), toStringRef(message).str());
  return graftSuccess();
}

GraftError graftEmitRemark(MlirLocation location, MlirStringRef message) {
  GRAFT_REQUIRE(location.ptr);
  emitRemark(unwrap(location), toStringRef(message).str());
  return graftSuccess();
}
