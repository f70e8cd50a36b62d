//! `list`, `verify` and `convert`.

use serde_json::json;

use crate::*;

#[test]
fn list_gives_the_fields_of_the_contract() {
    let text = format!("Author: Author A\n\nOne\n{EASY}\n\nSolution\nrRR\n\n{NO_WORKER}");
    let results = Folder::with(&[("a.sok", &text)]).run("list a.sok --json").exits(2).results();
    let expected = json!({"file": "a.sok", "level": 1, "title": "One", "status": "ok", "message": null,
        "author": "Author A", "width": 7, "height": 3, "boxes": 1, "board": EASY, "solutions": 1});
    assert_eq!(results[0], expected);
    assert_eq!(
        (&results[1]["status"], &results[1]["board"]),
        (&json!("invalid"), &json!(NO_WORKER))
    );
}

#[test]
fn a_title_cannot_drive_the_terminal() {
    let title = "Red \x1b[31m\u{9b}2J\u{202e}\x07 text";
    let text = format!(
        "{title}\n{EASY}\nAuthor: {title}\n\nSolution {title}\nrRR\n\n{}",
        EASY.replace('$', "\x1b")
    );
    let folder = Folder::with(&[("a.sok", &text)]);
    for command in
        ["list --boards", "list --json", "solve", "solve --json -v", "verify", "convert -o b.slc"]
    {
        let ran = folder.run(&format!("{command} a.sok")).exits(2);
        assert!(
            !(ran.stdout + &ran.stderr).contains(['\x1b', '\u{9b}', '\u{202e}', '\x07']),
            "{command}"
        );
    }
    assert_eq!(folder.run("list a.sok --json").results()[0]["title"], title);
}

#[test]
fn verify_judges_the_moves_given() {
    let folder = Folder::with(&[("a.xsb", TURN), ("moves.txt", "\u{feff}u l\r\n2d\r\n")]);
    for (moves, code, status, step, length) in [
        ("ULdd", 0, "solved", "null", "4"),
        ("@moves.txt", 0, "solved", "null", "4"),
        ("ulD", 1, "unfinished", "null", "3"),
        ("ulDDD", 1, "illegal", "5", "4"),
        ("ul?", 2, "malformed", "null", "0"),
    ] {
        let ran = folder.run(&format!("verify a.xsb --json --solution {moves}")).exits(code);
        assert_eq!(
            ["status", "step", "moves"].map(|field| ran.column(field)),
            [status, step, length]
        );
    }
    assert!(
        folder
            .run_on("verify a.xsb --solution @-", "uldd")
            .exits(0)
            .stdout
            .contains("2 pushes, 1 box line,")
    );
    folder.run("verify a.xsb --solution @gone.txt").exits(2).complains("gone.txt");
}

#[test]
fn verify_judges_each_saved_list() {
    let text = format!("{EASY}\n\nSolution\nrRR\n\nSnapshot\nr\n\nReverse\n[]L\n\n{TURN}");
    let ran = Folder::with(&[("a.sok", &text)]).run("verify a.sok --json").exits(1);
    assert_eq!(ran.column("status"), "solved,unfinished,illegal,unfinished");
    assert_eq!(
        (ran.column("moves"), ran.column("name")),
        ("3,1,0,0".into(), "Solution,Snapshot,Reverse,null".into())
    );
}

