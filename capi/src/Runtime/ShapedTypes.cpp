// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/DiagnosticCapture.h"
#include "Runtime/Failure.h"
#include "Runtime/OwnKinds.h"
#include "mlir-graft/Shaped.h"

#include "mlir/IR/BuiltinTypes.h"

using namespace graft;

static bool canHold(Type shaped, Type element) {
  if (isa<RankedTensorType, UnrankedTensorType>(shaped))
    return TensorType::isValidElementType(element);
  if (isa<MemRefType, UnrankedMemRefType>(shaped))
    return BaseMemRefType::isValidElementType(element);
  return isa<VectorType>(shaped) && VectorType::isValidElementType(element);
}

GraftError graftShapedTypeGetWithElementType(MlirType shaped, MlirType element,
                                             MlirType *result) {
  GRAFT_REQUIRE(shaped.ptr);
  GRAFT_REQUIRE(element.ptr);
  GRAFT_REQUIRE(result);
  *result = {nullptr};
  Type type = unwrap(shaped);
  Type held = unwrap(element);
  if (type.getContext() != held.getContext())
    return release(invalidArgument("the types belong to two contexts"));
  FailureScope scope(type.getContext());
  // Ours report what they cannot hold.
  if (isa<ShapedType>(type) && isOwnKind(type)) {
    DiagnosticCapture capture(type.getContext());
    Type clone = cast<ShapedType>(type).clone(held);
    *result = wrap(scope.hasFailed() ? Type() : clone);
    return scope.take();
  }
  auto tensor = dyn_cast<RankedTensorType>(type);
  // An encoding has rules of its own.
  bool isRefused = !canHold(type, held);
  if (!isRefused && tensor && tensor.getEncoding()) {
    DiagnosticCapture capture(type.getContext());
    isRefused = failed(RankedTensorType::verify(
        [&] { return emitError(UnknownLoc::get(type.getContext())); },
        tensor.getShape(), held, tensor.getEncoding()));
  }
  if (scope.hasFailed())
    return scope.take();
  if (isRefused)
    return release(invalidArgument(
        "there is no type like '{0}' that holds '{1}'", type, held));
  *result = wrap(cast<ShapedType>(type).clone(held));
  return graftSuccess();
}
