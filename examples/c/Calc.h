// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef CALC_H
#define CALC_H

#include "mlir-graft/Graft.h"

/// The `calc` dialect, which the caller owns.
GraftDialect createCalc(void);

#endif // CALC_H
