// The callee changes a copy of its argument.
// PRINTS: 1004 4 9
func.func private @put(%t: tensor<2xi32>, %x: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.insert %x into %t[%c0] : tensor<2xi32>
  return %0 : tensor<2xi32>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %four = arith.constant 4 : i32
  %nine = arith.constant 9 : i32
  %t = tensor.from_elements %four, %four : tensor<2xi32>
  %r:2 = "twin.call"(%four, %t, %nine) <{callee = @put}> : (i32, tensor<2xi32>, i32) -> (i32, tensor<2xi32>)
  %0 = tensor.extract %t[%c0] : tensor<2xi32>
  %1 = tensor.extract %r#1[%c0] : tensor<2xi32>
  vector.print %r#0 : i32
  vector.print %0 : i32
  vector.print %1 : i32
  return
}
