// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/VerifierGaps.h"
#include "Compat/Backports.h"

#include "mlir/IR/BuiltinTypes.h"

using namespace graft;

static ArrayRef<int32_t> getSegments(Operation *op) {
  auto sizes = op->getAttrOfType<DenseI32ArrayAttr>("operandSegmentSizes");
  return sizes ? sizes.asArrayRef() : ArrayRef<int32_t>();
}

/// ODS does not check that the segment of a single operand has one value.
static StringRef findGapInSegments(Operation *op) {
  // A "1" for each single operand, up to the last.
  StringRef singles =
      graft::StringSwitch<StringRef>(op->getName().getStringRef())
          .Cases({"cf.cond_br", "cf.switch", "llvm.cond_br", "llvm.switch"},
                 "1")
          .Cases({"memref.reinterpret_cast", "memref.subview"}, "1")
          .Cases({"tensor.extract_slice", "tensor.pad"}, "1")
          .Cases({"tensor.insert_slice", "tensor.parallel_insert_slice"}, "11")
          .Cases({"linalg.pack", "vector.transfer_write"}, "11")
          .Case("vector.transfer_read", "1*1")
          .Default("");
  ArrayRef<int32_t> sizes =
      singles.empty() ? ArrayRef<int32_t>() : getSegments(op);
  // The verifier has its own words for a wrong total.
  if (llvm::sum_of(sizes, int64_t{0}) != op->getNumOperands())
    return {};
  for (auto [mark, size] : llvm::zip(singles, sizes))
    if (mark == '1' && size != 1)
      return "'operandSegmentSizes' must give one value to each single operand";
  return {};
}

static StringRef findGapInLinalg(Operation *op, StringRef name) {
  if (name == "reduce" &&
      (op->getNumOperands() == 0 || op->getNumOperands() % 2 != 0 ||
       !llvm::all_of(op->getOperandTypes(), llvm::IsaPred<ShapedType>)))
    return "needs an init for each input, and all of them shaped";
  ArrayRef<int32_t> sizes = getSegments(op);
  if (sizes.size() != 2 || name == "generic")
    return {};
  if (sizes[1] == 0)
    return "needs an init";
  auto maps = op->getAttrOfType<ArrayAttr>("indexing_maps");
  if (maps && name.ends_with("matmul") && maps.size() != 3)
    return "needs three indexing maps";
  return {};
}

static StringRef findGapInDma(Operation *op, ArrayRef<StringRef> maps,
                              size_t numOthers) {
  // Each map has a memref before its indices.
  size_t position = 0;
  for (StringRef name : maps) {
    auto map = op->getAttrOfType<AffineMapAttr>(name);
    if (!map)
      return "lacks one of its maps";
    position += 1 + map.getValue().getNumInputs();
  }
  return op->getNumOperands() < position + numOthers ? "has too few operands"
                                                     : StringRef();
}

StringRef graft::findVerifierGap(Operation *op) {
  if (op->hasTrait<OpTrait::AttrSizedOperandSegments>())
    if (StringRef gap = findGapInSegments(op); !gap.empty())
      return gap;
  StringRef name = op->getName().getStringRef();
  if (name.consume_front("linalg."))
    return findGapInLinalg(op, name);
  if (name == "irdl.type" || name == "irdl.attribute")
    if (auto symbol = op->getAttrOfType<StringAttr>("sym_name");
        symbol && symbol.empty())
      return "has an empty name";
  if (name == "cf.switch" && op->getNumSuccessors() > 1 &&
      !op->getAttr("case_values"))
    return "requires attribute 'case_values', as it has cases";
  if (name == "arith.select" && op->getNumOperands() == 3 &&
      op->getNumResults() == 1 &&
      isa<ShapedType>(op->getOperand(0).getType()) &&
      !isa<ShapedType>(op->getResult(0).getType()))
    return "has a shaped condition, and a result that is not";
  if (name == "scf.reduce.return" && op->getBlock() &&
      op->getBlock()->getNumArguments() == 0)
    return "is in a block without arguments";
  if (name == "tensor.concat")
    if (auto dim = op->getAttrOfType<IntegerAttr>("dim");
        dim && dim.getValue().isNegative())
      return "has a negative dimension";
  if (name == "affine.dma_start")
    return findGapInDma(op, {"src_map", "dst_map", "tag_map"}, 1);
  if (name == "affine.dma_wait")
    return findGapInDma(op, {"tag_map"}, 1);
  return {};
}
