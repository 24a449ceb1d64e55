func.func private @log(i32) -> i1

func.func @sample(%n: index, %x: i32, %m: memref<?xi32>, %t: tensor<?x4xf32>) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    %square = arith.muli %x, %x : i32
    %cube = arith.muli %square, %x : i32
    %old = memref.load %m[%i] : memref<?xi32>
    %ratio = arith.divsi %cube, %old : i32
    %next = arith.addi %ratio, %x : i32
    memref.store %next, %m[%i] : memref<?xi32>
  }
  %ok = func.call @log(%x) : (i32) -> i1
  %twice = tensor.concat dim(0) %t, %t : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  return
}
