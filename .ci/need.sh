# Sourced by the other scripts.

# need PROGRAM:PACKAGE... installs Debian's package of each program that is missing.
need() {
    local pair missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
    for pair; do
        command -v "${pair%:*}" >/dev/null || missing+=("${pair##*:}")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# need_crate NAME VERSION installs a crate's programs, unless that version is there already.
need_crate() {
    # Optimising a tool would take far longer than the one run that it makes. `--debug` will not
    # do, since a crate may optimise its dependencies there too.
    local install=(env CARGO_PROFILE_RELEASE_{OPT_LEVEL=0,LTO=off,DEBUG=false,CODEGEN_UNITS=16}
        cargo install --quiet "$1@$2")
    # A mirror of the registry may lack a version that the tool's own lock file names.
    "${install[@]}" --locked || "${install[@]}"
}
