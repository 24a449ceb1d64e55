// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The `bits` dialect as it is usually built: mlir-tblgen's output, and C++ for
// what that leaves undefined.

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;

namespace bits {
static bool isWord(Type type) {
  if (!type.isSignlessInteger())
    return false;
  unsigned width = type.getIntOrFloatBitWidth();
  return width >= 8 && width <= 64 && width % 8 == 0;
}
} // namespace bits

static ParseResult parseDirection(OpAsmParser &parser, IntegerAttr &amount) {
  bool isLeft = succeeded(parser.parseOptionalKeyword("left"));
  if (!isLeft && parser.parseKeyword("right"))
    return failure();
  SMLoc place = parser.getCurrentLocation();
  int64_t count = 0;
  if (parser.parseInteger(count))
    return failure();
  if (count < 0 || count > INT32_MAX)
    return parser.emitError(place, "expected a count of bits");
  amount = parser.getBuilder().getI32IntegerAttr(
      static_cast<int32_t>(isLeft ? count : -count));
  return success();
}

static void printDirection(OpAsmPrinter &printer, Operation *,
                           IntegerAttr amount) {
  printer << (amount.getInt() < 0 ? "right " : "left ")
          << std::abs(amount.getInt());
}

// clang-format off
#include "dialect-decls.inc"
#include "op-interface-decls.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"

#include "dialect-defs.inc"
#include "op-interface-defs.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"
// clang-format on

using namespace bits;

void BitsDialect::initialize() {
  addOperations<ConstantOp, RotateOp, SwapBytesOp>();
}

Operation *BitsDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                            Type type, Location location) {
  return ConstantOp::create(builder, location, type, cast<TypedAttr>(value));
}

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValue(); }

LogicalResult RotateOp::verify() {
  int64_t width = getType().getIntOrFloatBitWidth();
  if (std::abs(getAmountAttr().getInt()) >= width)
    return emitOpError("must rotate by less than ") << width << " bits";
  return success();
}

OpFoldResult RotateOp::fold(FoldAdaptor adaptor) {
  int64_t amount = getAmountAttr().getInt();
  if (amount == 0)
    return getInput();
  auto input = dyn_cast_if_present<IntegerAttr>(adaptor.getInput());
  if (!input)
    return nullptr;
  APInt word = input.getValue();
  return IntegerAttr::get(getType(),
                          amount < 0 ? word.rotr(-amount) : word.rotl(amount));
}

int64_t RotateOp::getCycles() { return 1; }

int64_t SwapBytesOp::getCycles() {
  return getType().getIntOrFloatBitWidth() / 8;
}

namespace {
struct CountCycles : PassWrapper<CountCycles, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CountCycles)

  StringRef getArgument() const override { return "count-cycles"; }

  void runOnOperation() override {
    int64_t total = 0;
    getOperation().walk([&](Costed op) { total += op.getCycles(); });
    getOperation()->setAttr("cycles",
                            Builder(&getContext()).getI64IntegerAttr(total));
  }
};
} // namespace

int main(int argc, char **argv) {
  DialectRegistry registry;
  registry.insert<BitsDialect, func::FuncDialect>();
  registerTransformsPasses();
  PassRegistration<CountCycles>();
  return asMainReturnCode(MlirOptMain(argc, argv, "bits-opt", registry));
}
