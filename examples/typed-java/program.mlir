func.func @pages(%bytes: i32, %size: i32) -> (i32, i32) {
  %full = calc.div %bytes, %size
  %all = calc.div %bytes, %size up
  return %full, %all : i32, i32
}
