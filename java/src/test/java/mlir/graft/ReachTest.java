// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mlir.graft.internal.Native;
import org.junit.jupiter.api.Test;

/** The wrapper keeps up with the C headers. */
class ReachTest {
  private static final Path ROOT = Path.of(System.getProperty("graft.root"));

  /**
   * A JVM is no plugin, Callbacks.cpp carries throwables itself, and Buffers.cpp copies elements. A
   * view of their bytes could outlive its context.
   */
  private static final Pattern NOT_GENERATED =
      Pattern.compile(
          "graftPlugin(Add\\w+|Enter)|graftError(CreateWith|Get)Payload|graftGetPluginInfo"
              + "|graftDense(Elements|Resource)AttrGet|graftElementsAttr(CopyTo|GetBytes)");

  /** Java has what these do in another way. */
  private static final Pattern NOT_NEEDED =
      Pattern.compile(
          "graftErrorCreate|graft\\w+Constraint(Clone|Destroy)|graft\\w+ListClear"
              + "|graftInterfaceDefinition(AddMethod|SetDefaults)"
              + "|graftBuildCopy|graftDialectAddMistake|graftFoldGetConstant"
              // It changes IR only through the library, which sees that by itself.
              + "|graft(Analyses|SymbolTable)Invalidate"
              // It attaches its one handler when it makes the context.
              + "|graftContextCanAttachDiagnosticHandler"
              // A Cancellation knows that itself, and each run has a native one of its own.
              + "|graftCancellationIsCancelled"
              // Each call has its own values.
              + "|graftNativeValuesClear"
              // A Pipeline keeps its steps in Java, and runs every pipeline string too.
              + "|graftPassManager(AddPipeline|Run)|graftPipelineAddPipeline");

  private static Set<String> find(String pattern, String folder) throws IOException {
    Set<String> found = new HashSet<>();
    try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Pattern.compile(pattern)
            .matcher(Files.readString(file))
            .results()
            .forEach(match -> found.add(match.group(1)));
      }
    }
    return found;
  }

  @Test
  void everyCFunctionIsGeneratedAndUsed() throws IOException {
    Set<String> declared = find("GRAFT_API[^;(]*\\b(graft\\w+)\\(", "capi/include");
    Set<String> generated =
        Arrays.stream(Native.class.getMethods()).map(Method::getName).collect(Collectors.toSet());
    Set<String> used = find("\\b(graft\\w+)", "java/src/main");
    used.addAll(find("\\b(graft\\w+)", "bindings/java/Shortcuts.h"));
    used.addAll(find("\\b(graft\\w+)", "bindings/java/Execution.cpp"));
    used.addAll(find("\\b(graft\\w+)", "bindings/java/Jvm.cpp"));
    assertTrue(declared.contains("graftDialectCreate"));
    declared.removeIf(NOT_GENERATED.asMatchPredicate());
    assertEquals(
        List.of(), declared.stream().filter(name -> !generated.contains(name)).sorted().toList());
    declared.removeIf(NOT_NEEDED.asMatchPredicate());
    assertEquals(
        List.of(), declared.stream().filter(name -> !used.contains(name)).sorted().toList());
  }
}
