use std::io::{self, Write};

use crate::options::{Options, is_command};
use crate::referee::Record;
use crate::system;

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
    let attack_per_minute = |side| {
        let seconds = total(side, &|record| record.elapsed.as_secs_f64());
        60.0 * total(side, &|record| record.attack.into()) / seconds.max(1e-9)
    };
    let mut commands_moves = 0.0;
    for (side, bot) in options.bots.iter().enumerate() {
        let total = |of: &dyn Fn(&Record) -> f64| total(side, of);
        let blocks = total(&|record| record.blocks.into());
        writeln!(
            out,
            "{bot}: {blocks} blocks, {:.3} rows a block, {} top-outs",
            attack_per_block(side),
            total(&|record| record.has_topped_out.into())
        )?;
        if options.pace.is_some() {
            let seconds = total(&|record| record.elapsed.as_secs_f64());
            writeln!(
                out,
                "  {:.1} rows a minute, {:.2} blocks a second",
                attack_per_minute(side),
                blocks / seconds.max(1e-9)
            )?;
        }
        let [by_t, by_others] = [0, 1].map(|kind| total(&|record| record.spins[kind].into()));
        writeln!(
            out,
            "  {by_t} T-spins, {by_others} other spins, {} surges",
            total(&|record| record.surges.into())
        )?;
        let seconds = total(&|record| record.thinking.as_secs_f64());
        let positions = total(&|record| record.positions);
        writeln!(
            out,
            "  {:.2} ms {} and {:.0} positions a move, {:.0} a second",
            1e3 * seconds / blocks.max(1.0),
            if is_command(bot) {
                "by the clock"
            } else {
                "of processor time"
            },
            positions / blocks.max(1.0),
            positions / seconds.max(1e-9)
        )?;
        if is_command(bot) {
            commands_moves += blocks;
        }
        if options.bots.len() == 2 && total(&|record| record.sees_garbage.into()) == 0.0 {
            writeln!(
                out,
                "  It was not told of pending garbage, which `ours` sees."
            )?;
        }
        if options.pace.is_some() && !bot.starts_with("ours:") && bot != "ours" {
            writeln!(
                out,
                "  It was not told the pace or the delays, which `ours` knows."
            )?;
        }
    }
    if let Some(time) = system::bots_time().filter(|_| commands_moves > 0.0) {
        writeln!(
            out,
            "Commands used {:.2} ms of processor time a move, with their start and their messages.",
            1e3 * time.as_secs_f64() / commands_moves
        )?;
    }
    if options.bots.len() == 1 {
        if options.pace.is_some() {
            writeln!(out, "attack_per_minute={:.1}", attack_per_minute(0))?;
        }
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
