// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Reading JSON as the format asks: a member that is missing is empty.

use serde_json::Value;

#[derive(Clone, Copy)]
pub struct Entry<'j>(pub &'j Value);

impl<'j> Entry<'j> {
    pub fn member(self, name: &str) -> Self {
        Self(&self.0[name])
    }

    pub fn has(self, name: &str) -> bool {
        !self.0[name].is_null()
    }

    pub fn text(self, name: &str) -> &'j str {
        self.0[name].as_str().unwrap_or_default()
    }

    pub fn flag(self, name: &str) -> bool {
        self.0[name].as_bool().unwrap_or_default()
    }

    pub fn number(self, name: &str) -> Option<i64> {
        self.0[name].as_i64()
    }

    pub fn list(self, name: &str) -> impl Iterator<Item = Self> + use<'j> {
        self.0[name].as_array().into_iter().flatten().map(Self)
    }

    pub fn texts(self, name: &str) -> impl Iterator<Item = &'j str> + use<'j> {
        self.list(name).filter_map(|each| each.0.as_str())
    }
}
