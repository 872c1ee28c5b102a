//! Times Prolog programs that define `top/0`, beside `swipl -O` and `gplc` where those are installed.
//!
//! ```text
//! cargo bench --bench programs [-- FILE-OR-FOLDER...]
//! ```
//!
//! Each system runs `top` in a failure-driven loop and reports its own CPU time, so loading is left out. The
//! systems take turns, and the best of the rounds counts.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUNDS: usize = 3;
/// How long one timed run should last.
const MILLISECONDS: f64 = 150.0;

/// In the Prolog that all three systems read, with names that no program is likely to use.
const DRIVER: &str = "
bench_main :- read(N), bench_loop(1), statistics(runtime, [T0|_]), bench_loop(N), statistics(runtime, [T1|_]),
    T is T1 - T0, nl, write(bench_time(T)), nl, halt.
bench_loop(N) :- bench_count(N), ( top -> fail ; halt(1) ).
bench_loop(_).
bench_count(_).
bench_count(N) :- N > 1, M is N - 1, bench_count(M).
";

#[derive(Clone, Copy, PartialEq)]
enum System {
    Grevy,
    Swipl,
    Gplc,
}

fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

impl System {
    /// The command that runs the driver on a program, or `None` if the system cannot compile it.
    fn command(self, program: &Path, scratch: &Path) -> Option<Command> {
        let driver = scratch.join("driver.pl");
        std::fs::write(&driver, DRIVER).ok()?;
        let mut command = match self {
            Self::Grevy => Command::new(env!("CARGO_BIN_EXE_grevy")),
            Self::Swipl => Command::new("swipl"),
            Self::Gplc => {
                let (start, binary) = (scratch.join("start.pl"), scratch.join("native"));
                std::fs::write(&start, ":- initialization(bench_main).\n").ok()?;
                let mut compile = Command::new("gplc");
                compile
                    .args(["--no-top-level", "--global-size", "500000", "-o"])
                    .args([&binary, program, &driver, &start]);
                return compile.output().ok()?.status.success().then(|| Command::new(binary));
            }
        };
        command
            .args((self == Self::Swipl).then_some("-O"))
            .args(["-q", "-g", "bench_main"])
            .args([program, &driver]);
        Some(command)
    }
}

/// The milliseconds that this many runs of `top` take.
fn measure(command: &mut Command, runs: u64, scratch: &Path) -> Option<f64> {
    let input = scratch.join("runs");
    std::fs::write(&input, format!("{runs}.\n")).ok()?;
    let output = command.stdin(std::fs::File::open(input).ok()?).stderr(Stdio::null()).output().ok()?;
    let text = String::from_utf8_lossy(&output.stdout);
    text.rsplit_once("bench_time(")?.1.split_once(')')?.0.parse().ok()
}

fn calibrate(command: &mut Command, scratch: &Path) -> Option<u64> {
    let mut runs = 1;
    loop {
        let time = measure(command, runs, scratch)?;
        if time >= MILLISECONDS / 10.0 {
            return Some((runs as f64 * MILLISECONDS / time).ceil() as u64);
        }
        runs *= if time < 2.0 { 30 } else { 8 };
    }
}

/// Microseconds for one run of `top` in each system.
fn compare(systems: &[System], program: &Path, scratch: &Path) -> Vec<Option<f64>> {
    let prepare = |system: &System| {
        let mut command = system.command(program, scratch)?;
        let runs = calibrate(&mut command, scratch)?;
        Some((command, runs, f64::INFINITY))
    };
    let mut entries: Vec<Option<(Command, u64, f64)>> = systems.iter().map(prepare).collect();
    for _ in 0..ROUNDS {
        for (command, runs, best) in entries.iter_mut().flatten() {
            *best =
                measure(command, *runs, scratch).map_or(*best, |time| best.min(1000.0 * time / *runs as f64));
        }
    }
    entries.into_iter().map(|entry| Some(entry?.2)).collect()
}

/// The least wall time, in milliseconds, to start, call one library predicate and halt.
fn start_up(program: &str) -> f64 {
    let once = |_| {
        let start = Instant::now();
        let status =
            Command::new(program).args(["-q", "-g", "append(_, [b], [a, b])", "-t", "halt"]).status();
        if status.is_ok_and(|status| status.success()) {
            1000.0 * start.elapsed().as_secs_f64()
        } else {
            f64::NAN
        }
    };
    (0..30).map(once).fold(f64::NAN, f64::min)
}

fn programs() -> std::io::Result<Vec<PathBuf>> {
    let mut given: Vec<PathBuf> =
        std::env::args().skip(1).filter(|word| !word.starts_with("--")).map(Into::into).collect();
    if given.is_empty() {
        given.push(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/programs"));
    }
    let mut files = Vec::new();
    for path in given {
        if path.is_dir() {
            files.extend(
                path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?,
            );
        } else {
            files.push(path);
        }
    }
    files.retain(|file| file.extension().is_some_and(|ending| ending == "pl"));
    files.sort();
    Ok(files)
}

fn main() -> Result<(), Box<dyn Error>> {
    let scratch = tempfile::tempdir()?;
    let peers =
        [(System::Swipl, "swipl"), (System::Gplc, "gplc")].into_iter().filter(|peer| is_installed(peer.1));
    let (systems, names): (Vec<System>, Vec<&str>) =
        [(System::Grevy, "grevy")].into_iter().chain(peers).unzip();
    println!("Microseconds for one run, and how many times as fast Grevy is.\n");
    println!("{:18}{}", "", names.iter().map(|name| format!("{name:>12}{:8}", "")).collect::<String>());
    let mut ratios = vec![Vec::new(); systems.len()];
    for program in programs()? {
        let times = compare(&systems, &program, scratch.path());
        print!("{:18}", program.file_stem().unwrap_or_default().to_string_lossy());
        for (position, time) in times.iter().enumerate() {
            let ratio = time.zip(times[0]).filter(|_| position > 0).map(|(peer, own)| peer / own);
            ratios[position].extend(ratio);
            let time = time.map_or("fails".to_owned(), |time| format!("{time:.2}"));
            print!("{time:>12}{:>8}", ratio.map_or(String::new(), |ratio| format!("{ratio:.2}×")));
        }
        println!();
    }
    println!();
    for (name, ratios) in names.iter().zip(&ratios).filter(|(_, ratios)| !ratios.is_empty()) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        let lowest = ratios.iter().copied().fold(f64::INFINITY, f64::min);
        println!(
            "against {name}: geometric mean {mean:.2}×, lowest {lowest:.2}×, over {} programs",
            ratios.len()
        );
    }
    print!("start-up: grevy {:.1} ms", start_up(env!("CARGO_BIN_EXE_grevy")));
    if systems.contains(&System::Swipl) {
        print!(", swipl {:.1} ms", start_up("swipl"));
    }
    println!();
    Ok(())
}
