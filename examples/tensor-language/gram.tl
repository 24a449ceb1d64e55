# Functions work on matrices of any shape.
fn gram(m) {
  return m @ transpose(m);
}

fn main() {
  let a = [[1, 2, 3], [4, 5, 6]];
  print(gram(transpose(a) + transpose(a)));
}
