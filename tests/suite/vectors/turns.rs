use blockfall::rules::*;
use blockfall::*;

use crate::support::*;

type Cells = [(i32, i32); 4];

pub fn cells(text: &str) -> Cells {
    let pair = |cell: &str| {
        cell.split_once(',')
            .map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()))
    };
    let mut cells: Vec<_> = text.split([' ', ';']).filter_map(pair).collect();
    cells.sort_unstable();
    cells.try_into().unwrap()
}

/// Sets a block up, turns it, and checks where it ends.
fn turned(
    rules: Rules,
    [stack, kind, state, before, turn, after]: [&str; 6],
    case: &str,
) -> Tetris {
    let kind = BlockType::from_letter(kind.chars().next().unwrap()).unwrap();
    let turns = "0R2L".find(state).unwrap();
    let state = (0..turns).fold(rules.spawn(kind).state, |state, _| {
        state.turned(Turn::Clockwise)
    });
    let before = cells(before);
    let mut game = game(rules, stack);
    put(
        &mut game,
        kind,
        state,
        before[0].0,
        before.iter().map(|cell| cell.1).min().unwrap(),
    );
    assert_eq!(
        cells_of(game.board(), game.block().unwrap()),
        before,
        "{case}"
    );
    let has_turned = game.apply(match turn {
        "cw" => Action::Rotate,
        "ccw" => Action::RotateBack,
        _ => Action::RotateHalf,
    });
    let found = has_turned.then(|| cells_of(game.board(), game.block().unwrap()));
    assert_eq!(found, (after != "fail").then(|| cells(after)), "{case}");
    game
}

pub fn check_ars(case: &str) {
    let fields: Vec<_> = case.split(" | ").collect();
    let (kind, state) = fields[1].split_once(' ').unwrap();
    turned(
        Rules::TGM,
        [fields[0], kind, state, fields[2], fields[3], fields[4]],
        case,
    );
}

pub fn check_league(case: &str) {
    let fields: Vec<_> = case.split(' ').collect();
    for (spins, verdict) in [
        (SpinRule::TSpins, fields[8]),
        (SpinRule::AllMiniPlus, fields[9]),
    ] {
        let setup = [0, 1, 2, 3, 4, 6].map(|index| fields[index]);
        let mut game = turned(Rules::TETRA_LEAGUE.with_spins(spins), setup, case);
        // Sources disagree on what the fifth kick makes of these.
        if fields[10] != "disputed" {
            assert_eq!(
                format!("{:?}", hard_drop(&mut game).spin()).to_lowercase(),
                verdict,
                "{case}"
            );
        }
    }
}
