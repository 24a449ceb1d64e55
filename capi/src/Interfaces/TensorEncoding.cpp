// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/TensorEncoding.h"
#include "Definition/KindDefinition.h"
#include "Registration/Interface.h"
#include "Runtime/DiagnosticCapture.h"
#include "Runtime/Verdict.h"
#include "Support/Lists.h"
#include "mlir/IR/TensorEncoding.h"

using namespace graft;

namespace {
constexpr Interface tensorEncoding = {"VerifiableTensorEncoding",
                                      VerifiableTensorEncoding::getInterfaceID,
                                      nullptr, GraftSubjectAttribute};

struct EncodingModel : VerifiableTensorEncoding::FallbackModel<EncodingModel> {
  LogicalResult verifyEncoding(Attribute encoding, ArrayRef<int64_t> shape,
                               Type element,
                               function_ref<InFlightDiagnostic()> emit) const {
    IndexList sizes(shape);
    return judgeQuietly(
        getSite(encoding), "verify", [&](const Twine &why) { emit() << why; },
        [&](GraftVerdict verdict) {
          return model->verify(model->userData, wrap(encoding), wrap(&sizes),
                               wrap(element), verdict);
        });
  }

  const GraftTensorEncodingModel *model = nullptr;
};
} // namespace

GraftInterface graftInterfaceGetTensorEncoding() {
  return tensorEncoding.toHandle();
}

void graftKindDefinitionAddTensorEncoding(
    GraftKindDefinition kind, const GraftTensorEncodingModel *model) {
  addKindModel<EncodingModel>(kind, tensorEncoding, model,
                              [](const KindDefinition &, const auto &given) {
                                return requireCallback(given.verify,
                                                       "'verify'");
                              });
}

GraftError graftAttributeVerifyEncoding(MlirAttribute encoding,
                                        MlirType tensor) {
  GRAFT_REQUIRE(encoding.ptr);
  GRAFT_REQUIRE(tensor.ptr);
  MLIRContext *context = unwrap(encoding).getContext();
  auto ranked = dyn_cast<RankedTensorType>(unwrap(tensor));
  if (!ranked || ranked.getContext() != context)
    return release(invalidArgument(
        "'{0}' is no ranked tensor type of the encoding's context",
        unwrap(tensor)));
  return queryKind<VerifiableTensorEncoding>(
      unwrap(encoding), tensorEncoding, [&](auto iface) -> Error {
        DiagnosticCapture capture(context);
        if (succeeded(iface.verifyEncoding(
                ranked.getShape(), ranked.getElementType(),
                [&] { return emitError(UnknownLoc::get(context)); })))
          return nullptr;
        return makeError(GraftErrorInvalidIR, "{0}", capture.getMessage());
      });
}
