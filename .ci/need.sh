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
    # Optimising a tool would take far longer than the one run that it makes.
    CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --locked --debug "$1@$2"
}
