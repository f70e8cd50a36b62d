//! What `convert` and `generate` keep of a file that they replace, and `--force`.

use crate::*;

const GENERATE: &str = "generate --size 7 --boxes 2 --seed 3";

#[test]
fn a_file_with_something_to_lose_is_replaced_only_by_force() {
    let journal = format!("{}\t-\trRR\n", EASY.replace('\n', "|"));
    for (old, journal, loss) in [
        (format!("{EASY}\n\nSolution\nrRR\n"), "", "1 saved move list (the first at level 1)"),
        (EASY.to_owned(), "", "1 level (the first at level 1)"),
        (format!("{TURN}\n\n{NO_WORKER}"), "", "(the first at level"),
        ("+ + + + +\n+ * @ X +\n+ + + + +".to_owned(), "", "lose 1 level ("),
        (EASY.to_owned(), &journal, "1 saved move list"),
        (format!("{TURN}\n\nSnapshot\nu\n"), "", "1 saved move list"),
        (format!("1\n{TURN}\n\n2\n{EASY}\nMine.\n"), "", "1 note (the first at level"),
        (format!("Corridor\n{EASY}\n"), "", "1 title"),
        (format!("Collection: Mine\n\n1\n{TURN}\n"), "", "1 title"),
        ("Dear reader".to_owned(), "", "1 note"),
    ] {
        for command in ["convert a.xsb", "convert a.xsb --to gym", GENERATE] {
            let files = [("a.xsb", TURN), ("out.sok", &old), ("out.sok.journal", journal)];
            let folder = Folder::with(&files);
            let command = format!("{command} -o out.sok");
            folder
                .run(&command)
                .exits(2)
                .complains("would lose")
                .complains(loss)
                .complains("--force");
            assert_eq!(folder.read("out.sok"), old);
            folder.run(&format!("{command} --force")).exits(0);
            assert_ne!(folder.read("out.sok"), old);
            assert_eq!(folder.names(), ["a.xsb", "out.sok"]);
        }
    }
}

#[test]
fn a_file_that_loses_nothing_needs_no_force() {
    let text =
        format!("Collection: Mine\nAuthor: Me\nOn all.\n\nBend\n{TURN}\nOn it.\n\nMy way\nulDD\n");
    let more = format!("Collection: More\n\nHall\n{EASY}\n\nKnee\n{TURN}\n");
    let folder =
        Folder::with(&[("a.sok", &text), ("b.sok", &more), ("out.sok", &collection(&[TURN]))]);
    for inputs in ["a.sok", "a.sok", "a.sok --turn 90", "b.sok a.sok", "b.sok a.sok --merge"] {
        folder.run(&format!("convert {inputs} -o out.sok")).exits(0);
    }
    // A board that is still in an input is not gone.
    let pair = Folder::with(&[("a.xsb", &collection(&[PAIR, EASY]))]);
    for options in ["--level 1", "--level 2", "--level 1 --to gym", "--level 2"] {
        pair.run(&format!("convert a.xsb {options} -o out.xsb")).exits(0);
    }
    for (count, code) in [(2, 0), (2, 0), (3, 0), (1, 2)] {
        folder.run(&format!("{GENERATE} --count {count} -o new.sok")).exits(code);
    }
    assert_eq!(folder.run("verify new.sok --json").exits(0).results().len(), 3);
}

const PAIR: &str = "#######\n#.$@$.#\n#######";

#[test]
fn a_duplicate_gives_its_solutions_and_notes_to_the_copy_that_is_kept() {
    let folder = Folder::with(&[("a.sok", include_str!("../reported/unique-drops-solution.sok"))]);
    folder.run("convert a.sok --unique -o a.sok").exits(0);
    assert_eq!(folder.run("verify a.sok --json").exits(0).column("title"), "Downloaded copy");
    assert!(folder.read("a.sok").contains("My notes on it.\nAlso titled: My copy\n"));

    // The copy that is kept is decorated, and in the second its worker starts elsewhere.
    for (first, moves, proofs) in [
        ("  #####\n  #   #\n ## $@#\n  #   #\n  # . #\n  #####", "4", 2),
        ("  #####\n  #   #\n ## $ #\n  #   #\n  #@. #\n  #####", "6", 1),
    ] {
        for turn in ["--turn 90", "--turn 180", "--turn 270", "--mirror", "--mirror --turn 90"] {
            let folder =
                Folder::with(&[("a.sok", first), ("b.sok", &format!("Mine\n{TURN}\nA note.\n"))]);
            for metric in ["moves", "pushes"] {
                folder.run(&format!("solve b.sok --optimal {metric} -o b.sok")).exits(0);
            }
            folder.run(&format!("convert b.sok {turn} -o b.sok")).exits(0);
            folder.run("convert a.sok b.sok --unique --merge -o a.sok").exits(0);
            assert_eq!(folder.run("verify a.sok --json").exits(0).column("moves"), moves);
            let text = folder.read("a.sok");
            assert!(text.contains("A note.") && text.contains("Mine"), "{text}");
            assert_eq!(text.matches("Optimal").count(), proofs, "{text}");
            let resume = "solve a.sok --optimal pushes --resume --node-limit 0 -o a.sok";
            folder.run(resume).exits(0);
        }
    }
}

#[test]
fn a_duplicate_stays_if_its_moves_cannot_be_carried_over() {
    let text =
        format!("One\n{EASY}\n\nTwo\n#######\n#. $ @#\n#######\n\nSolution\nleft, lfet, left\n");
    let folder = Folder::with(&[("a.sok", &text)]);
    folder.run("convert a.sok --unique -o a.sok").exits(0).complains("1 duplicate kept");
    assert_eq!(folder.run("list a.sok --json").column("solutions"), "0,1");
}

#[test]
fn a_file_that_was_not_unicode_is_kept_beside_its_rewrite() {
    let mixed = include_bytes!("../reported/mixed-encodings.sok").to_vec();
    let unmarked = format!("Лес\n{EASY}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for old in [mixed, unmarked] {
        for command in ["solve", "optimize", "convert"] {
            let folder = Folder::with(&[("a.sok.original", "older")]);
            fs::write(folder.path("a.sok"), &old).unwrap();
            let rewrite = format!("{command} a.sok -o a.sok");
            folder.run(&rewrite).exits(0).complains("was read as").complains("a.sok.original-2");
            assert_eq!(fs::read(folder.path("a.sok.original-2")).unwrap(), old);
            assert_eq!(folder.run(&rewrite).exits(0).stderr, "");
            assert_eq!(folder.names(), ["a.sok", "a.sok.original", "a.sok.original-2"]);
        }
    }
}

#[test]
fn the_encoding_that_xml_declares_is_used() {
    let folder = Folder::with(&[]);
    fs::write(folder.path("a.slc"), include_bytes!("../reported/declared-1251.slc")).unwrap();
    assert_eq!(folder.run("list a.slc --json").exits(0).column("title"), "Лес");
}
