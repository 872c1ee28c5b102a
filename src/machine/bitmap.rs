//! A set of positions on the heap or the stack.

pub(super) struct Bitmap(Vec<u64>);

impl Bitmap {
    pub fn new(bits: usize) -> Self {
        Self(vec![0; bits / 64 + 1])
    }

    #[inline(always)]
    pub fn contains(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// Returns whether the bit was clear.
    #[inline(always)]
    pub fn insert(&mut self, bit: usize) -> bool {
        let (word, mask) = (&mut self.0[bit / 64], 1 << (bit % 64));
        let was_clear = *word & mask == 0;
        *word |= mask;
        was_clear
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    pub fn for_each(&self, mut action: impl FnMut(usize)) {
        for (word, mut bits) in self.0.iter().copied().enumerate() {
            while bits != 0 {
                action(64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}
