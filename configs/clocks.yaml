# A ready deck in German, as a pile of clocks and a pile of times.
symbols: {theme: clocks}
language: de
design: {faces: split}
extras: [bingo, memory]
