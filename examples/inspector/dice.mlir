func.func @play(%faces: i32) {
  dice.repeat {
    %mean = dice.mean %faces
    %roll = dice.roll %mean
    %again = dice.mean %roll
    %odds = dice.odds %faces
  }
  %next = dice.peek %faces
  return
}
