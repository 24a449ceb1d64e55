// CASE: subsets-leave-a-loop
// TWINS: tensor.extract_slice tensor.insert_slice
// PIPELINE: loop-invariant-subset-hoisting
// Both disjoint pairs are hoisted, and carried by the loop.
func.func @f(%t: tensor<8xf32>, %n: index, %step: index) -> tensor<8xf32> {
  %r = scf.for %i = %step to %n step %step iter_args(%whole = %t) -> tensor<8xf32> {
    %low = tensor.extract_slice %whole[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %high = tensor.extract_slice %whole[4] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %sum = arith.addf %low, %high : tensor<4xf32>
    %product = arith.mulf %low, %high : tensor<4xf32>
    %half = tensor.insert_slice %sum into %whole[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
    %next = tensor.insert_slice %product into %half[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}

// -----
// CASE: overlapping-subsets-stay
// TWINS: tensor.extract_slice
// PIPELINE: loop-invariant-subset-hoisting
// A twin pairs with a C++ insertion at a dynamic offset, unless another slice may overlap it.
func.func @f(%t: tensor<8xf32>, %n: index, %at: index) -> (tensor<8xf32>, tensor<8xf32>) {
  %r:2 = scf.for %i = %at to %n step %at iter_args(%a = %t, %b = %t) -> (tensor<8xf32>, tensor<8xf32>) {
    %alone = tensor.extract_slice %a[%at] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %first = tensor.extract_slice %b[0] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %second = tensor.extract_slice %b[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %x = arith.addf %alone, %second : tensor<2xf32>
    %y = arith.addf %first, %second : tensor<2xf32>
    %c = tensor.insert_slice %x into %a[%at] [2] [1] : tensor<2xf32> into tensor<8xf32>
    %d = tensor.insert_slice %y into %b[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
    scf.yield %c, %d : tensor<8xf32>, tensor<8xf32>
  }
  return %r#0, %r#1 : tensor<8xf32>, tensor<8xf32>
}

// -----
// CASE: answers
// TWINS: tensor.extract_slice tensor.insert_slice
// MODE: answers
// PIPELINE: twin-answers
// CHECK:      answer_relation = array<i64: 1>, answer_slice = array<i64: -2, 0, 1, 4, 1, 2>, answer_subset = array<i64: -1, -2, 0, 1, 4, 1, 2>
// CHECK-NEXT: "tensor.extract_slice"(%arg0, %arg1)
// CHECK-NEXT: answer_relation = array<i64: 2>, answer_slice = array<i64: -3, 0, 1, 4, 1, 2>, answer_subset = array<i64: -1, -2, -3, 0, 1, 4, 1, 2>
// CHECK-NEXT: answer_relation = array<i64: 0>
func.func @f(%t: tensor<4x16xf32>, %row: index) {
  %0 = tensor.extract_slice %t[%row, 0] [1, 4] [1, 2] : tensor<4x16xf32> to tensor<4xf32>
  %1 = tensor.insert_slice %0 into %t[%row, 0] [1, 4] [1, 2] : tensor<4xf32> into tensor<4x16xf32>
  %2 = tensor.extract_slice %t[0, 8] [2, 4] [1, 1] : tensor<4x16xf32> to tensor<2x4xf32>
  %3 = tensor.extract_slice %t[1, 9] [2, %row] [1, 1] : tensor<4x16xf32> to tensor<2x?xf32>
  return
}

// -----
// CASE: one-entry-for-each-dimension
// TWINS: tensor.extract_slice
// MODE: rejects
func.func @good(%t: tensor<8xf32>) {
  %0 = "tensor.extract_slice"(%t) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<8xf32>) -> tensor<2xf32>
  return
}
// INVALID:
func.func @bad(%t: tensor<8x8xf32>) {
  %0 = "tensor.extract_slice"(%t) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<8x8xf32>) -> tensor<2xf32>
  return
}

// -----
// CASE: one-operand-for-each-dynamic-entry
// TWINS: tensor.insert_slice
// MODE: rejects
func.func @good(%s: tensor<2xf32>, %t: tensor<8xf32>, %i: index) {
  %0 = "tensor.insert_slice"(%s, %t, %i) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<2xf32>, tensor<8xf32>, index) -> tensor<8xf32>
  return
}
// INVALID:
func.func @bad(%s: tensor<2xf32>, %t: tensor<8xf32>, %i: index) {
  %0 = "tensor.insert_slice"(%s, %t, %i) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>, static_offsets = array<i64: 3>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<2xf32>, tensor<8xf32>, index) -> tensor<8xf32>
  return
}
