// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.random;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Choices that depend on nothing but a seed. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int count) {
    return below(count) == 0;
  }

  /** Throws {@link NothingToPick} for an empty list. */
  <T> T pick(List<T> choices) {
    if (choices.isEmpty()) {
      throw new NothingToPick();
    }
    return choices.get(below(choices.size()));
  }

  /** Mostly the list as it is, and now and then with an element dropped, added or replaced. */
  <T> List<T> spoil(List<T> list, Supplier<T> other) {
    List<T> spoilt = new ArrayList<>(list);
    if (!spoilt.isEmpty() && oneIn(8)) {
      spoilt.remove(below(spoilt.size()));
    }
    if (oneIn(10)) {
      spoilt.add(below(spoilt.size() + 1), other.get());
    }
    return spoilt;
  }

  /** The IR has nothing for this kind of step, which then does not count. */
  static final class NothingToPick extends RuntimeException {
    private static final long serialVersionUID = 1;

    NothingToPick() {
      super(null, null, false, false);
    }
  }
}
