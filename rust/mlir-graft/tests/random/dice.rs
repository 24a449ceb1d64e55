// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Random numbers that are the same on every machine.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// SplitMix64. Callbacks share it, so it advances through `&self`.
#[derive(Default)]
pub struct Dice(AtomicU64);

impl Dice {
    pub fn seed(&self, seed: u64) {
        self.0.store(seed, Relaxed);
    }

    pub fn below(&self, limit: usize) -> usize {
        const STEP: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut bits = self.0.fetch_add(STEP, Relaxed).wrapping_add(STEP);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) % limit as u64) as usize
    }

    pub fn one_in(&self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T>(&self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    /// One of `items`, which must not be empty.
    pub fn choose<'i, T>(&self, items: &'i [T]) -> &'i T {
        &items[self.below(items.len())]
    }
}
