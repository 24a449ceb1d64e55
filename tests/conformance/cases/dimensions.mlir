// CASE: a-size-is-an-affine-symbol
// TWINS: memref.dim
// MODE: rejects
// Inside a loop too, unless the buffer is made there with a size that varies.
func.func @good(%m: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 4 {
    %size = "memref.dim"(%m, %c0) : (memref<?xf32>, index) -> index
    affine.for %j = 0 to %size {
    }
  }
  return
}
// INVALID:
func.func @bad() {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 4 {
    %m = memref.alloc(%i) : memref<?xf32>
    %size = "memref.dim"(%m, %c0) : (memref<?xf32>, index) -> index
    affine.for %j = 0 to %size {
    }
  }
  return
}

// -----
// CASE: answers
// TWINS: memref.dim
// MODE: answers
// PIPELINE: twin-answers
// CHECK: answer_dimension = array<i64: -2, -1>
func.func @f(%m: memref<?x?xf32>, %i: index) {
  %0 = memref.dim %m, %i : memref<?x?xf32>
  return
}

// -----
// CASE: runtime-checks
// TWINS: memref.dim
// PIPELINE: generate-runtime-verification{verbose-level=0}
// The assertion's text, with the op's location, is compared too.
func.func @f(%m: memref<*xf32>, %i: index) -> index {
  %0 = memref.dim %m, %i : memref<*xf32>
  return %0 : index
}
