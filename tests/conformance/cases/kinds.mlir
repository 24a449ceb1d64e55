// CASE: shapes-fold
// TWINS: !test.test_tensor !test.test_memref
// PIPELINE: canonicalize
// `shape.shape_of` takes only shaped types, and reads their sizes.
func.func @f(%t: !test.test_tensor<[4, 2], f32>, %m: !test.test_memref<[3, 5, 7], i8>) -> (tensor<2xindex>, tensor<3xindex>) {
  %0 = shape.shape_of %t : !test.test_tensor<[4, 2], f32> -> tensor<2xindex>
  %1 = shape.shape_of %m : !test.test_memref<[3, 5, 7], i8> -> tensor<3xindex>
  return %0, %1 : tensor<2xindex>, tensor<3xindex>
}

// -----
// CASE: tensors-of-ones-own-bufferize
// TWINS: !test.test_tensor !test.test_memref test.dummy_tensor_op test.dummy_memref_op
// PIPELINE: one-shot-bufferize
func.func @f(%t: !test.test_tensor<[4, 2], f32>) -> !test.test_tensor<[8], f32> {
  %0 = "test.dummy_tensor_op"(%t) : (!test.test_tensor<[4, 2], f32>) -> !test.test_tensor<[2, 4], f32>
  %1 = "test.dummy_tensor_op"(%0) : (!test.test_tensor<[2, 4], f32>) -> !test.test_tensor<[8], f32>
  return %1 : !test.test_tensor<[8], f32>
}

// -----
// CASE: tensors-of-ones-own-cross-calls
// TWINS: !test.test_tensor !test.test_memref test.dummy_tensor_op test.dummy_memref_op
// PIPELINE: one-shot-bufferize{bufferize-function-boundaries}
func.func @step(%t: !test.test_tensor<[4], f32>) -> !test.test_tensor<[4], f32> {
  %0 = "test.dummy_tensor_op"(%t) : (!test.test_tensor<[4], f32>) -> !test.test_tensor<[4], f32>
  return %0 : !test.test_tensor<[4], f32>
}
func.func @f(%t: !test.test_tensor<[4], f32>) -> !test.test_tensor<[4], f32> {
  %0 = call @step(%t) : (!test.test_tensor<[4], f32>) -> !test.test_tensor<[4], f32>
  return %0 : !test.test_tensor<[4], f32>
}

// -----
// CASE: pointer-answers
// TWINS: !ptr.ptr
// MODE: answers
// PIPELINE: twin-answers
// CHECK: answer_moved = !ptr.ptr<#llvm.address_space<3>>, answer_pointer = array<i64: 1, 0, 0>
func.func @f() {
  %0 = "builtin.unrealized_conversion_cast"() {move_to = #llvm.address_space<3>} : () -> !ptr.ptr<#ptr.generic_space>
  return
}

// -----
// CASE: pointer-through-a-bare-one
// PIPELINE: canonicalize
// With no metadata to lose, the round trip folds.
// CHECK:      func.func @f(%[[P:.*]]: !twin.ptr.ptr
// CHECK-NEXT: return %[[P]]
func.func @f(%p: !twin.ptr.ptr<#ptr.generic_space>) -> !twin.ptr.ptr<#ptr.generic_space> {
  %bare = ptr.to_ptr %p : !twin.ptr.ptr<#ptr.generic_space> -> !ptr.ptr<#ptr.generic_space>
  %back = ptr.from_ptr %bare : !ptr.ptr<#ptr.generic_space> -> !twin.ptr.ptr<#ptr.generic_space>
  return %back : !twin.ptr.ptr<#ptr.generic_space>
}

// -----
// CASE: layout-fits-the-rank
// TWINS: #test.memref_layout
// MODE: rejects
func.func private @good(memref<4xf32, #test.memref_layout<"line">, 1>)
// INVALID:
func.func private @bad(memref<4x4xf32, #test.memref_layout<"line">>)

// -----
// CASE: layout-gives-strides
// TWINS: #test.memref_layout
// PIPELINE: canonicalize
func.func @f(%m: memref<?xf32, #test.memref_layout<"line">>) -> (index, index) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xf32, #test.memref_layout<"line">> -> memref<f32>, index, index, index
  return %offset, %stride : index, index
}

// -----
// CASE: encoding-fits-the-rank
// TWINS: #sparse_tensor.encoding
// MODE: rejects
func.func private @good(tensor<?xf32, #sparse_tensor.encoding<{map = (d0) -> (d0 : compressed)}>>)
// INVALID:
func.func private @bad(tensor<4x4xf32, #sparse_tensor.encoding<{map = (d0) -> (d0 : compressed)}>>)
