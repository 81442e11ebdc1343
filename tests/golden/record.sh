#!/bin/sh
# Records each golden log that is missing. One that exists is proof that old logs replay, so it is left alone.
set -eu
cd "$(dirname "$0")"
JUDGECALL_HOME=$(mktemp -d)
export JUDGECALL_HOME
trap 'rm -r "$JUDGECALL_HOME"' EXIT

judgecall() { cargo run --quiet -- "$@"; }

# game NAME SEED PLAYERS DECK...
game() {
    log=$1.ronl seed=$2 players=$3
    shift 3
    [ -e "$log" ] || judgecall record "$@" --seed "$seed" --players "$players" -o "$log"
}

game unearth-greedy 1 greedy decks/graves.txt decks/stones.txt
game unearth-random 2 random decks/graves.txt decks/city.txt
game powerstones-greedy 3 greedy decks/stones.txt decks/rats.txt
game powerstones-random 4 random decks/stones.txt decks/stones.txt
game ascend-greedy 5 greedy decks/city.txt decks/rats.txt
game ascend-mixed 6 greedy,random decks/city.txt decks/stones.txt
game meld-greedy 7 greedy,random decks/rats.txt decks/city.txt
game meld-random 8 random decks/rats.txt decks/graves.txt
game three-players 9 greedy decks/graves.txt decks/city.txt decks/rats.txt
game commander 10 greedy decks/commander.txt decks/commander.txt

for scenario in scenarios/*.ron; do
    name=$(basename "$scenario" .ron)
    [ -e "$name.ronl" ] || judgecall run --no-snapshots --record . "$scenario"
done
