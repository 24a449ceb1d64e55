// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.module.ModuleDescriptor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Users see nothing of the machinery. */
class ExportsTest {
  private static final String INTERNAL = "mlir.graft.internal";

  @Test
  void noExportedSignatureNamesAnInternalType() throws Exception {
    Path classes =
        Path.of(Context.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    ModuleDescriptor module =
        ModuleDescriptor.read(
            ByteBuffer.wrap(Files.readAllBytes(classes.resolve("module-info.class"))));
    List<String> signatures = new ArrayList<>();
    for (ModuleDescriptor.Exports exported : module.exports()) {
      assertFalse(exported.source().startsWith(INTERNAL));
      try (Stream<Path> files = Files.list(classes.resolve(exported.source().replace('.', '/')))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          String name =
              exported.source() + "." + file.getFileName().toString().replace(".class", "");
          Class<?> type = Class.forName(name, false, getClass().getClassLoader());
          if (isVisible(type.getModifiers())) {
            collect(type, signatures);
          }
        }
      }
    }
    assertTrue(signatures.contains("public mlir.graft.Context mlir.graft.Operation.context()"));
    assertEquals(List.of(), signatures.stream().filter(each -> each.contains(INTERNAL)).toList());
  }

  /** With those of its superclasses, which need not be public for it to inherit from them. */
  private static void collect(Class<?> visible, List<String> signatures) {
    for (Class<?> type = visible; type != null; type = type.getSuperclass()) {
      signatures.add(
          type.toGenericString()
              + type.getGenericSuperclass()
              + Arrays.toString(type.getGenericInterfaces()));
      Stream.<Executable>concat(
              Stream.of(type.getDeclaredConstructors()), Stream.of(type.getDeclaredMethods()))
          .filter(member -> isVisible(member.getModifiers()))
          .map(Executable::toGenericString)
          .forEach(signatures::add);
      Stream.of(type.getDeclaredFields())
          .filter(member -> isVisible(member.getModifiers()))
          .map(Field::toGenericString)
          .forEach(signatures::add);
    }
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }
}
