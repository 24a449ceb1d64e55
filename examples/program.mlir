// The program that the three examples optimise. See examples/README.md.

func.func private @answer() -> i32 {
  %c42 = arith.constant 42 : i32
  return %c42 : i32
}

// The division by 7 is hoisted and merged with its copy. The division by %d
// may trap, so it stays in the loop. The unused division is erased.
func.func @divide(%n: index, %x: i32, %d: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : i32
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %x) -> i32 {
    %safe = calc.div %x, %c7
    %copy = calc.div %x, %c7
    %unused = calc.div %d, %x
    %risky = calc.div %copy, %d
    %both = arith.addi %safe, %risky : i32
    %next = arith.addi %acc, %both : i32
    scf.yield %next : i32
  }
  return %sum : i32
}

// The size is read from %t, and the transposition is then dead.
func.func @rows(%t: tensor<4x?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %flipped = calc.transpose %t : tensor<4x?xf32> to tensor<?x4xf32>
  %rows = tensor.dim %flipped, %c0 : tensor<?x4xf32>
  return %rows : index
}

// 42 reaches the forwarded result, and the status stays unknown.
func.func @ask() -> (!calc.status<"io">, i32) {
  %status, %value = calc.try_call @answer() : () -> (!calc.status<"io">, i32)
  return %status, %value : !calc.status<"io">, i32
}
