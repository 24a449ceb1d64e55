// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

mod declaring;
mod objects;
mod rewriting;
mod tables;

use crate::support::*;

pub trait Costed: Send + Sync {
    fn cycles(&self, op: OperationView) -> i64;

    fn is_cheap(&self, op: OperationView) -> bool {
        self.cycles(op) < 4
    }
}
interface!(Costed: "t.Costed" for ops);

pub struct Fixed(pub i64);

impl Costed for Fixed {
    fn cycles(&self, _: OperationView) -> i64 {
        self.0
    }
}

pub trait Wide: Send + Sync {
    fn bits(&self) -> i64;
}
interface!(Wide: "t.Wide" for types);

impl Wide for Fixed {
    fn bits(&self) -> i64 {
        self.0
    }
}

pub trait Priced: Send + Sync {
    fn cents(&self) -> i64;
}
interface!(Priced: "t.Priced" for attributes);

impl Priced for Fixed {
    fn cents(&self) -> i64 {
        self.0
    }
}

pub trait Layered: Send + Sync {
    fn layer(&self) -> i64;
}
interface!(Layered: "t.Layered" for dialects);

impl Layered for Fixed {
    fn layer(&self) -> i64 {
        self.0
    }
}

/// An op without parts, which is written as its name.
fn bare(name: &str) -> Op {
    Op::new(name).format("attr-dict")
}

/// The dialect `t`, which declares all four.
fn declaring_all() -> Dialect {
    dialect([])
        .interface(InterfaceDefinition::of::<dyn Costed>())
        .interface(InterfaceDefinition::of::<dyn Wide>())
        .interface(InterfaceDefinition::of::<dyn Priced>())
        .interface(InterfaceDefinition::of::<dyn Layered>())
}
