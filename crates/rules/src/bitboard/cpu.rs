//! Runs hot code with the instructions that this processor has beyond the oldest x86-64. They
//! change no result. Every ARM processor that the app runs on has a vector unit, so ARM needs no
//! such check.

/// What the processor was found to have.
#[derive(Clone, Copy, Debug)]
pub struct Cpu {
    modern: bool,
}

impl Cpu {
    pub fn detect() -> Self {
        Self {
            #[cfg(not(target_arch = "x86_64"))]
            modern: false,
            #[cfg(target_arch = "x86_64")]
            modern: is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt"),
        }
    }

    #[inline(always)]
    pub fn has_avx2(self) -> bool {
        self.modern
    }

    /// Only code that is inlined into `work` uses the extra instructions, so the closure needs
    /// `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.modern {
            // SAFETY: `detect`, the only constructor, found each feature that `modern` enables.
            #[allow(unsafe_code)]
            return unsafe { modern(work) };
        }
        plain(work)
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn modern<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline(never)]
fn plain<T>(work: impl FnOnce() -> T) -> T {
    work()
}
