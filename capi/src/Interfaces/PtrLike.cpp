// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/PtrLike.h"
#include "Definition/KindDefinition.h"
#include "Registration/Interface.h"
#include "Runtime/DiagnosticCapture.h"
#include "Support/Lists.h"
#include "mlir/Dialect/Ptr/IR/PtrTypes.h"

using namespace graft;

namespace {
constexpr Interface ptrLike = {"PtrLikeTypeInterface",
                               PtrLikeTypeInterface::getInterfaceID, nullptr,
                               GraftSubjectType};

struct Pointer {
  MlirAttribute memorySpace = {nullptr};
  MlirType element = {nullptr};
  bool hasMetadata = true;
};

struct PointerModel : PtrLikeTypeInterface::FallbackModel<PointerModel> {
  Pointer describe(Type type) const {
    Pointer given;
    Error error =
        adopt(model->describe(model->userData, wrap(type), &given.memorySpace,
                              &given.element, &given.hasMetadata));
    if (!error && given.memorySpace.ptr)
      error = checkAnswer(unwrap(given.memorySpace), type.getContext());
    if (!error && given.element.ptr)
      error = checkAnswer(unwrap(given.element), type.getContext());
    return succeeded(check(getSite(type), "describe", std::move(error)))
               ? given
               : Pointer();
  }

  Attribute getMemorySpace(Type type) const {
    return unwrap(describe(type).memorySpace);
  }
  Type getElementType(Type type) const {
    return unwrap(describe(type).element);
  }
  bool hasPtrMetadata(Type type) const { return describe(type).hasMetadata; }

  FailureOr<PtrLikeTypeInterface>
  clonePtrWith(Type type, Attribute memorySpace,
               std::optional<Type> wanted) const {
    Type own = getElementType(type);
    Type element = wanted.value_or(own);
    if (element == own && memorySpace == getMemorySpace(type))
      return cast<PtrLikeTypeInterface>(type);
    MlirType given = {nullptr};
    if (!model->clone || (wanted && !own) ||
        failed(GRAFT_CALL(getSite(type), model, clone, wrap(type),
                          wrap(memorySpace), wrap(element), &given)) ||
        !given.ptr)
      return failure();
    auto clone = dyn_cast<PtrLikeTypeInterface>(unwrap(given));
    if (clone && clone.getContext() == type.getContext() &&
        clone.getMemorySpace() == memorySpace &&
        clone.getElementType() == element)
      return clone;
    return reportFailure(
        getSite(type), "clone",
        wrongAnswer("'{0}' has another memory space or element",
                    unwrap(given)));
  }

  const GraftPtrLikeModel *model = nullptr;
};
} // namespace

GraftInterface graftInterfaceGetPtrLike() { return ptrLike.toHandle(); }

void graftKindDefinitionAddPtrLike(GraftKindDefinition kind,
                                   const GraftPtrLikeModel *model) {
  addKindModel<PointerModel>(
      kind, ptrLike, model, [](const KindDefinition &, const auto &given) {
        return requireCallback(given.describe, "'describe'");
      });
}

GraftError graftTypeDescribePointer(MlirType type, MlirAttribute *memorySpace,
                                    MlirType *element, bool *hasMetadata) {
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(memorySpace);
  GRAFT_REQUIRE(element);
  GRAFT_REQUIRE(hasMetadata);
  *memorySpace = {nullptr};
  *element = {nullptr};
  *hasMetadata = true;
  return queryKind<PtrLikeTypeInterface>(
      unwrap(type), ptrLike, [&](auto iface) -> Error {
        *memorySpace = wrap(iface.getMemorySpace());
        *element = wrap(iface.getElementType());
        *hasMetadata = iface.hasPtrMetadata();
        return nullptr;
      });
}

/// MLIR's own types make whatever they are asked for.
static bool canBeIn(Type type, Attribute memorySpace) {
  if (auto memref = dyn_cast<BaseMemRefType>(type)) {
    DiagnosticCapture capture(type.getContext());
    return succeeded(UnrankedMemRefType::verify(
        [&] { return emitError(UnknownLoc::get(type.getContext())); },
        memref.getElementType(), memorySpace));
  }
  return !isa<ptr::PtrType>(type) ||
         isa_and_present<ptr::MemorySpaceAttrInterface>(memorySpace);
}

GraftError graftTypeGetWithMemorySpace(MlirType type, MlirAttribute memorySpace,
                                       MlirType *result) {
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(result);
  *result = {nullptr};
  Attribute space = unwrap(memorySpace);
  return queryKind<PtrLikeTypeInterface>(
      unwrap(type), ptrLike, [&](auto iface) -> Error {
        if (space && space.getContext() != iface.getContext())
          return invalidArgument("the memory space belongs to another context");
        if (canBeIn(iface, space))
          *result = wrap(
              Type(iface.clonePtrWith(space, std::nullopt).value_or(nullptr)));
        return nullptr;
      });
}
