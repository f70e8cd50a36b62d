//! Batches that are stopped: by Ctrl-C, `kill -9`, a closed pipe or a file that cannot grow.

use std::io::{BufRead, BufReader};
use std::process::Child;

use rustix::process::{Pid, Signal, kill_process};

use crate::*;

/// Starts a batch that cannot finish, and waits until it has reported five levels.
fn stuck_batch() -> (Folder, Child) {
    let folder =
        Folder::with(&[("a.xsb", &format!("{}Hard\n{HARD}\n\nLast\n{TURN}", corridors(5)))]);
    let mut child = folder
        .command("solve a.xsb --algorithm step-bfs --threads 1 --json -o out.sok")
        .spawn()
        .unwrap();
    assert_eq!(BufReader::new(child.stdout.as_mut().unwrap()).lines().take(5).count(), 5);
    (folder, child)
}

fn stop(child: Child, signal: Signal) -> Ran {
    kill_process(Pid::from_child(&child), signal).unwrap();
    child.wait_with_output().unwrap().into()
}

#[track_caller]
fn assert_resumes(folder: &Folder) {
    assert_eq!(folder.run("list out.sok --json").exits(0).column("solutions"), "1,1,1,1,1,0,0");
    let resumed = folder
        .run("solve a.xsb --algorithm step-bfs --node-limit 999 --json -o out.sok --resume")
        .exits(3);
    assert!(resumed.column("nodes").starts_with("0,0,0,0,0,"));
    assert_eq!(folder.names(), ["a.xsb", "out.sok"]);
    assert_eq!(folder.read("out.sok").matches("Solution").count(), 6);
}

#[test]
fn ctrl_c_exits_with_130_and_folds_the_results_in() {
    for signal in [Signal::INT, Signal::TERM] {
        let (folder, child) = stuck_batch();
        stop(child, signal).exits(130);
        assert_eq!(folder.read("out.sok").matches("Solution").count(), 5);
        assert_resumes(&folder);
    }
}

#[test]
fn kill_9_loses_no_reported_result() {
    let (folder, child) = stuck_batch();
    stop(child, Signal::KILL);
    assert_eq!(folder.names(), ["a.xsb", "out.sok", "out.sok.journal"]);
    assert_resumes(&folder);
}

#[test]
fn a_second_writer_is_refused_but_a_reader_is_not() {
    let (folder, child) = stuck_batch();
    let (writer, reader) =
        (folder.run("solve a.xsb --level 1 -o out.sok"), folder.run("verify out.sok --level 1-5"));
    stop(child, Signal::INT).exits(130);
    writer.exits(2).complains("another pushpeg");
    reader.exits(0);
}

#[test]
fn ctrl_c_works_while_waiting_for_input() {
    let folder = Folder::with(&[]);
    let mut child = folder.command("solve - --json --jobs 1").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(corridors(200).as_bytes()).unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&[("a.xsb", &corridors(1500))]);
    for command in [
        "solve a.xsb",
        "solve a.xsb -o out.sok",
        "convert a.xsb -o copy.sok",
        "list a.xsb --json",
        "verify a.xsb",
        "convert a.xsb -o -",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            Ran::from(folder.command(command).stdout(writer).output().unwrap()).exits(0).stderr,
            "",
            "{command}"
        );
    }
    assert_eq!(folder.names(), ["a.xsb", "copy.sok", "out.sok"]);
    // With a file to fill, the batch goes on.
    assert_eq!(folder.run("verify out.sok --json").exits(0).results().len(), 1500);
}

#[test]
fn results_come_while_the_pipe_is_still_open() {
    for threads in [1, 8] {
        let folder = Folder::with(&[]);
        let mut child =
            folder.command(&format!("solve - --json --threads {threads}")).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let (sender, results) = std::sync::mpsc::channel();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        std::thread::spawn(move || {
            lines.map(Result::unwrap).try_for_each(|line| sender.send(line))
        });
        // Fewer levels than threads. Notes may still follow the last, so it has to wait.
        input.write_all(corridors(5).as_bytes()).unwrap();
        for _ in 0..3 {
            results.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
        }
        drop(input);
        assert_eq!(results.iter().count(), 2);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_level_that_outlasts_every_run_does_not_starve_the_next() {
    for signal in [Signal::INT, Signal::KILL] {
        let (folder, child) = stuck_batch();
        // A search counts as a try once it is in the journal.
        while !folder.read("out.sok.journal").contains("$ $ $") {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        stop(child, signal);
        let resume =
            "solve a.xsb --algorithm step-bfs --threads 1 --node-limit 999 -o out.sok --resume";
        let text = folder.run(resume).exits(3).stdout;
        assert!(text.find("Last").unwrap() < text.find("Hard").unwrap(), "{text}");
        assert!(!folder.read("out.sok").contains("Tried"));
    }
}

/// A limit on the size of files stands in for a full disk.
#[test]
fn a_write_error_is_an_error_and_loses_no_reported_result() {
    let levels = corridors(400);
    let folder = Folder::with(&[("a.sok", &levels)]);
    let run_within = |blocks: usize| {
        let script = format!("ulimit -f {blocks}; exec \"$0\" sokoban solve a.sok -o a.sok --json");
        let shell = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_pushpeg")])
            .current_dir(folder.path(""))
            .output();
        Ran::from(shell.unwrap()).exits(2).complains("cannot write")
    };
    assert_eq!(run_within(1).stdout, "");
    assert_eq!(folder.read("a.sok"), levels);

    // Room for the levels, but not for their solutions as well.
    let reported = run_within(levels.len() / 512 + 4).results();
    let saved = folder.run("verify a.sok --json").results();
    assert!(
        reported
            .iter()
            .all(|result| saved[result["level"].as_u64().unwrap() as usize - 1]["status"]
                == "solved")
    );
    folder.run("solve a.sok -o a.sok --resume").exits(0);
    assert_eq!(folder.run("verify a.sok --json").exits(0).results().len(), 400);
    assert_eq!(folder.names(), ["a.sok"]);
}
