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
    CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_DEBUG=false \
        CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 cargo install --quiet --locked "$1@$2"
}
