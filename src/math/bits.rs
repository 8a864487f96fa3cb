/// The places of a mask's set bits, from the lowest, which is `first`.
pub struct Bits {
    pub mask: u32,
    pub first: usize,
}

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let bit = (self.mask != 0).then(|| self.mask.trailing_zeros())?;
        self.mask &= self.mask - 1;
        Some(self.first + bit as usize)
    }
}
