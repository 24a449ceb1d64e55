// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.source.doctree.DocCommentTree;
import com.sun.source.doctree.ThrowsTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExportsTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.DocTrees;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What doclint does not ask of a comment: its unchecked exceptions, and that it stands alone. */
class JavadocTest {
  private static final Path SOURCES =
      Path.of(System.getProperty("graft.root"), "java/src/main/java");

  @Test
  void theExportedPackagesSayHowTheyFail() throws IOException {
    List<Path> files = exportedFiles();
    assertTrue(files.contains(SOURCES.resolve("mlir/graft/Operation.java")));
    assertTrue(files.contains(SOURCES.resolve("mlir/graft/typed/OpClass.java")));
    assertEquals("", String.join("\n", complaints(files)));
  }

  @Test
  void eachOmissionIsFoundAndNothingElse(@TempDir Path folder) throws IOException {
    String source =
        """
        public class A {
          public A() { throw new java.io.IOError(null); }
          /** Fails. */
          protected int silent() { if (true) { throw Errors.of(code, ""); } }
          /** @throws Other always */
          public void wrong() { throw new Wrong(); }
          public void view() { use(other.handle()); }
          public void checked() { Errors.check(0); }
          /** The same, for two. */
          public void leaning() {}
          public interface Nested { default void implicit() { handle(); } }

          /** @throws a.Right always */
          public void right() { handle(); throw new Right(); }
          public void later() { run(() -> { handle(); throw new Wrong(); }); }
          public void inner() { new B() { public void run() { throw new Wrong(); } }; }
          void hidden() { throw new Wrong(); }
          public interface Helped { private void help() { handle(); } }
          private static class Hidden { public void run() { handle(); } }
        }
        abstract class Base { public void inherited() { handle(); } }
        final class Machinery { public void run() { handle(); } }
        """;
    assertEquals(
        List.of(
            "A.java:2: <init> lacks @throws IOError",
            "A.java:4: silent lacks @throws MlirException",
            "A.java:6: wrong lacks @throws Wrong",
            "A.java:7: view can fail, and has no @throws",
            "A.java:8: checked can fail, and has no @throws",
            "A.java:10: leaning has a comment that starts \"The same\"",
            "A.java:11: implicit can fail, and has no @throws",
            "A.java:21: inherited can fail, and has no @throws"),
        complaints(List.of(Files.writeString(folder.resolve("A.java"), source))));
  }

  private static List<Path> exportedFiles() throws IOException {
    List<String> packages = new ArrayList<>();
    parse(
        List.of(SOURCES.resolve("module-info.java")),
        (trees, unit) ->
            new TreeScanner<Void, Void>() {
              @Override
              public Void visitExports(ExportsTree exports, Void unused) {
                packages.add(exports.getPackageName().toString());
                return null;
              }
            }.scan(unit, null));
    List<Path> files = new ArrayList<>();
    for (String name : packages) {
      try (Stream<Path> all = Files.list(SOURCES.resolve(name.replace('.', '/')))) {
        all.filter(file -> file.toString().endsWith(".java")).sorted().forEach(files::add);
      }
    }
    return files;
  }

