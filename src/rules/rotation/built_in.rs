//! The built-in rotation systems, in their published form.

use super::{KickTable, RotationSystem, TypeRotation};
use crate::piece::BlockState;
use crate::piece::BlockType::{I, J, L, O, S, T, Z};
use crate::rules::text::presets;

/// Which built-in system a table is, so that search finds its kernel without comparing tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BuiltIn {
    Classic,
    Srs,
    SrsPlus,
    Nes,
    Ars,
}

/// The classic system with these entry points, kicks and pictures.
macro_rules! boxes {
    ($($kind:ident $corner:expr, $kicks:ident, $pictures:expr;)*) => {{
        let system = RotationSystem::CLASSIC;
        $(let Ok(system) = system.with_boxes($kind, $pictures, $corner) else {
            panic!("a built-in picture is wrong")
        };
        let system = system.with_kicks($kind, &KickTable::$kicks);)*
        system
    }};
}

impl RotationSystem {
    /// The boxes of [`SHAPES`](crate::SHAPES) as they are, entering in state `Top`, with no kicks.
    pub const CLASSIC: Self = {
        let rotation = TypeRotation {
            spawn_state: BlockState::Top,
            spawn_corner: (3, 21),
            box_offsets: [(0, 0); 4],
            kicks: &KickTable::NONE,
        };
        Self {
            by_type: [rotation; 7],
            built_in: Some(BuiltIn::Classic),
        }
    };

    /// The Super Rotation System of Guideline games.
    pub const SRS: Self = boxes! {
        I (3, 21), SRS_I, ["..../####/..../....", "..#./..#./..#./..#.", "..../..../####/....", ".#../.#../.#../.#.."];
        J (3, 21), SRS, ["#../###/...", ".##/.#./.#.", ".../###/..#", ".#./.#./##."];
        L (3, 21), SRS, ["..#/###/...", ".#./.#./.##", ".../###/#..", "##./.#./.#."];
        S (3, 21), SRS, [".##/##./...", ".#./.##/..#", ".../.##/##.", "#../##./.#."];
        T (3, 21), SRS, [".#./###/...", ".#./.##/.#.", ".../###/.#.", ".#./##./.#."];
        Z (3, 21), SRS, ["##./.##/...", "..#/.##/.#.", ".../##./.##", ".#./##./#.."];
        O (4, 21), NONE, ["##/##"; 4];
    }
    .marked(BuiltIn::Srs);

    /// SRS with TETR.IO's symmetric kicks for I.
    pub const SRS_PLUS: Self = Self::SRS
        .with_kicks(I, &KickTable::SRS_PLUS_I)
        .marked(BuiltIn::SrsPlus);

    /// The NES game's system: right-handed, with no kicks.
    pub const NES: Self = boxes! {
        I (3, 21), NONE, ["..../..../####/....", "..#./..#./..#./..#.", "..../..../####/....", "..#./..#./..#./..#."];
        J (4, 20), NONE, [".../###/..#", ".#./.#./##.", "#../###/...", ".##/.#./.#."];
        L (4, 20), NONE, [".../###/#..", "##./.#./.#.", "..#/###/...", ".#./.#./.##"];
        S (4, 20), NONE, [".../.##/##.", ".#./.##/..#", ".../.##/##.", ".#./.##/..#"];
        T (4, 20), NONE, [".../###/.#.", ".#./##./.#.", ".#./###/...", ".#./.##/.#."];
        Z (4, 20), NONE, [".../##./.##", "..#/.##/.#.", ".../##./.##", "..#/.##/.#."];
        O (4, 19), NONE, ["##/##"; 4];
    }
    .marked(BuiltIn::Nes);

    /// The Arika Rotation System of TGM: blocks keep their bottom row, and kick one column sideways.
    pub const ARS: Self = boxes! {
        I (3, 20), NONE, ["..../####/..../....", "..#./..#./..#./..#.", "..../####/..../....", "..#./..#./..#./..#."];
        J (3, 20), ARS, [".../###/..#", ".#./.#./##.", ".../#../###", ".##/.#./.#."];
        L (3, 20), ARS, [".../###/#..", "##./.#./.#.", ".../..#/###", ".#./.#./.##"];
        S (3, 20), ARS, [".../.##/##.", "#../##./.#.", ".../.##/##.", "#../##./.#."];
        T (3, 20), ARS, [".../###/.#.", ".#./##./.#.", ".../.#./###", ".#./.##/.#."];
        Z (3, 20), ARS, [".../##./.##", "..#/.##/.#.", ".../##./.##", "..#/.##/.#."];
        O (4, 19), NONE, ["##/##"; 4];
    }
    .marked(BuiltIn::Ars);

    const fn marked(mut self, name: BuiltIn) -> Self {
        self.built_in = Some(name);
        self
    }
}

presets!(RotationSystem: CLASSIC SRS SRS_PLUS NES ARS);
