// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/TensorLike.h"
#include "Definition/DialectDefinition.h"
#include "Interfaces/TensorLike.h"
#include "Registration/Interface.h"
#include "Runtime/LastAnswers.h"
#include "Support/Lists.h"

using namespace graft;
using namespace mlir::bufferization;

using Emit = function_ref<InFlightDiagnostic()>;

namespace {
constexpr Interface tensorLike = {"TensorLikeType",
                                  TensorLikeType::getInterfaceID, nullptr,
                                  GraftSubjectType};
constexpr Interface bufferLike = {"BufferLikeType",
                                  BufferLikeType::getInterfaceID, nullptr,
                                  GraftSubjectType};

struct BufferModel : BufferLikeType::FallbackModel<BufferModel> {};

struct TensorModel : TensorLikeType::FallbackModel<TensorModel> {
  /// Null if there is none.
  BufferLikeType ask(Type type) const {
    MlirType given = {nullptr};
    Error error =
        adopt(model->getBufferType(model->userData, wrap(type), &given));
    if (!error && given.ptr)
      error = checkAnswer(unwrap(given), type.getContext());
    if (!error && given.ptr && !isa<BufferLikeType>(unwrap(given)))
      error = wrongAnswer("'{0}' is not BufferLike", unwrap(given));
    return succeeded(check(getSite(type), "getBufferType", std::move(error)))
               ? cast_if_present<BufferLikeType>(unwrap(given))
               : nullptr;
  }

  FailureOr<BufferLikeType>
  getBufferType(Type type, const BufferizationOptions &, Emit emit) const {
    // In a function's signature MLIR takes no refusal.
    if (Type buffer =
            LastAnswers::settle<TensorLikeType>(type, {ask(type)}).type)
      return cast<BufferLikeType>(buffer);
    return emit() << type << " has no buffer type";
  }

  LogicalResult verifyCompatibleBufferType(Type type, BufferLikeType buffer,
                                           Emit emit) const {
    bool compatible = buffer == ask(type);
    if (!compatible && model->isCompatibleBuffer &&
        failed(GRAFT_CALL(getSite(type), model, isCompatibleBuffer, wrap(type),
                          wrap(Type(buffer)), &compatible)))
      return failure();
    if (compatible)
      return success();
    return emit() << buffer << " is no buffer for " << type;
  }

  const GraftTensorLikeModel *model = nullptr;
};
} // namespace

/// An error that nobody hears of. To capture all diagnostics would hide that of
/// a failed callback too.
static InFlightDiagnostic emitNowhere(MLIRContext *context) {
  InFlightDiagnostic diagnostic = emitError(UnknownLoc::get(context));
  diagnostic.abandon();
  return diagnostic;
}

Error graft::checkCustomBuffer(Type buffer, Type tensor) {
  MLIRContext *context = tensor.getContext();
  auto given = dyn_cast<BufferLikeType>(buffer);
  if (given &&
      succeeded(cast<TensorLikeType>(tensor).verifyCompatibleBufferType(
          given, [&] { return emitNowhere(context); })))
    return nullptr;
  return wrongAnswer("'{0}' is no buffer for '{1}'", buffer, tensor);
}

GraftInterface graftInterfaceGetTensorLike() { return tensorLike.toHandle(); }

GraftInterface graftInterfaceGetBufferLike() { return bufferLike.toHandle(); }

void graftKindDefinitionAddTensorLike(GraftKindDefinition kind,
                                      const GraftTensorLikeModel *model) {
  addKindModel<TensorModel>(
      kind, tensorLike, model,
      [](const KindDefinition &self, const auto &given) {
        // Only that dialect makes memrefs BufferLike.
        static_cast<DialectDraft *>(self.draft)
            ->definition.dependencies.emplace_back("bufferization");
        return requireCallback(given.getBufferType, "'getBufferType'");
      });
}

void graftKindDefinitionAddBufferLike(GraftKindDefinition kind) {
  declare(kind, [](KindDefinition &self) {
    return addKindModel<BufferModel>(self, bufferLike, [](BufferModel &) {});
  });
}

GraftError graftTypeGetBufferType(MlirType type, MlirType *buffer) {
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(buffer);
  *buffer = {nullptr};
  return queryKind<TensorLikeType>(
      unwrap(type), tensorLike, [&](auto iface) -> Error {
        MLIRContext *context = iface.getContext();
        // MLIR would make a memref of any element.
        if (auto tensor = dyn_cast<TensorType>(unwrap(type));
            tensor &&
            !BaseMemRefType::isValidElementType(tensor.getElementType()))
          return nullptr;
        auto emit = [&] { return emitNowhere(context); };
        *buffer = wrap(Type(iface.getBufferType(BufferizationOptions(), emit)
                                .value_or(nullptr)));
        return nullptr;
      });
}
