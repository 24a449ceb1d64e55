// CASE: folds-at-the-ends-of-a-type
// TWINS: arith.addi arith.divsi arith.cmpi arith.addui_extended
// PIPELINE: canonicalize
func.func @f() -> (i1, i1, i64, i64, index, i1, i1, i1, i64, i1, i8) {
  %t = arith.constant true
  %min = arith.constant -9223372036854775808 : i64
  %m1 = arith.constant -1 : i64
  %big = arith.constant 9223372036854775807 : index
  %a = arith.constant -7 : i8
  %b = arith.constant 2 : i8
  %0 = arith.addi %t, %t : i1
  %1 = arith.divsi %t, %t : i1
  %2 = arith.divsi %min, %m1 : i64
  %3 = arith.addi %min, %m1 : i64
  %4 = arith.addi %big, %big : index
  %5 = arith.cmpi ugt, %min, %m1 : i64
  %6:2 = arith.addui_extended %t, %t : i1, i1
  %7:2 = arith.addui_extended %m1, %m1 : i64, i1
  %8 = arith.divsi %a, %b : i8
  return %0, %1, %2, %3, %4, %5, %6#0, %6#1, %7#0, %7#1, %8 : i1, i1, i64, i64, index, i1, i1, i1, i64, i1, i8
}

// -----
// CASE: discardable-attributes-and-odd-names
// MODE: syntax
// TWINS: arith.divsi arith.cmpi memref.alloc memref.load memref.store memref.dealloc func.call
func.func private @"a name"(i32) -> ((i32) -> i32)
func.func @f(%x: i32, %v: vector<[4]x2xi8>, %t: tensor<*xindex>, %i: index) {
  %0 = arith.divsi %x, %x exact {"é 😀" = "\00", z} : i32
  %1 = arith.cmpi "uge", %v, %v : vector<[4]x2xi8>
  %2 = arith.cmpi eq, %t, %t {a.b = [1, {c}]} : tensor<*xindex>
  %3 = memref.alloc(%i)[%i] {alignment = 64} : memref<?xi32, strided<[1], offset: ?>, 3>
  %4 = memref.load %3[%i] {nontemporal = true, alignment = 4} : memref<?xi32, strided<[1], offset: ?>, 3>
  memref.store %4, %3[%i] {nontemporal = false} : memref<?xi32, strided<[1], offset: ?>, 3>
  memref.dealloc %3 {gone} : memref<?xi32, strided<[1], offset: ?>, 3>
  scf.execute_region {
    %5 = func.call @"a name"(%x) {arg_attrs = [{a.b}], no_inline} : (i32) -> ((i32) -> i32)
    scf.yield
  }
  func.return
}

// -----
// CASE: inlining-a-callee-of-several-blocks-in-a-loop-of-blocks
// TWINS: func.func func.call func.return
// PIPELINE: inline,symbol-dce
func.func private @pick(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  cf.cond_br %c, ^a, ^b
^a:
  func.return %x, %y : i32, i32
^b:
  func.return %y, %x : i32, i32
}
func.func private @forever(%x: i32) -> i32 {
  %0 = func.call @forever(%x) : (i32) -> i32
  func.return %0 : i32
}
func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.br ^loop(%x, %y : i32, i32)
^loop(%p: i32, %q: i32):
  %0:2 = func.call @pick(%c, %p, %q) : (i1, i32, i32) -> (i32, i32)
  cf.cond_br %c, ^loop(%0#0, %0#1 : i32, i32), ^end
^end:
  %1 = func.call @forever(%q) : (i32) -> i32
  func.return %1 : i32
}

// -----
// CASE: dead-arguments-take-their-attributes-along
// TWINS: func.func func.call func.return
// PIPELINE: remove-dead-values
func.func private @g(%dead: i8 {a.dead}, %live: i32 {a.live}) -> (i8 {a.unused}, i32 {a.used}) {
  %0 = arith.constant 1 : i8
  func.return %0, %live : i8, i32
}
func.func @f(%x: i8, %y: i32) -> i32 {
  %0:2 = func.call @g(%x, %y) : (i8, i32) -> (i8, i32)
  func.return %0#1 : i32
}

