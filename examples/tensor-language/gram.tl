# Functions work on matrices of any shape.
fn gram(m) {
  let t = transpose(m) + transpose(m);
  return t @ transpose(t);
}

fn main() {
  print(gram([[1, 2, 3], [4, 5, 6]]));
}
