//! The sample files in `../shared`, beside the repository.

use std::path::Path;

use crate::*;

#[test]
#[ignore = "needs ../shared"]
fn every_typed_file_gives_its_expected_result() {
    let typed = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/files/typed");
    let table = fs::read_to_string(typed.join("expected.tsv")).unwrap();
    let folder = Folder::with(&[]);
    for row in table.lines().skip(1) {
        let [file, statuses, pushes, title, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("bad row: {row}")
        };
        let ran = Ran::from(
            folder
                .command("solve --algorithm push-bfs --json")
                .arg(typed.join(file))
                .output()
                .unwrap(),
        );
        assert_eq!(ran.column("status"), statuses, "{file}");
        for (field, expected) in [("pushes", pushes), ("title", title)] {
            assert!(expected.is_empty() || ran.column(field) == expected, "{file}: {}", ran.stdout);
        }
        if statuses.is_empty() {
            ran.exits(2).complains("no level found");
        }
    }
}
