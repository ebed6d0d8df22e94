//! The groups that hubs are joined in, and their connected area: a union-find that can be rolled back.

/// Union by size, without path compression.
#[derive(Clone)]
pub(super) struct Groups {
    parents: Vec<u32>,
    sizes: Vec<u64>,
    /// The sum of the squares of the groups' sizes. A grid has under 2^32 cells, so it is exact.
    squares: u64,
    /// The roots that were put under others, in order.
    history: Vec<u32>,
}

impl Groups {
    /// Each hub on its own.
    pub fn apart(sizes: &[u64]) -> Self {
        let parents = (0..sizes.len() as u32).collect();
        Self {
            parents,
            sizes: sizes.to_vec(),
            squares: sizes.iter().map(|size| size * size).sum(),
            history: Vec::new(),
        }
    }

    pub fn hubs(&self) -> usize {
        self.parents.len()
    }

    pub fn squares(&self) -> u64 {
        self.squares
    }

    pub fn connected_area(&self) -> f64 {
        (self.squares as f64).sqrt()
    }

    pub fn root(&self, mut hub: u32) -> u32 {
        while self.parents[hub as usize] != hub {
            hub = self.parents[hub as usize];
        }
        hub
    }

    /// The cells in a root's group.
    pub fn size(&self, root: u32) -> u64 {
        self.sizes[root as usize]
    }

    /// Whether the two were apart.
    pub fn join(&mut self, pair: [u32; 2]) -> bool {
        let [one, other] = pair.map(|hub| self.root(hub));
        if one != other {
            let [large, small] = if self.size(one) >= self.size(other) { [one, other] } else { [other, one] };
            self.squares += 2 * self.size(large) * self.size(small);
            self.sizes[large as usize] += self.size(small);
            self.parents[small as usize] = large;
            self.history.push(small);
        }
        one != other
    }

    pub fn join_all(&mut self, pairs: &[[u32; 2]]) {
        pairs.iter().for_each(|&pair| _ = self.join(pair));
    }

    /// How many joins there have been, which is also a moment to roll back to.
    pub fn joins(&self) -> usize {
        self.history.len()
    }

    pub fn roll_back(&mut self, joins: usize) {
        for small in self.history.drain(joins..).rev() {
            let large = std::mem::replace(&mut self.parents[small as usize], small) as usize;
            self.sizes[large] -= self.sizes[small as usize];
            self.squares -= 2 * self.sizes[large] * self.sizes[small as usize];
        }
    }

    /// What joining some pairs would add to [`squares`](Self::squares).
    pub fn gain(&mut self, pairs: &[[u32; 2]]) -> u64 {
        let (joins, before) = (self.joins(), self.squares);
        self.join_all(pairs);
        let after = self.squares;
        self.roll_back(joins);
        after - before
    }

    /// What adding to the squares would add to the connected area, without subtracting two near roots.
    pub fn rise(&self, gain: u64) -> f64 {
        gain as f64 / (((self.squares + gain) as f64).sqrt() + self.connected_area())
    }
}
