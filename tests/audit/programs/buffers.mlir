// Each call writes its argument and returns it, so the result is an alias.
// PRINTS: 6 1 2 6 1005 7 1005 6 3
func.func private @bump(%cell: memref<1xi32>) -> memref<1xi32> {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %old = memref.load %cell[%c0] : memref<1xi32>
  %new = arith.addi %old, %one : i32
  memref.store %new, %cell[%c0] : memref<1xi32>
  return %cell : memref<1xi32>
}
func.func private @make(%x: i32) -> memref<1xi32> {
  %cell = memref.alloc() : memref<1xi32>
  affine.store %x, %cell[0] : memref<1xi32>
  %0:2 = "twin.call"(%x, %cell) <{callee = @bump}> : (i32, memref<1xi32>) -> (i32, memref<1xi32>)
  return %0#1 : memref<1xi32>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %five = arith.constant 5 : i32
  %kept = call @make(%five) : (i32) -> memref<1xi32>
  %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%previous = %kept) -> memref<1xi32> {
    %cell = memref.alloc() : memref<1xi32>
    %number = arith.index_cast %i : index to i32
    memref.store %number, %cell[%c0] : memref<1xi32>
    %before = memref.load %previous[%c0] : memref<1xi32>
    vector.print %before : i32
    %0:2 = "twin.call"(%number, %cell) <{callee = @bump}> : (i32, memref<1xi32>) -> (i32, memref<1xi32>)
    scf.yield %0#1 : memref<1xi32>
  }
  %local = memref.alloca() : memref<1xi32>
  affine.store %five, %local[0] : memref<1xi32>
  affine.for %i = 0 to 2 {
    %0:2 = "twin.call"(%five, %local) <{callee = @bump}> : (i32, memref<1xi32>) -> (i32, memref<1xi32>)
    %now = affine.load %local[0] : memref<1xi32>
    vector.print %now : i32
    vector.print %0#0 : i32
  }
  %freed = memref.alloc() : memref<1xi32>
  affine.store %five, %freed[0] : memref<1xi32>
  %1:2 = "twin.call"(%five, %freed) <{callee = @bump}> : (i32, memref<1xi32>) -> (i32, memref<1xi32>)
  %other = memref.alloc() : memref<1xi32>
  %2 = memref.load %last[%c0] : memref<1xi32>
  affine.store %2, %other[0] : memref<1xi32>
  %3 = memref.load %1#1[%c0] : memref<1xi32>
  %4 = memref.load %other[%c0] : memref<1xi32>
  vector.print %3 : i32
  vector.print %4 : i32
  memref.dealloc %freed : memref<1xi32>
  return
}
