//! Turning the mask of a vector comparison back into indices.

/// An iterator over the indices of a mask's set bits, from the lowest.
pub struct Bits {
    /// The bits that are still to come.
    pub mask: u32,
    /// The index that bit 0 stands for.
    pub first: usize,
}

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.mask == 0 {
            return None;
        }
        let bit = self.mask.trailing_zeros();
        // This clears the lowest set bit.
        self.mask &= self.mask - 1;
        Some(self.first + bit as usize)
    }
}