// -----
// CASE: both-edges-go-to-one-block
// TWINS: cf.br cf.cond_br memref.alloca memref.load memref.store
// PIPELINE: mem2reg
func.func @f(%c: i1, %x: i32) -> i32 {
  %cell = memref.alloca() : memref<1x1xi32>
  %zero = arith.constant 0 : index
  cf.cond_br %c, ^loop(%x : i32), ^loop(%x : i32)
^loop(%y: i32):
  %old = memref.load %cell[%zero, %zero] : memref<1x1xi32>
  memref.store %y, %cell[%zero, %zero] : memref<1x1xi32>
  cf.cond_br %c, ^loop(%old : i32), ^end
^end:
  return %old : i32
^unreachable:
  memref.store %x, %cell[%zero, %zero] : memref<1x1xi32>
  cf.br ^end
}

// -----
// CASE: ranges-of-one-bit-and-of-many
// TWINS: arith.addi arith.select
// PIPELINE: int-range-optimizations
func.func @f(%c: i1, %x: i8, %v: vector<2xi8>) -> (i1, i1, vector<2xi1>) {
  %wide = arith.extui %x : i8 to i200
  %top = arith.constant 1267650600228229401496703205376 : i200
  %sum = arith.addi %wide, %top overflow<nuw> : i200
  %either = arith.select %c, %sum, %top : i200
  %0 = arith.cmpi uge, %either, %top : i200
  %1 = arith.addi %c, %c overflow<nsw> : i1
  %lanes = arith.extui %v : vector<2xi8> to vector<2xi16>
  %twice = arith.addi %lanes, %lanes : vector<2xi16>
  %limit = arith.constant dense<511> : vector<2xi16>
  %2 = arith.cmpi ult, %twice, %limit : vector<2xi16>
  return %0, %1, %2 : i1, i1, vector<2xi1>
}

// -----
// CASE: bufferizing-no-elements-and-rank-zero
// TWINS: tensor.from_elements tensor.insert tensor.extract
// PIPELINE: one-shot-bufferize{bufferize-function-boundaries}
func.func @f(%x: f32, %y: f32) -> (tensor<0xf32>, f32, tensor<f32>, tensor<2x1x2xf32>) {
  %none = tensor.from_elements : tensor<0xf32>
  %one = tensor.from_elements %x : tensor<f32>
  %other = tensor.insert %y into %one[] : tensor<f32>
  %old = tensor.extract %one[] : tensor<f32>
  %cube = tensor.from_elements %x, %y, %y, %x : tensor<2x1x2xf32>
  return %none, %old, %other, %cube : tensor<0xf32>, f32, tensor<f32>, tensor<2x1x2xf32>
}

// -----
// CASE: tiling-buffers-unevenly-and-out-of-order
// TWINS: linalg.softmax
// PIPELINE: transform-interpreter
module attributes {transform.with_named_sequence} {
  func.func @f(%in: memref<7x?x5xf32>, %out: memref<7x?x5xf32>) {
    linalg.softmax dimension(2) ins(%in : memref<7x?x5xf32>) outs(%out : memref<7x?x5xf32>)
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [3, 4] interchange = [1, 0]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
// CASE: a-loop-yields-another-type
// MODE: rejects
// TWINS: scf.for scf.yield
func.func @valid() { return }
// INVALID:
func.func @f(%i: index, %x: i32, %y: i8) {
  %0 = "scf.for"(%i, %i, %i, %x) ({
  ^body(%iv: index, %a: i32):
    "scf.yield"(%y) : (i8) -> ()
  }) : (index, index, index, i32) -> i32
  return
}

// -----
// CASE: segment-sizes-of-the-wrong-length
// MODE: rejects
// TWINS: memref.alloc
func.func @valid() { return }
// INVALID:
%0 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> memref<f32>

// -----
// CASE: a-status-crosses-blocks-and-recursion
// PIPELINE: sccp,remove-dead-values
// CHECK-LABEL: func.func @f
// CHECK-DAG: %[[FIVE:.*]] = arith.constant 5 : i32
// CHECK-DAG: %[[STATUS:.*]] = "twin.call"(%arg0, %arg1) <{callee = @down, status_last}>
// CHECK: return %[[FIVE]], %[[STATUS]]
func.func private @down(%c: i1, %token: i32) -> i32 {
  %five = arith.constant 5 : i32
  %one = arith.constant 1 : i32
  cf.cond_br %c, ^again, ^end
^again:
  %0:2 = "twin.call"(%one, %c, %one) <{callee = @down}> : (i32, i1, i32) -> (i32, i32)
  return %0#1 : i32
^end:
  return %five : i32
}
func.func @f(%token: i32, %c: i1) -> (i32, i32) {
  %0:2 = "twin.call"(%token, %c, %token) <{callee = @down, status_last}> : (i32, i1, i32) -> (i32, i32)
  return %0#0, %0#1 : i32, i32
}
