// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.server;

import static mlir.graft.Fixtures.*;
import static org.junit.jupiter.api.Assertions.*;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import mlir.graft.Fixtures;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server that is redeployed again and again does not grow. */
@Tag("slow")
class SoakTest {
  @Test
  void tenThousandRequestsInTwentyDeploymentsLeaveNothingBehind(@TempDir Path folder)
      throws Exception {
    // With the heap fixed, what grows is native memory or classes.
    Fixtures.Outcome outcome =
        executeJava(
            folder,
            "-Xms128m",
            "-Xmx128m",
            "-XX:+AlwaysPreTouch",
            "-Dgraft.root=" + System.getProperty("graft.root"),
            Container.class.getName(),
            "20",
            "1",
            "500");
    System.out.print(outcome.output());
    assertEquals(0, outcome.exitCode());
    List<long[]> rounds =
        outcome
            .output()
            .lines()
            .map(line -> Arrays.stream(line.split(" ")).mapToLong(Long::parseLong).toArray())
            .toList();
    assertEquals(Collections.nCopies(20, 50L), rounds.stream().map(round -> round[0]).toList());
    List<long[]> early = rounds.subList(5, 10);
    List<long[]> late = rounds.subList(15, 20);
    assertTrue(least(late, 1) <= least(early, 1) + 2, "threads");
    // That is 2 KiB for each request between the two.
    assertTrue(least(late, 2) <= least(early, 2) + 10_000, "memory");
  }

  private static long least(List<long[]> rounds, int column) {
    return rounds.stream().mapToLong(round -> round[column]).min().orElseThrow();
  }
}
