// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A dialect without holes, whose include is in another folder.

include "TillBase.td"

def Open : Op<Till, "open"> {
  let arguments = (ins I32Attr:$drawer);
  let assemblyFormat = "$drawer attr-dict";
}
