// CASE: pointers-through-a-select
// TWINS: arith.select
// PIPELINE: inline
// The LLVM inliner follows both arms to the `noalias` arguments, and gives the store their scopes.
llvm.func @clear(%c: i1, %x: i32, %p: !llvm.ptr {llvm.noalias}, %q: !llvm.ptr {llvm.noalias}, %r: !llvm.ptr {llvm.noalias}) {
  %either = arith.select %c, %p, %q : !llvm.ptr
  llvm.store %x, %either : i32, !llvm.ptr
  llvm.return
}
llvm.func @f(%c: i1, %x: i32, %p: !llvm.ptr, %q: !llvm.ptr, %r: !llvm.ptr) {
  llvm.call @clear(%c, %x, %p, %q, %r) : (i1, i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// -----
// CASE: ownership-of-a-selected-buffer
// TWINS: arith.select
// PIPELINE: ownership-based-buffer-deallocation
// The result is copied only when the selected buffer is the caller's.
func.func @f(%c: i1, %given: memref<4xf32>) -> memref<4xf32> {
  %new = memref.alloc() : memref<4xf32>
  %either = arith.select %c, %new, %given : memref<4xf32>
  return %either : memref<4xf32>
}

// -----
// CASE: answers
// TWINS: arith.select cf.cond_br
// MODE: answers
// PIPELINE: twin-answers
// CHECK: answer_select = array<i64: -1, -2, -3>
// CHECK: answer_weights = array<i64: 3, 4294967295>
// CHECK: answer_weights = array<i64>
func.func @f(%c: i1, %a: i32, %b: i32) {
  %0 = arith.select %c, %a, %b : i32
  cf.cond_br %c weights([3, -1]), ^again, ^end
^again:
  cf.cond_br %c, ^again, ^end
^end:
  return
}

// -----
// CASE: one-weight-for-each-successor
// TWINS: cf.cond_br
// MODE: rejects
func.func @good(%c: i1) {
  "cf.cond_br"(%c)[^end, ^end] <{branch_weights = array<i32: 0, 1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
^end:
  return
}
// INVALID:
func.func @bad(%c: i1) {
  "cf.cond_br"(%c)[^end, ^end] <{branch_weights = array<i32: 1, 2, 3>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
^end:
  return
}
