// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.server;

import static mlir.graft.Fixtures.*;
import static org.junit.jupiter.api.Assertions.*;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import mlir.graft.Context;
import mlir.graft.Fixtures;
import mlir.graft.Opt;
import mlir.graft.Pass;
import mlir.graft.TableGen;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The library in other people's JVMs. Each test starts one. */
class GuestTest {
  private static final String ROOT = "-Dgraft.root=" + System.getProperty("graft.root");
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final Path LIBRARIES = Path.of(System.getProperty("graft.plugins"));

  /** Runs a tool, and says whether the same signals are caught as before. */
  static final class Signals {
    private Signals() {}

    public static void main(String[] arguments) throws IOException {
      String before = caught();
      Context context =
          Context.with(
              Pass.builder("overflow", "").build((op, rewriter, options, verdict) -> overflow()));
      Opt.run(
          "opt",
          arguments,
          Pass.builder("overflows", "").build((op, rewriter, options, verdict) -> overflow()));
      context.close();
      TableGen.read(Path.of(System.getProperty("graft.root"), "examples/tablegen/Bits.td"));
      overflow();
      System.out.println(caught().equals(before) ? "kept" : "changed");
    }

    private static String caught() throws IOException {
      return Files.readAllLines(Path.of("/proc/self/status")).stream()
          .filter(line -> line.startsWith("SigCgt"))
          .findAny()
          .orElseThrow();
    }

    /** The JVM learns of this through a signal. */
    private static void overflow() {
      try {
        System.out.println(descend(Long.MAX_VALUE));
      } catch (StackOverflowError expected) {
        // Had LLVM taken the signal, the process would have ended.
      }
    }

    private static long descend(long levels) {
      return levels == 0 ? 0 : descend(levels - 1) + 1;
    }
  }

  static final class Hello {
    private Hello() {}

    public static void main(String[] arguments) {
      try (Context context = Context.with()) {
        System.out.print(context.parseType("i32"));
      }
    }
  }

  @TempDir Path folder;

  private void assertDeploys(int rounds, int sideBySide, String flag) throws Exception {
    Fixtures.Outcome outcome =
        executeJava(
            folder, ROOT, flag, Container.class.getName(), "" + rounds, "" + sideBySide, "10");
    assertEquals(0, outcome.exitCode(), outcome::output);
    assertEquals(
        Collections.nCopies(rounds, "" + sideBySide),
        outcome.output().lines().map(line -> line.replaceAll(" .*", "")).toList());
  }

  @Test
  void classLoadersComeSideBySideAndInTurnAndAreCollected() throws Exception {
    assertDeploys(2, 2, "-Djava.io.tmpdir=" + folder);
    try (Stream<Path> files = Files.list(folder)) {
      assertEquals(List.of(), files.toList());
    }
  }

  @Test
  void soIsOneThatHasLeftAContextOpen() throws Exception {
    assertDeploys(2, 1, "-Dapp=" + ForgetfulApp.class.getName());
  }

  @Test
  void soTheyDoWithLibrariesInAFolder() throws Exception {
    assertDeploys(2, 2, "-Dmlir.graft.library.path=" + LIBRARIES);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--snapshot-op-locations=filename=@/snapshot.mlir",
        "--mlir-print-ir-after-all --mlir-print-ir-tree-dir=@ --mlir-generate-reproducer=@/made",
        "--mlir-pass-pipeline-crash-reproducer=@/crash --split-input-file"
      })
  void theJvmKeepsItsSignalHandlers(String flags) throws Exception {
    Path input = Files.writeString(folder.resolve("input.mlir"), "module {}\n// -----\nmodule {}");
    List<String> command =
        new ArrayList<>(
            List.of(ROOT, Signals.class.getName(), input.toString(), "-o", folder + "/output"));
    command.addAll(List.of(flags.replace("@", folder.toString()).split(" ")));
    command.addAll(List.of("--overflows", "--overflow"));
    assertEquals(
        new Fixtures.Outcome(0, "kept\n"), executeJava(folder, command.toArray(String[]::new)));
  }

  /** The folder is mounted for this one process. */
  private Fixtures.Outcome greetWithNoexecTemporaries(String flag) throws Exception {
    Path noexec = Files.createDirectories(folder.resolve("noexec"));
    return execute(
        List.of(
            "unshare",
            "--map-root-user",
            "--mount",
            "sh",
            "-c",
            "mount -t tmpfs -o noexec none \"$0\" && exec \"$@\"",
            noexec.toString(),
            JAVA,
            "--enable-native-access=ALL-UNNAMED",
            "-Djava.io.tmpdir=" + noexec,
            flag,
            "-cp",
            System.getProperty("java.class.path"),
            Hello.class.getName()));
  }

  @Test
  void aNoexecTemporaryFolderGetsACureThatWorks() throws Exception {
    assertContains(
        "mounted noexec; name a folder that is not in -Dmlir.graft.tmpdir",
        greetWithNoexecTemporaries(ROOT).output());
    Fixtures.Outcome greeted = new Fixtures.Outcome(0, "i32");
    assertEquals(greeted, greetWithNoexecTemporaries("-Dmlir.graft.tmpdir=" + folder));
    assertEquals(greeted, greetWithNoexecTemporaries("-Dmlir.graft.library.path=" + LIBRARIES));
  }

  @Test
  void aModuleCompilesAndRunsSilentlyWithTheOneJar() throws Exception {
    String jar = LIBRARIES.resolve("../java/maven/mlir-graft.jar").toString();
    Path descriptor =
        Files.writeString(
            folder.resolve("module-info.java"), "module app { requires mlir.graft; }");
    Path main =
        Files.writeString(
            folder.resolve("Main.java"),
            """
            package app;
            class Main {
              public static void main(String[] arguments) {
                try (var context = mlir.graft.Context.with()) {
                  System.out.print(context.parseType("i32").equals(null));
                }
              }
            }
            """);
    Path classes = folder.resolve("classes");
    assertEquals(
        0,
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                "-Xlint:all",
                "-Werror",
                "-p",
                jar,
                "-d",
                classes.toString(),
                descriptor.toString(),
                main.toString()));
    assertEquals(
        new Fixtures.Outcome(0, "false"),
        execute(
            List.of(
                JAVA,
                "--enable-native-access=mlir.graft",
                "-p",
                jar + File.pathSeparator + classes,
                "-m",
                "app/app.Main")));
  }
}
