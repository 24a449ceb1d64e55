// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/LastAnswer.h"
#include "Test.h"

#include <thread>

using graft::LastAnswer;

TEST(onlyTheLastAnswerIsRecalled) {
  LastAnswer<char, int> last;
  CHECK(!last.recall('\0'));
  CHECK(last.remember('a', 1) == 1 && *last.recall('a') == 1);
  CHECK(!last.recall('b'));
  last.remember('b', 2);
  CHECK(!last.recall('a') && *last.recall('b') == 2);
  last.forget();
  CHECK(!last.recall('b'));
}

TEST(eachThreadHasItsOwnLastAnswer) {
  static thread_local LastAnswer<char, int> last;
  last.remember('a', 1);
  std::thread([] {
    CHECK(!last.recall('a'));
    last.remember('a', 2);
  }).join();
  CHECK(*last.recall('a') == 1);
}
