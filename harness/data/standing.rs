//! Which of several cards gets a name that they share.

use judgecall_engine::builtin::{Naming, Standing};

/// A card's claim to a name.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    /// The card's whole English name.
    pub card: String,
    pub naming: Naming,
    pub face: u8,
    pub standing: Standing,
}

impl Claim {
    pub fn is_english(&self) -> bool {
        self.naming < Naming::Foreign
    }

    /// The least is the best. English comes first, then a real card, then a whole name before a face's.
    fn rank(&self) -> (bool, bool, Naming) {
        (!self.is_english(), self.standing < Standing::Unknown, self.naming.min(Naming::Foreign))
    }
}

/// The best claim of each card, the best of all first.
pub(super) fn sorted(mut claims: Vec<Claim>) -> Vec<Claim> {
    claims.sort_by_cached_key(|claim| (super::fold_name(&claim.card), claim.rank(), claim.naming));
    claims.dedup_by_key(|claim| super::fold_name(&claim.card));
    claims.sort_by_key(Claim::rank);
    claims
}

/// Those of some [`sorted`] claims that nothing beats. More than one leave the name in doubt.
pub(super) fn best(claims: &[Claim]) -> &[Claim] {
    claims.chunk_by(|a, b| a.rank() == b.rank()).next().unwrap_or_default()
}