  private static void parse(List<Path> sources, BiConsumer<DocTrees, CompilationUnitTree> use)
      throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
    try (StandardJavaFileManager files =
        compiler.getStandardFileManager(errors, Locale.ROOT, UTF_8)) {
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  null,
                  files,
                  errors,
                  List.of("-proc:none"),
                  null,
                  files.getJavaFileObjectsFromPaths(sources));
      task.parse().forEach(unit -> use.accept(DocTrees.instance(task), unit));
    }
    assertEquals(List.of(), errors.getDiagnostics());
  }

  private static List<String> complaints(List<Path> sources) throws IOException {
    List<String> complaints = new ArrayList<>();
    parse(
        sources,
        (trees, unit) -> {
          for (TreePath path : visibleMethods(new TreePath(unit), unit.getTypeDecls())) {
            MethodTree method = (MethodTree) path.getLeaf();
            long start = trees.getSourcePositions().getStartPosition(unit, method);
            String place =
                "%s:%d: %s "
                    .formatted(
                        Path.of(unit.getSourceFile().getName()).getFileName(),
                        unit.getLineMap().getLineNumber(start),
                        method.getName());
            omissions(method, trees.getDocCommentTree(path))
                .forEach(each -> complaints.add(place + each));
          }
        });
    return complaints;
  }

  /** The methods and constructors that users can call, among these members and within them. */
  private static List<TreePath> visibleMethods(TreePath owner, List<? extends Tree> members) {
    List<TreePath> found = new ArrayList<>();
    for (Tree member : members) {
      TreePath path = new TreePath(owner, member);
      if (member instanceof MethodTree method && isVisible(method.getModifiers(), owner)) {
        found.add(path);
      } else if (member instanceof ClassTree type
          && (isVisible(type.getModifiers(), owner) || mayBeInherited(type))) {
        found.addAll(visibleMethods(path, type.getMembers()));
      }
    }
    return found;
  }

  private static boolean isVisible(ModifiersTree modifiers, TreePath owner) {
    Set<Modifier> flags = modifiers.getFlags();
    return owner.getLeaf().getKind() == Tree.Kind.INTERFACE
        ? !flags.contains(Modifier.PRIVATE)
        : flags.contains(Modifier.PUBLIC) || flags.contains(Modifier.PROTECTED);
  }

  /** A class need not be public for a public one to have its methods. */
  private static boolean mayBeInherited(ClassTree type) {
    Set<Modifier> flags = type.getModifiers().getFlags();
    return flags.contains(Modifier.ABSTRACT) && !flags.contains(Modifier.PRIVATE);
  }

  /** {@code comment} is null if there is none. */
  private static List<String> omissions(MethodTree method, DocCommentTree comment) {
    Set<String> documented =
        Stream.ofNullable(comment)
            .flatMap(present -> present.getBlockTags().stream())
            .filter(ThrowsTree.class::isInstance)
            .map(tag -> simpleName(((ThrowsTree) tag).getExceptionName().getSignature()))
            .collect(toSet());
    Failures failures = new Failures();
    failures.scan(method.getBody(), null);

    List<String> omissions = new ArrayList<>();
    failures.thrown.stream()
        .filter(name -> !documented.contains(name))
        .forEach(name -> omissions.add("lacks @throws " + name));
    if (failures.callsACheck && documented.isEmpty()) {
      omissions.add("can fail, and has no @throws");
    }
    if (comment != null && comment.toString().strip().startsWith("The same")) {
      omissions.add("has a comment that starts \"The same\"");
    }
    return omissions;
  }

  private static String simpleName(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  /** How a body fails by itself. Its lambdas and classes may run at another time. */
  private static final class Failures extends TreeScanner<Void, Void> {
    final Set<String> thrown = new TreeSet<>();
    boolean callsACheck;

    @Override
    public Void visitThrow(ThrowTree statement, Void unused) {
      if (statement.getExpression() instanceof NewClassTree made) {
        thrown.add(simpleName(made.getIdentifier().toString()));
      } else if (statement.getExpression() instanceof MethodInvocationTree call
          && call.getMethodSelect().toString().equals("Errors.of")) {
        thrown.add("MlirException");
      }
      return super.visitThrow(statement, null);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
      String callee = call.getMethodSelect().toString();
      callsACheck |= simpleName(callee).equals("handle") || callee.equals("Errors.check");
      return super.visitMethodInvocation(call, null);
    }

    @Override
    public Void visitLambdaExpression(LambdaExpressionTree lambda, Void unused) {
      return null;
    }

    @Override
    public Void visitClass(ClassTree type, Void unused) {
      return null;
    }
  }
}
