//! The network's second layer. It has versions in intrinsics for AVX2, NEON and WebAssembly's SIMD,
//! because the compiler's own would use only half of each register.

use super::{HIDDEN, ONE};
use shashka_rules::kernel::Cpu;

/// A row for White's view and a row for Black's.
type Rows<'a> = [&'a [i16; HIDDEN]; 2];

/// Clips and squares each sum, multiplies it by its weight, and adds up the products.
#[inline(always)]
pub fn weighted_sum(cpu: Cpu, sums: Rows, weights: Rows) -> i32 {
    match cpu.has_avx2() {
        // SAFETY: the processor has AVX2.
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        true => unsafe { with_avx2(sums, weights) },
        // SAFETY: the target that this is compiled for has NEON.
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        #[allow(unsafe_code)]
        false => unsafe { with_neon(sums, weights) },
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        false => with_simd128(sums, weights),
        _ => portable(sums, weights),
    }
}

#[inline(always)]
fn portable(sums: Rows, weights: Rows) -> i32 {
    let mut total = 0_i32;
    for side in 0..2 {
        for (&sum, &weight) in sums[side].iter().zip(weights[side]) {
            let clipped = sum.clamp(0, ONE);
            total =
                total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
        }
    }
    total
}

/// Pairs the sums and the weights of one side, a vector of `N` at a time.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
#[inline(always)]
fn vectors<'a, const N: usize>(
    sums: &'a [i16; HIDDEN],
    weights: &'a [i16; HIDDEN],
) -> impl Iterator<Item = (&'a [i16; N], &'a [i16; N])> {
    sums.as_chunks().0.iter().zip(weights.as_chunks().0)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn with_avx2(sums: Rows, weights: Rows) -> i32 {
    use bytemuck::cast;
    use std::arch::x86_64::*;
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ONE));
    let mut lanes = zero;
    for side in 0..2 {
        for (&sums, &weights) in vectors::<16>(sums[side], weights[side]) {
            let clipped = _mm256_min_epi16(_mm256_max_epi16(cast(sums), zero), one);
            let products = _mm256_madd_epi16(_mm256_mullo_epi16(clipped, cast(weights)), clipped);
            lanes = _mm256_add_epi32(lanes, products);
        }
    }
    cast::<_, [i32; 8]>(lanes).into_iter().fold(0, i32::wrapping_add)
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[target_feature(enable = "neon")]
#[inline]
fn with_neon(sums: Rows, weights: Rows) -> i32 {
    use bytemuck::cast;
    use std::arch::aarch64::*;
    let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(ONE));
    // With two totals, one multiplication need not wait for the other.
    let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
    for side in 0..2 {
        for (&sums, &weights) in vectors::<8>(sums[side], weights[side]) {
            let clipped = vminq_s16(vmaxq_s16(cast(sums), zero), one);
            let weighed = vmulq_s16(clipped, cast(weights));
            low = vmlal_s16(low, vget_low_s16(weighed), vget_low_s16(clipped));
            high = vmlal_high_s16(high, weighed, clipped);
        }
    }
    vaddvq_s32(vaddq_s32(low, high))
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[inline(always)]
fn with_simd128(sums: Rows, weights: Rows) -> i32 {
    use bytemuck::cast;
    use std::arch::wasm32::*;
    let mut lanes = i32x4_splat(0);
    for side in 0..2 {
        for (&sums, &weights) in vectors::<8>(sums[side], weights[side]) {
            let clipped = i16x8_min(i16x8_max(cast(sums), i16x8_splat(0)), i16x8_splat(ONE));
            lanes = i32x4_add(lanes, i32x4_dot_i16x8(i16x8_mul(clipped, cast(weights)), clipped));
        }
    }
    cast::<_, [i32; 4]>(lanes).into_iter().fold(0, i32::wrapping_add)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::prelude::*;

    #[test]
    fn this_processor_gives_what_any_other_would() {
        let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
        for most in [127, 400, i16::MAX].repeat(100) {
            let rows = [[(); HIDDEN]; 4].map(|row| row.map(|()| rng.random_range(-most..=most)));
            let (sums, weights) = ([&rows[0], &rows[1]], [&rows[2], &rows[3]]);
            assert_eq!(weighted_sum(Cpu::detect(), sums, weights), portable(sums, weights));
        }
    }
}
