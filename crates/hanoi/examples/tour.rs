//! A tour of the crate: `cargo run -p hanoi --example tour`.

use hanoi::{Puzzle, Rules, Variant};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("Three discs:");
    for step in Puzzle::classic(3)?.solve()?.moves() {
        println!("  disc {}: {step}", step.disc);
    }

    let legend = Puzzle::classic(64)?.solve()?;
    let billion = 1_000_000_000u64;
    println!("64 discs take {} moves.", legend.count());
    println!("  The billionth is {},", legend.move_at(billion)?);
    println!("  and leaves {}.", legend.state_after(billion)?);

    let four_pegs = Puzzle::tower(Rules::new(4, Variant::Classic)?, 64)?.solve()?;
    println!("With a fourth peg they take {}.", four_pegs.count());

    let answer = "1. Move disk 1 from Peg 1 to Peg 3.\n2. Move disk 2 from Peg 1 to Peg 3.";
    let verdict = Puzzle::classic(2)?.verify(answer.as_bytes(), None)?;
    println!("A hasty answer is {}: {}.", verdict.status, verdict.message.unwrap_or_default());
    Ok(())
}
