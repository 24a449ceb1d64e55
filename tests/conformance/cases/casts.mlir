// CASE: cast-to-the-same-type-folds
// TWINS: memref.memory_space_cast
// PIPELINE: canonicalize
func.func @f(%m: memref<4xf32, 1>) -> (memref<4xf32, 1>, memref<4xf32>) {
  %same = memref.memory_space_cast %m : memref<4xf32, 1> to memref<4xf32, 1>
  %other = memref.memory_space_cast %m : memref<4xf32, 1> to memref<4xf32>
  return %same, %other : memref<4xf32, 1>, memref<4xf32>
}

// -----
// CASE: incompatible-cast
// TWINS: memref.memory_space_cast
// MODE: rejects
// The layout may not change with the space.
func.func @good(%m: memref<4xf32, 1>, %u: memref<*xf32>) {
  %0 = "memref.memory_space_cast"(%m) : (memref<4xf32, 1>) -> memref<4xf32, 2>
  %1 = "memref.memory_space_cast"(%u) : (memref<*xf32>) -> memref<*xf32, 2>
  return
}
// INVALID:
func.func @bad(%m: memref<4xf32, 1>) {
  %0 = "memref.memory_space_cast"(%m) : (memref<4xf32, 1>) -> memref<4xf32, strided<[2]>, 2>
  return
}

// -----
// CASE: consumers-in-place
// TWINS: memref.memory_space_cast memref.load memref.store
// PIPELINE: bubble-down-memory-space-casts
// Accesses pass over a cast to the default space, and no other. A stored pointer stays cast.
func.func @f(%m: memref<4xf32, 1>, %table: memref<4xmemref<4xf32>>, %i: index) {
  %plain = memref.memory_space_cast %m : memref<4xf32, 1> to memref<4xf32>
  %far = memref.memory_space_cast %m : memref<4xf32, 1> to memref<4xf32, 2>
  %x = memref.load %plain[%i] : memref<4xf32>
  memref.store %x, %far[%i] : memref<4xf32, 2>
  memref.store %x, %plain[%i] : memref<4xf32>
  memref.store %plain, %table[%i] : memref<4xmemref<4xf32>>
  return
}

// -----
// CASE: consumer-rebuilt
// TWINS: memref.memory_space_cast memref.assume_alignment
// PIPELINE: bubble-down-memory-space-casts
// The cast sinks below the twin and below a C++ view, and the load does without it.
func.func @f(%m: memref<4xf32, 1>, %i: index) -> (f32, memref<?xf32>) {
  %plain = memref.memory_space_cast %m : memref<4xf32, 1> to memref<4xf32>
  %aligned = memref.assume_alignment %plain, 16 : memref<4xf32>
  %view = memref.cast %aligned : memref<4xf32> to memref<?xf32>
  %x = memref.load %view[%i] : memref<?xf32>
  return %x, %view : f32, memref<?xf32>
}

// -----
// CASE: consumers-of-a-stock-cast
// TWINS: memref.assume_alignment memref.load
// PIPELINE: bubble-down-memory-space-casts
func.func @f(%m: memref<4xf32, 1>, %i: index) -> (f32, memref<4xf32>) {
  %plain = memref.memory_space_cast %m : memref<4xf32, 1> to memref<4xf32>
  %aligned = memref.assume_alignment %plain, 16 : memref<4xf32>
  %x = memref.load %aligned[%i] : memref<4xf32>
  return %x, %aligned : f32, memref<4xf32>
}

// -----
// CASE: inlining-across-unequal-types
// TWINS: test.conversion_call_op test.cast
// PIPELINE: inline
// Only the unequal pairs are cast. A call with a pair that the dialect cannot convert stays.
func.func @swap(%a: i16, %b: i32) -> (i32, i16) {
  return %b, %a : i32, i16
}
func.func @f(%x: i32, %y: i64) -> (i32, i32, i32) {
  %0:2 = "test.conversion_call_op"(%x, %x) <{callee = @swap}> : (i32, i32) -> (i32, i32)
  %1:2 = "test.conversion_call_op"(%x, %y) <{callee = @swap}> : (i32, i64) -> (i32, i32)
  return %0#0, %0#1, %1#1 : i32, i32, i32
}
