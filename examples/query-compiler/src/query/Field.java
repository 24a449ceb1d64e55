// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query;

/** What a column of a table may hold. */
public record Field(SqlType type, boolean nullable) {}
