#!/bin/sh
# Makes the README's moving picture from the frames of `make sheets ONLY=trailer`, and the manual's
# pictures of a battle, the last boss and the worked example. Look at each afterwards: a change to the
# rules moves what happens at a tick.
#
#     tools/pictures.sh PROGRAM FRAMES
set -eu

program=$1 frames=$2
pictures=docs/pictures
most_bytes=2500000
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Each clip has a palette of its own, and no dither, which would crawl and would not compress.
for first in "$frames"/*-000.png; do
    clip=${first%-000.png}
    convert "$clip"-*.png -append +dither -colors 128 -unique-colors "$scratch/palette.png"
    convert -delay 7 "$clip"-*.png +dither -remap "$scratch/palette.png" "$scratch/$(basename "$clip").gif"
done
gifsicle --no-warnings --optimize=3 --lossy=75 --loopcount=forever "$scratch"/*.gif --output "$scratch/trailer"
bytes=$(wc -c <"$scratch/trailer")
if [ "$bytes" -gt $most_bytes ]; then
    echo "The moving picture has $bytes bytes, and may have $most_bytes. Shorten a clip." >&2
    exit 1
fi
mv "$scratch/trailer" $pictures/trailer.gif

# Writes the top screen at the end of a run: picture NAME OPTIONS...
picture() {
    name=$1
    shift
    "$program" run --autopilot --set slider=0 --out "$scratch/out" "$@" >/dev/null
    convert "$scratch/out/left.png" -strip -quality 95 "$pictures/$name.png"
}

for file in maps/cove.toml missions/picnic.toml; do
    mkdir -p "$(dirname "$scratch/data/$file")"
    sed -n "\\|^\`$file\`:\$|,/^\`\`\`\$/p" docs/making/examples.md | grep -v '^`' >"$scratch/data/$file"
done

picture battle --scene battle-ice --set difficulty=1 --ticks 4768
picture boss --scene mission-12 --seed 3 --set hud=off --ticks 8300
picture picnic --scene missions/picnic --data "$scratch/data" --ticks 500
