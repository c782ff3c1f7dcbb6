use std::io::{self, Write};

use crate::options::Options;
use crate::referee::Record;

pub fn write(options: &Options, games: &[[Record; 2]], out: &mut impl Write) -> io::Result<()> {
    for (number, records) in (1..).zip(games) {
        for (bot, cause) in options
            .bots
            .iter()
            .zip(records)
            .filter_map(|(bot, record)| Some((bot, record.forfeit.as_ref()?)))
        {
            writeln!(out, "game {number}: {bot} forfeits: {cause}")?;
        }
    }
    let total = |side: usize, of: &dyn Fn(&Record) -> f64| {
        games.iter().map(|records| of(&records[side])).sum::<f64>()
    };
    let attack_per_block = |side| {
        total(side, &|record| record.attack.into())
            / total(side, &|record| record.blocks.into()).max(1.0)
    };
    for (side, bot) in options.bots.iter().enumerate() {
        let total = |of: &dyn Fn(&Record) -> f64| total(side, of);
        let (blocks, seconds) = (
            total(&|record| record.blocks.into()),
            total(&|record| record.thinking.as_secs_f64()),
        );
        let positions = total(&|record| record.positions);
        writeln!(
            out,
            "{bot}: {blocks} blocks, {:.3} rows a block, {} top-outs",
            attack_per_block(side),
            total(&|record| record.has_topped_out.into())
        )?;
        let [by_t, by_others] = [0, 1].map(|kind| total(&|record| record.spins[kind].into()));
        writeln!(
            out,
            "  {by_t} T-spins, {by_others} other spins, {} surges",
            total(&|record| record.surges.into())
        )?;
        writeln!(
            out,
            "  {:.2} ms and {:.0} positions a move, {:.0} a second",
            1e3 * seconds / blocks.max(1.0),
            positions / blocks.max(1.0),
            positions / seconds.max(1e-9)
        )?;
    }
    if options.bots.len() == 1 {
        return writeln!(out, "attack_per_piece={:.3}", attack_per_block(0));
    }
    let [wins, losses] = [0, 1].map(|side| total(side, &|record| record.has_won.into()));
    let count = games.len() as f64;
    let (draws, share) = (
        count - wins - losses,
        (count + wins - losses) / (2.0 * count),
    );
    let [low, high] = wilson_interval(share, count);
    writeln!(
        out,
        "The first bot's share, with a draw as half, and its 95% confidence interval:"
    )?;
    writeln!(
        out,
        "wins={wins} losses={losses} draws={draws} share={share:.3} low={low:.3} high={high:.3}"
    )
}

fn wilson_interval(share: f64, games: f64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let spread = Z * (share * (1.0 - share) / games + Z * Z / (4.0 * games * games)).sqrt();
    [-spread, spread].map(|offset| {
        ((share + Z * Z / (2.0 * games) + offset) / (1.0 + Z * Z / games)).clamp(0.0, 1.0)
    })
}
