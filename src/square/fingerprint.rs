//! A hash that is the same in every process and on every platform: 64-bit FNV-1a.

/// Stored checkpoints depend on every bit of this, so it may never change.
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn add_number(&mut self, number: u64) {
        self.add_bytes(&number.to_le_bytes());
    }

    /// The length goes first, so that `ab`, `c` differs from `a`, `bc`.
    pub fn add_text(&mut self, text: &str) {
        self.add_number(text.len() as u64);
        self.add_bytes(text.as_bytes());
    }

    fn add_bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    /// Only 53 bits, as JavaScript's numbers hold no more.
    pub fn finish(self) -> u64 {
        (self.0 ^ self.0 >> 53) & ((1 << 53) - 1)
    }
}