#[test]
fn convert_keeps_what_it_can_and_tells_of_the_rest() {
    let text = format!(
        "Collection: Samples\nAuthor: Author A\n\n; #####\n\n{EASY}\nAuthor: Author B\nA note.\n\nSolution\nrRR\n\n"
    );
    let folder = Folder::with(&[("a.sok", &text)]);
    assert_eq!(folder.run("convert a.sok -o b.sok").exits(0).stderr, "");
    assert_eq!(folder.read("b.sok"), text);
    assert_eq!(folder.run_on("convert - -o -", &text).exits(0).stdout, text);
    folder.run("convert a.sok -o b.xsb").exits(0).complains("1 saved move list");
    folder.run("convert a.sok -o b.slc").exits(0).complains("1 saved move list, 1 line of notes");
    assert!(folder.read("b.slc").contains(r#"Copyright="Author A" MaxWidth="7" MaxHeight="3""#));
    let listed = folder.run("list b.slc b.xsb --json").exits(0);
    assert_eq!(
        (listed.column("title"), listed.column("author")),
        ("#####,#####".into(), "Author B,Author B".into())
    );
}

#[test]
fn convert_writes_nothing_rather_than_lose_something() {
    let text = format!("{EASY}\n\nSolution\nrRR\n\n{TURN}\n");
    let folder = Folder::with(&[("a.xsb", &text)]);
    folder.run("convert a.xsb -o a.xsb").exits(2).complains("would lose 1 saved move list");
    folder.run("convert a.xsb --level 1 -o a.xsb").exits(2).complains("--level leaves out");
    folder.run("convert a.xsb gone.xsb -o b.sok").exits(2).complains("gone.xsb");
    folder.run("convert a.xsb -o b.pdf").exits(2).complains(".sok, .xsb or .slc");
    assert_eq!((folder.names(), folder.read("a.xsb")), (vec!["a.xsb".to_owned()], text));
}

#[test]
fn joining_files_keeps_each_credit_and_every_solution() {
    let first = format!("Author: Author A\n\nOne\n{EASY}\n\nSolution\nrRR\n");
    let second = format!(
        "Collection: More\n\nUno\n{EASY}\n\nSolution\nrRR\n\nSolution\nrlrRR\n\nTwo\n{TURN}\n"
    );
    let folder = Folder::with(&[("a.sok", &first), ("b.sok", &second)]);
    folder.run("convert a.sok b.sok -o all.sok").exits(0);
    assert_eq!(folder.run("list all.sok --json").column("author"), "Author A,null,null");
    folder.run("convert a.sok b.sok --merge -o all.sok").exits(0);
    assert_eq!(folder.run("list all.sok --json").column("solutions"), "2,0");
    assert!(folder.read("all.sok").contains("Collection: More\nAlso titled: Uno\n"));
}

#[test]
fn a_numbered_board_is_solved_without_its_numbers() {
    let folder = Folder::with(&[("a.txt", "1 #####\n2 #@  #\n3 # $ #\n4 # . #\n5 #####\n")]);
    assert_eq!(
        folder.run("solve a.txt --algorithm step-bfs --json").exits(0).column("solution"),
        "rD"
    );
}

#[test]
fn a_board_for_another_puzzle_gets_no_verdict() {
    let folder = Folder::with(&[("a.sok", &format!("{EASY}\nPuzzle Type: Trioban\n"))]);
    let ran = folder.run("solve a.sok --json").exits(2);
    assert_eq!(ran.column("status"), "invalid");
    assert!(ran.column("message").contains("Puzzle Type is Trioban"));
}

#[test]
fn symbols_are_suggested_and_then_solve_the_level() {
    for (board, symbols) in [
        ("XXXXXXX\nXM.J.GX\nXXXXXXX\n", "wall=X,floor=.,goal=G,box=J,worker=M"),
        ("#######\n#& B X#\n#######\n", "worker=&,box=B,goal=X"),
        ("LEVELS\n\n#######\n#P.*.O#\n#######\n", "worker=P,floor=.,box=*,goal=O"),
    ] {
        let folder = Folder::with(&[("a.txt", board)]);
        assert!(folder.run("solve a.txt --json").exits(2).column("message").contains("--symbols"));
        for input in ["a.txt", ".", "-"] {
            let input_text = if input == "-" { board } else { "" };
            let ran =
                folder.run_on(&format!("solve {input} --json --symbols {symbols}"), input_text);
            assert_eq!(ran.exits(0).column("solution"), "rRR");
        }
        folder.run(&format!("verify a.txt --solution rrr --symbols {symbols}")).exits(0);
        folder.run(&format!("convert a.txt -o b.sok --symbols {symbols}")).exits(0);
        assert_eq!(folder.run("list b.sok --json").column("board"), EASY);
        folder.run("list a.txt --symbols door=D").exits(2).complains("box-on-goal");
    }
}

#[test]
fn verify_gives_a_row_for_each_worded_solution() {
    let text =
        format!("{EASY}\n\nSolution\nRight, Right, Right\n\nSolution\nR, R\n\nSolution\nrechts\n");
    let ran = Folder::with(&[("a.sok", &text)]).run("verify a.sok --json");
    assert_eq!(ran.column("status"), "solved,unfinished,malformed");
}

#[test]
fn a_folder_without_level_files_names_the_extensions_sought() {
    Folder::with(&[("screen.1", EASY)])
        .run("list .")
        .exits(2)
        .complains(".sok, .xsb, .slc or .txt");
}
