// CASE: overflow-flags-and-unroll-shape
// TWINS: arith.addi
// MODE: answers
// PIPELINE: twin-answers
// CHECK:      answer_overflow = array<i64: 0>, answer_unroll = array<i64>
// CHECK-NEXT: answer_overflow = array<i64: 2>, answer_unroll = array<i64: 2, 8>
// CHECK-NEXT: answer_overflow = array<i64: 3>, answer_unroll = array<i64>
func.func @f(%x: i32, %v: vector<2x8xi32>, %t: tensor<4xi32>) {
  %0 = arith.addi %x, %x : i32
  %1 = arith.addi %v, %v overflow<nuw> : vector<2x8xi32>
  %2 = arith.addi %t, %t overflow<nsw, nuw> : tensor<4xi32>
  return
}

// -----
// CASE: float-flags
// TWINS: arith.negf arith.truncf
// MODE: answers
// PIPELINE: twin-answers
// CHECK:      answer_fastmath = array<i64: 0>
// CHECK-NEXT: answer_fastmath = array<i64: 34>
// CHECK-NEXT: answer_fastmath = array<i64: 127>
// CHECK-NEXT: answer_rounding = array<i64: -1>
// CHECK-NEXT: answer_rounding = array<i64: 3>
func.func @f(%x: f32) {
  %0 = arith.negf %x : f32
  %1 = arith.negf %x fastmath<nnan,contract> : f32
  %2 = arith.negf %x fastmath<fast> : f32
  %3 = arith.truncf %x : f32 to f16
  %4 = arith.truncf %x toward_zero : f32 to f16
  return
}

// -----
// CASE: alignment
// TWINS: memref.alloc memref.load memref.store
// MODE: answers
// PIPELINE: twin-answers
// CHECK:      answer_alignment = array<i64: 64>
// CHECK-NEXT: answer_alignment = array<i64: 0>
// CHECK-NEXT: answer_alignment = array<i64: 4>
func.func @f() {
  %m = memref.alloc() {alignment = 64} : memref<f32>
  %x = memref.load %m[] : memref<f32>
  memref.store %x, %m[] {alignment = 4} : memref<f32>
  return
}

// -----
// CASE: broadcastable-results
// TWINS: test.broadcastable
// MODE: rejects
func.func @good(%row: tensor<3xi32>, %column: tensor<2x1xi32>, %any: tensor<*xi32>) {
  %0 = "test.broadcastable"(%row, %column) : (tensor<3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %1 = "test.broadcastable"(%row, %any) : (tensor<3xi32>, tensor<*xi32>) -> tensor<5x?xi32>
  return
}
// INVALID:
func.func @bad(%row: tensor<3xi32>, %column: tensor<2x1xi32>) {
  %0 = "test.broadcastable"(%row, %column) : (tensor<3xi32>, tensor<2x1xi32>) -> tensor<3x2xi32>
  return
}

// -----
// CASE: float-like-results
// TWINS: tosa.rfft2d
// MODE: rejects
func.func @good(%t: tensor<1x2x2xf32>) {
  %0:2 = "tosa.rfft2d"(%t) : (tensor<1x2x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>)
  return
}
// INVALID:
func.func @bad(%t: tensor<1x2x2xi32>) {
  %0:2 = "tosa.rfft2d"(%t) : (tensor<1x2x2xi32>) -> (tensor<1x2x2xi32>, tensor<1x2x2xi32>)
  return
}
