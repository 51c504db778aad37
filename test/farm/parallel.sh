#!/usr/bin/env bash
# Runs the recipes in docs/farms.md and docs/video.md as they are written there. It needs GNU parallel, ffmpeg and a built dist/.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() { echo "farm check failed: $1" >&2; exit 1; }

# Prints the first code block under a heading.
recipe() {
  awk -v heading="## $1" '$0 == heading { found = 1 } found && /^```/ { if (inside) exit; inside = 1; next } inside' \
    "$checkout/docs/farms.md" "$checkout/docs/video.md"
}

# This stands in for the installed command, and notes the process of the first shard.
mkdir bin
cat > bin/meshray <<SCRIPT
#!/usr/bin/env bash
[[ " \$* " == *" 1/8 "* ]] && echo \$\$ > "$scratch/first.pid"
exec node "$checkout/dist/cli/main.js" "\$@"
SCRIPT
chmod +x bin/meshray
export PATH="$scratch/bin:$PATH" PARALLEL_HOME="$scratch"

cat > scene.json <<'SCENE'
{
  "image": { "width": 160, "height": 120 },
  "objects": [{ "shape": "torus", "material": "gold", "transform": [{ "rotate": { "start": 0, "end": 360 }, "axis": "x" }] }],
  "animation": { "frames": 64 }
}
SCENE
meshray render scene.json -o 'expected/####.png'

bash -c "$(recipe 'GNU parallel')" &
farm=$!
until [[ -e frames/.meshray/0000.png.txt ]]; do
  kill -0 "$farm" || fail 'the recipe saved no first frame'
  sleep 0.01
done
kill -9 "$(cat first.pid)"
wait "$farm" && fail 'parallel did not report the killed job'
[[ -e frames/0056.png ]] && fail 'the job was not killed midway'

# A frame that is saved again gets a new inode.
inodes() { stat -c %i frames/0000.png frames/0063.png; }
before=$(inodes)
bash -c "$(recipe 'GNU parallel')"
[[ $(inodes) == "$before" ]] || fail 'finished frames were rendered again'
diff -r --exclude '*.tmp' expected frames || fail 'the shards differ from a single run'

bash -c "$(recipe 'Joining frames')" < /dev/null 2> ffmpeg.log || fail "$(cat ffmpeg.log)"
count=$(ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 video.mp4)
[[ $count == 64 ]] || fail "the video has $count frames"
echo 'farm check passed'
