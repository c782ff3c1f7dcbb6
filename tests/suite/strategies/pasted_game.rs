#[test]
fn shrunk_failure() {
    use blockfall::input::Input;
    use blockfall::testing::{Script, Step};
    use blockfall::{Action, Block, BlockState, BlockType, Cell, Edit, Spin};

    let rules = "guideline half_turns=true clear_delay=250ms".parse().unwrap();
    let handling = "modern arr=0ms".parse().unwrap();
    let script = Script::new(rules, handling, 2)
        .with_mode::<Ticking<false>>()
        .with_stack("
            #.........
            ###....###")
        .then(Step::SetRule("hold", "false"))
        .then(Step::SetRule("clear_delay", "500ms"))
        .repeat(3, Step::Wait(500_000_000))
        .then(Step::Play)
        .then(Step::WaitUntilDue)
        .then(Step::Input(Input::Edit(Edit::SetCell { x: 0, y: 19, cell: Cell::Locked(BlockType::T) })))
        .then(Step::Input(Input::Edit(Edit::SetCell { x: 1, y: -1, cell: Cell::Empty })))
        .then(Step::Input(Input::Edit(Edit::RaiseRow { cells: 903 })))
        .then(Step::Input(Input::Place(Block::new(BlockType::I, BlockState::Top, 1, 2), Spin::None)))
        .then(Step::Input(Input::Garbage { rows: 1, hole: 2 }))
        .then(Step::Input(Input::Press(Action::MoveLeft)));
    // The game ends with blocks: 1, lines: 0, level: 1, score: 25
    // ...oo.....
    // ...oo.....
    // ..........
    // #.....SS..
    // T##::SS###
    // ###::..###
    blockfall::testing::check_all(&script).unwrap(); // Or your own property.
}
