// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.analysis;

/**
 * What an op may do to a buffer: see {@link Analyses#access}. Freeing counts as writing.
 *
 * @param mayRead false only if the op never reads the buffer
 * @param mayWrite false only if the op never writes or frees the buffer
 */
public record Access(boolean mayRead, boolean mayWrite) {}
