// The same analysis as the pass buffer-loop-hoisting, but run by a transform op.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.foreach %functions : !transform.any_op {
    ^bb0(%function: !transform.any_op):
      transform.bufferization.buffer_loop_hoisting %function : !transform.any_op
    }
    transform.yield
  }
}
