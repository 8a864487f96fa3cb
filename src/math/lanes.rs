//! Many values of one type as columns of numbers, which is the form that vector code needs.
//!
//! A loop over a block loads each value, works on it as on any struct, and stores it again. Once
//! that is inlined, every field is a run of numbers side by side, and the compiler handles several
//! values with each instruction. Such a loop must have no call and no branch: an `if` may only
//! choose between two finished results.

use std::fmt::Debug;

use super::{Vec2, vec2};

/// The number of values in a block.
pub const LANES: usize = 32;

/// One number for each value of a block.
pub type Column = [f32; LANES];

/// [`LANES`] values of a type, with a column for each field.
pub type Block<T> = <T as Lane>::Block;

/// A value that can be one of a block.
pub trait Lane: Copy {
    type Block: Clone + Debug + Default;

    fn load(block: &Self::Block, lane: usize) -> Self;

    fn store(self, block: &mut Self::Block, lane: usize);
}

macro_rules! number_lane {
    ($number:ty) => {
        impl Lane for $number {
            type Block = [Self; LANES];

            #[inline(always)]
            fn load(block: &Self::Block, lane: usize) -> Self {
                block[lane]
            }

            #[inline(always)]
            fn store(self, block: &mut Self::Block, lane: usize) {
                block[lane] = self;
            }
        }
    };
}

number_lane!(f32);
number_lane!(u32);

impl Lane for Vec2 {
    type Block = [Column; 2];

    #[inline(always)]
    fn load([xs, ys]: &Self::Block, lane: usize) -> Self {
        vec2(xs[lane], ys[lane])
    }

    #[inline(always)]
    fn store(self, [xs, ys]: &mut Self::Block, lane: usize) {
        xs[lane] = self.x;
        ys[lane] = self.y;
    }
}

/// Declares a struct whose fields are all [`Lane`]s, and makes it one too.
macro_rules! lane {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident $(<$parameter:ident>)? {
            $($(#[$field_attribute:meta])* $visibility:vis $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name $(<$parameter>)? {
            $($(#[$field_attribute])* $visibility $field: $type,)*
        }

        impl $(<$parameter: $crate::math::Lane>)? $crate::math::Lane for $name $(<$parameter>)? {
            type Block = ($(<$type as $crate::math::Lane>::Block,)*);

            #[inline(always)]
            fn load(($($field,)*): &Self::Block, lane: usize) -> Self {
                Self { $($field: $crate::math::Lane::load($field, lane),)* }
            }

            #[inline(always)]
            fn store(self, ($($field,)*): &mut Self::Block, lane: usize) {
                $($crate::math::Lane::store(self.$field, $field, lane);)*
            }
        }
    };
}

pub(crate) use lane;

/// Returns the lesser number in one instruction. `f32::min` takes three, to test for NaN.
#[inline(always)]
pub fn least(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

/// Returns the greater number in one instruction.
#[inline(always)]
pub fn greatest(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}
